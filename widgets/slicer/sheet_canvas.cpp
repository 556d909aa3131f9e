#include "widgets/slicer/sheet_canvas.h"

#include "authoring/actions/cutting.h"
#include "authoring/edit/sprites/frames.h"
#include "authoring/slice/cut.h"
#include "authoring/slice/grid.h"
#include "widgets/common/key_names.h"
#include "widgets/common/theme.h"
#include "widgets/slicer/sheet_gestures.h"
#include "widgets/workspace/workspace.h"

#include <QPainter>

namespace fliptween {
namespace {

constexpr QColor regionColor{0xff, 0xc8, 0x57};

/// A frame's place among those picked, which is its place in a new clip.
void paintOrder(QPainter &painter, const QRectF &frame, std::size_t place)
{
    const QRectF badge(frame.bottomRight() - QPointF(17, 14), QSizeF(17, 14));
    if (!frame.contains(badge))
        return;
    painter.fillRect(badge, theme::accent);
    painter.setPen(theme::canvas);
    painter.drawText(badge, Qt::AlignCenter, QString::number(place));
}

/// Under a frame of a strip, and otherwise in its corner.
void paintNumber(QPainter &painter, const QRectF &box, std::size_t number, bool isStrip, bool isPicked)
{
    painter.setPen(isPicked ? theme::accent : isStrip ? theme::dim : theme::text);
    if (isStrip)
        painter.drawText(QRectF(box.left(), box.bottom() + 3, box.width(), 16), Qt::AlignCenter,
                         QString::number(number));
    else
        painter.drawText(box.adjusted(3, 1, 0, 0), QString::number(number));
}

} // namespace

SheetCanvas::SheetCanvas(Workspace &workspace)
    : PictureCanvas(tr("Sprite sheet")), m_workspace(workspace), m_document(workspace.document)
{
    using enum Command;
    setMinimumHeight(60);
    connect(&m_document, &Document::changed, this, &SheetCanvas::followDocument);
    connect(&m_document, &Document::wasReset, this, &SheetCanvas::fitAll);
    workspace.commands.watch({ShowCuts, SelectTool, RegionTool, SplitTool}, this, [this] { refresh(); });
}

void SheetCanvas::followDocument()
{
    setPicture(sheetImage(m_document, m_document.project(), m_document.selection()).rect(), {8, 8, 8, 20});
    if (std::exchange(m_sheet, m_document.selection().sheet) != m_sheet)
        fitAll();
}

SheetCanvas::Tool SheetCanvas::tool() const
{
    const Commands &commands = m_workspace.commands;
    if (!commands.isOn(Command::ShowCuts) || !canBeCut(m_document))
        return Tool::Pick;
    for (const auto &[command, tool] : {std::pair(Command::DrawTool, Tool::Draw),
                                        {Command::SplitTool, Tool::Split},
                                        {Command::RegionTool, Tool::Region},
                                        {Command::ColorKeyTool, Tool::ColorKey}}) {
        if (commands.isOn(command))
            return tool;
    }
    return Tool::Select;
}

void SheetCanvas::fitSelection()
{
    QRect area;
    for (const FrameId frame : m_document.selection().frames)
        area |= toQRect(m_document.project().frame(frame)->rect);
    if (area.isEmpty())
        fitAll();
    else
        fit(area);
}

QRectF SheetCanvas::rectOf(PixelRect rect) const
{
    return view().toCanvas().mapRect(QRectF(toQRect(rect)));
}

PixelPair SheetCanvas::pixelAt(QPointF at) const
{
    const QPointF place = view().toPicture(at);
    return {qFloor(place.x()), qFloor(place.y())};
}

const Frame *SheetCanvas::frameAt(QPointF at) const
{
    const PixelPair pixel = pixelAt(at);
    const Frame *found = nullptr;
    for (const Frame &frame : m_document.sheet()->frames) {
        if (holds(frame.rect, pixel)
            && (!found || frame.rect.width * frame.rect.height < found->rect.width * found->rect.height))
            found = &frame;
    }
    return found;
}

Qt::Edges SheetCanvas::handleAt(QPointF at) const
{
    const Selection &selection = m_document.selection();
    if (tool() == Tool::Select && selection.frames.size() == 1)
        return edgesAt(rectOf(*m_document.project().frame(selection.frames.front())), at);
    if (tool() != Tool::Region || m_document.sheet()->slice.empty())
        return {};
    // The whole sheet has no handles, so that a region can be drawn up to its edge.
    const Cut cut = selectedCut(m_document.project(), selection);
    const QRectF region = rectOf(regionOf(cut, sheetImage(m_document, m_document.project(), selection).size()));
    return cut.region ? edgesAt(region, at) : Qt::Edges();
}

bool SheetCanvas::isOnSelection(QPointF at) const
{
    const Frame *frame = frameAt(at);
    return frame && std::ranges::count(m_document.selection().frames, frame->id) > 0;
}

void SheetCanvas::paintContent(QPainter &painter)
{
    const Sheet *sheet = m_document.sheet();
    if (!sheet) {
        paintAdvice(painter, tr("Drop a sprite sheet, an atlas, an Aseprite file, a GIF or a folder on the window, or "
                                "press + to choose one."));
        return;
    }
    const ImageStore::Entry image = m_document.images().get(*sheet);
    if (image.exact.isNull()) {
        paintAdvice(painter, image.error);
        return;
    }
    const QRectF area = view().toCanvas().mapRect(QRectF(image.exact.rect()));
    painter.fillRect(area.intersected(rect()), theme::checkers());
    painter.setRenderHint(QPainter::SmoothPixmapTransform, view().zoom() < 1);
    painter.drawImage(area, image.forPainting);
    paintFrames(painter, *sheet, image.exact.size());
    if (tool() != Tool::Pick)
        paintCuts(painter, *sheet, image.exact.size());
}

void SheetCanvas::paintCuts(QPainter &painter, const Sheet &sheet, QSize image) const
{
    const Cut cut = selectedCut(m_document.project(), m_document.selection());
    const PixelRect region = regionOf(cut, image);
    painter.setBrush(Qt::NoBrush);
    // Empty cells too, faintly, unless they are too small to tell apart.
    if (const auto *grid = std::get_if<Grid>(&cut.method);
        grid && std::min(grid->cell.x, grid->cell.y) * view().zoom() >= 4) {
        const PixelPair count = gridCount(*grid, {region.width, region.height});
        const auto cell = [&](int column, int row) {
            return rectOf(toPixelRect(
                toQRect(gridCell(*grid, {region.width, region.height}, column, row)).translated(region.x, region.y)));
        };
        painter.setPen(theme::faded(theme::text, 0.1));
        for (int column = 0; column < count.x; ++column)
            painter.drawRect(cell(column, 0).united(cell(column, count.y - 1)));
        for (int row = 0; row < count.y; ++row)
            painter.drawRect(cell(0, row).united(cell(count.x - 1, row)));
    }
    for (std::size_t i = 0; i < sheet.slice.size(); ++i) {
        const bool isSelected = i == m_document.selection().cut;
        if (!sheet.slice[i].region && (tool() != Tool::Region || !isSelected))
            continue;
        const QRectF box = rectOf(regionOf(sheet.slice[i], image));
        painter.setPen(
            QPen(theme::faded(regionColor, isSelected ? 1 : 0.6), 1, isSelected ? Qt::SolidLine : Qt::DashLine));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(box.adjusted(-1, -1, 1, 1));
        if (isSelected && tool() == Tool::Region && sheet.slice[i].region)
            paintHandles(painter, box, regionColor);
    }
}

void SheetCanvas::paintFrames(QPainter &painter, const Sheet &sheet, QSize image) const
{
    const std::vector<FrameId> &selected = m_document.selection().frames;
    const std::set picked(selected.begin(), selected.end());
    const bool isStrip =
        std::ranges::all_of(sheet.frames, [&](const Frame &frame) { return frame.rect.height == image.height(); });
    std::set<std::pair<int, int>> numbered;
    for (const bool isPickedPass : {false, true}) {
        for (std::size_t i = 0; i < sheet.frames.size(); ++i) {
            const QRectF box = rectOf(sheet.frames[i]);
            if (picked.contains(sheet.frames[i].id) != isPickedPass || !box.intersects(rect()))
                continue;
            painter.setPen(isPickedPass ? theme::accent : theme::faded(theme::dim, 0.7));
            painter.setBrush(theme::faded(theme::accent, isPickedPass ? 0.12 : 0));
            painter.drawRect(box);
            // Equal frames of a source share their place.
            if (box.width() < (isStrip ? 22 : 40)
                || !numbered.emplace(sheet.frames[i].rect.x, sheet.frames[i].rect.y).second)
                continue;
            paintNumber(painter, box, i, isStrip, isPickedPass);
        }
    }
    if (tool() == Tool::Select && selected.size() == 1)
        paintHandles(painter, rectOf(*findById(sheet.frames, selected.front())), theme::accent);
    for (std::size_t i = 0; tool() == Tool::Pick && selected.size() > 1 && selected.size() < 100 && i < selected.size();
         ++i)
        paintOrder(painter, rectOf(*findById(sheet.frames, selected[i])), i + 1);
}

void SheetCanvas::paintOverlay(QPainter &painter)
{
    if (m_pointed && tool() == Tool::Split && !isDragging()) {
        if (const Frame *frame = frameAt(*m_pointed))
            paintSplit(painter, *this, frame->rect, {*m_pointed, *m_pointed, {}});
    }
}

void SheetCanvas::pickColorKey(QPointF at)
{
    const QImage image = sheetImage(m_document, m_document.project(), m_document.selection());
    const auto [x, y] = pixelAt(at);
    if (!image.valid(x, y) || qAlpha(image.pixel(x, y)) == 0) {
        Q_EMIT m_document.refused(tr("That is transparent already. Click the colour behind the sprites."));
        return;
    }
    m_workspace.commands[Command::SelectTool]->setChecked(true);
    setColorKey(m_document, toColor(image.pixelColor(x, y)));
}

std::unique_ptr<Gesture> SheetCanvas::press(const Pointer &pointer)
{
    if (!m_document.sheet())
        return nullptr;
    const Qt::Edges edges = handleAt(pointer.at);
    switch (tool()) {
    case Tool::Draw: return drawFrameGesture(m_workspace, *this);
    case Tool::Split:
        return frameAt(pointer.at) ? splitFrameGesture(m_workspace, *this, *frameAt(pointer.at)) : nullptr;
    case Tool::Region: return regionGesture(m_workspace, *this, edges);
    case Tool::ColorKey: pickColorKey(pointer.at); return nullptr;
    case Tool::Select:
        if (!pointer.shift() && !pointer.control() && (edges || isOnSelection(pointer.at)))
            return changeFramesGesture(m_workspace, *this, edges);
        break;
    case Tool::Pick: break;
    }
    return pickFramesGesture(m_document, *this);
}

Canvas::Hover SheetCanvas::hover(QPointF at)
{
    m_pointed = at;
    update();
    if (!m_document.sheet())
        return {};
    const Qt::Edges edges = handleAt(at);
    switch (tool()) {
    case Tool::Draw: return {tr("Drag to draw a frame."), Qt::CrossCursor};
    case Tool::Split:
        return {tr("Click to split the frame here, or drag along the line to split it the other way."),
                Qt::CrossCursor};
    case Tool::Region:
        return {
            tr("Drag around a part of the sheet to cut it by itself.  Click a region to select it; Delete removes it."),
            edges ? cursorFor(edges) : Qt::CrossCursor};
    case Tool::ColorKey: return {tr("Click the colour that should be transparent."), Qt::CrossCursor};
    case Tool::Select:
        return {tr("Click or drag to select frames.  Drag a selected frame or its edges; arrows nudge it, and Delete "
                   "removes it."),
                edges || isOnSelection(at) ? cursorFor(edges) : Qt::ArrowCursor};
    case Tool::Pick: break;
    }
    return {withKeyNames(
        tr("Drag across frames, or Ctrl-click them in the order they play, then press New clip.  Shift adds a run."))};
}

void SheetCanvas::leaveEvent(QEvent * /*event*/)
{
    m_pointed.reset();
    update();
}

bool SheetCanvas::nudge(QPoint pixels)
{
    return tool() == Tool::Select && nudgeSelectedFrames(m_document, pixels);
}

} // namespace fliptween
