#include "widgets/slicer/sheet_canvas.h"

#include "authoring/slice/grid.h"
#include "widgets/common/theme.h"
#include "widgets/common/thumbnail.h"
#include "widgets/document/document.h"

#include <QPainter>

namespace fliptween {
namespace {

/// Picks frames by a click or a box. Shift adds, and Ctrl toggles.
class PickFrames : public Gesture {
public:
    PickFrames(Document &document, const SheetCanvas &canvas)
        : m_document(document), m_canvas(canvas), m_before(document.selection().frames)
    {}

    void drag(const Pointer &pointer) override
    {
        m_band = QRectF(pointer.start, pointer.at).normalized().adjusted(0, 0, 0.01, 0.01);
        pick(framesIn(m_band), pointer);
    }

    void click(const Pointer &pointer) override
    {
        std::vector<FrameId> hit = framesIn({pointer.at, QSizeF(0.01, 0.01)});
        hit.resize(std::min<std::size_t>(hit.size(), 1));
        pick(pointer.shift() && !hit.empty() && !m_before.empty() ? framesBetween(m_before.back(), hit.front()) : hit,
             pointer);
    }

    void cancel() override
    {
        m_document.select([this](Selection &selection) { selection.frames = m_before; });
    }

    void paint(QPainter &painter) const override { paintRubberBand(painter, m_band); }

private:
    std::vector<FrameId> framesIn(const QRectF &area) const
    {
        std::vector<FrameId> found;
        for (const Frame &frame : m_document.sheet()->frames) {
            if (m_canvas.rectOf(frame).intersects(area))
                found.push_back(frame.id);
        }
        return found;
    }

    std::vector<FrameId> framesBetween(FrameId from, FrameId to) const
    {
        const Frame *frame = findById(m_document.sheet()->frames, from);
        const Frame *last = findById(m_document.sheet()->frames, to);
        std::vector<FrameId> found;
        while (frame != last) {
            frame += frame < last ? 1 : -1;
            found.push_back(frame->id);
        }
        return found;
    }

    void pick(const std::vector<FrameId> &frames, const Pointer &pointer)
    {
        m_document.select([&](Selection &selection) {
            selection.frames = pointer.shift() || pointer.control() ? m_before : std::vector<FrameId>();
            for (const FrameId frame : frames) {
                const auto found = std::ranges::find(selection.frames, frame);
                if (found == selection.frames.end())
                    selection.frames.push_back(frame);
                else if (pointer.control())
                    selection.frames.erase(found);
            }
        });
    }

    Document &m_document;
    const SheetCanvas &m_canvas;
    std::vector<FrameId> m_before;
    QRectF m_band;
};

} // namespace

SheetCanvas::SheetCanvas(Document &document) : Canvas(tr("Sprite sheet")), m_document(document)
{
    setMinimumHeight(60);
    connect(&document, &Document::changed, this, &SheetCanvas::followDocument);
    connect(&document, &Document::wasReset, this, &SheetCanvas::fitAll);
}

void SheetCanvas::followDocument()
{
    if (const Sheet *sheet = m_document.sheet())
        m_view.setFrame({m_document.images().get(*sheet).exact.rect(), QRectF(rect()).adjusted(8, 8, -8, -20),
                         devicePixelRatioF()});
    if (std::exchange(m_sheet, m_document.selection().sheet) != m_sheet)
        m_view.fitAll();
    refresh();
}

void SheetCanvas::resizeEvent(QResizeEvent * /*event*/)
{
    followDocument();
}

void SheetCanvas::fitAll()
{
    m_view.fitAll();
    refresh();
}

void SheetCanvas::fitSelection()
{
    QRect area;
    for (const FrameId frame : m_document.selection().frames)
        area |= toQRect(m_document.project().frame(frame)->rect);
    if (area.isEmpty())
        m_view.fitAll();
    else
        m_view.fit(area);
    refresh();
}

QRectF SheetCanvas::rectOf(const Frame &frame) const
{
    return m_view.toCanvas().mapRect(QRectF(toQRect(frame.rect)));
}

void SheetCanvas::paintContent(QPainter &painter)
{
    const Sheet *sheet = m_document.sheet();
    if (!sheet) {
        paintAdvice(painter, tr("Drop a sprite sheet on the window, or press + to choose one."));
        return;
    }
    const ImageStore::Entry image = m_document.images().get(*sheet);
    if (image.exact.isNull()) {
        paintAdvice(painter, image.error);
        return;
    }
    const QRectF area = m_view.toCanvas().mapRect(QRectF(image.exact.rect()));
    painter.fillRect(area.intersected(rect()), theme::checkers());
    painter.setRenderHint(QPainter::SmoothPixmapTransform, m_view.zoom() < 1);
    painter.drawImage(area, image.forPainting);
    if (const Grid *grid = sheet->slice.empty() ? nullptr : std::get_if<Grid>(&sheet->slice.front().method))
        paintGrid(painter, *grid, image.exact.size());
    paintFrames(painter, *sheet, image.exact.size());
}

void SheetCanvas::paintGrid(QPainter &painter, const Grid &grid, QSize image) const
{
    // Empty cells too, faintly, unless they are too small to tell apart.
    if (std::min(grid.cell.x, grid.cell.y) * m_view.zoom() < 4)
        return;
    const PixelPair count = gridCount(grid, image);
    const auto cell = [&](int column, int row) {
        return m_view.toCanvas().mapRect(QRectF(toQRect(gridCell(grid, column, row))));
    };
    const QRectF all = cell(0, 0).united(cell(count.x - 1, count.y - 1));
    painter.setPen(theme::faded(theme::text, 0.12));
    for (int column = 0; column < count.x; ++column)
        painter.drawRect(QRectF(cell(column, 0).topLeft(), QSizeF(cell(0, 0).width(), all.height())));
    for (int row = 0; row < count.y; ++row)
        painter.drawRect(QRectF(cell(0, row).topLeft(), QSizeF(all.width(), cell(0, 0).height())));
}

void SheetCanvas::paintFrames(QPainter &painter, const Sheet &sheet, QSize image) const
{
    const std::set picked(m_document.selection().frames.begin(), m_document.selection().frames.end());
    const bool isStrip =
        std::ranges::all_of(sheet.frames, [&](const Frame &frame) { return 2 * frame.rect.height > image.height(); });
    for (const bool isPickedPass : {false, true}) {
        for (std::size_t i = 0; i < sheet.frames.size(); ++i) {
            const QRectF box = rectOf(sheet.frames[i]);
            if (picked.contains(sheet.frames[i].id) != isPickedPass || !box.intersects(rect()))
                continue;
            painter.setPen(isPickedPass ? theme::accent : theme::faded(theme::dim, 0.7));
            painter.setBrush(theme::faded(theme::accent, isPickedPass ? 0.12 : 0));
            painter.drawRect(box);
            if (box.width() < (isStrip ? 22 : 40))
                continue;
            painter.setPen(isPickedPass ? theme::accent : isStrip ? theme::dim : theme::text);
            if (isStrip)
                painter.drawText(QRectF(box.left(), box.bottom() + 3, box.width(), 16), Qt::AlignCenter,
                                 QString::number(i));
            else
                painter.drawText(box.adjusted(3, 1, 0, 0), QString::number(i));
        }
    }
}

std::unique_ptr<Gesture> SheetCanvas::press(const Pointer & /*pointer*/)
{
    return m_document.sheet() ? std::make_unique<PickFrames>(m_document, *this) : nullptr;
}

Canvas::Hover SheetCanvas::hover(QPointF /*at*/)
{
    return {m_document.sheet()
                ? tr("Click or drag to select frames, then press New clip.  Shift adds a run, Ctrl toggles one.")
                : QString()};
}

void SheetCanvas::pan(QPointF pixels)
{
    m_view.pan(pixels);
    refresh();
}

void SheetCanvas::zoom(QPointF at, QPointF factor)
{
    m_view.zoomAt(at, factor.x() != 1 ? factor.x() : factor.y());
    refresh();
}

} // namespace fliptween
