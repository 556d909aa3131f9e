#include "widgets/states/blend_line.h"

#include "authoring/edit/rounding.h"
#include "authoring/edit/states/machines.h"
#include "authoring/files/text.h"
#include "widgets/common/controls.h"
#include "widgets/common/number_prompt.h"
#include "widgets/common/theme.h"
#include "widgets/states/state_bindings.h"
#include "widgets/workspace/workspace.h"

#include <QContextMenuEvent>
#include <QPainter>

namespace fliptween {
namespace {

/// In pixels.
constexpr double lineInset = 22;
constexpr double lineY = 56;
constexpr double stopSide = 30;

/// An edit of the selected blend.
Document::Edit changingBlend(std::function<void(Blend &)> change)
{
    return [change = std::move(change)](Project &project, Selection &selection) {
        const Binding<Blend> binding = holding<Blend>(selectedMotion());
        if (std::optional<Blend> blend = binding.get(project, selection)) {
            change(*blend);
            binding.set(project, selection, *blend);
        }
    };
}

Document::Edit movingStop(std::size_t index, double value)
{
    return changingBlend([index, value](Blend &blend) {
        const AnimationId animation = blend.at.at(index).animation;
        blend.at.erase(blend.at.begin() + static_cast<std::ptrdiff_t>(index));
        edit::addStop(blend, {value, animation});
    });
}

class MoveStop : public EditGesture {
public:
    MoveStop(Document &owner, const BlendLine &line, std::size_t index, const Blend &blend)
        : EditGesture(owner, BlendLine::tr("Move in Blend")), m_line(line), m_index(index), m_stops(blend.at)
    {}

    void drag(const Pointer &pointer) override
    {
        const double value = m_line.valueAt(m_line.xOf(m_stops[m_index].value) + pointer.at.x() - pointer.start.x());
        // It passes over the others, and never rests on one.
        if (value == m_stops[m_index].value || std::ranges::count(m_stops, value, &Blend::Stop::value) == 0)
            document().preview(movingStop(m_index, value));
    }

private:
    const BlendLine &m_line;
    std::size_t m_index;
    std::vector<Blend::Stop> m_stops;
};

} // namespace

BlendLine::BlendLine(Workspace &workspace)
    : Canvas(tr("Blend line")), m_workspace(workspace), m_pictures(workspace.document)
{
    setFixedHeight(80);
    setFocusPolicy(Qt::ClickFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    connect(&workspace.document, &Document::changed, this, &Canvas::refresh);
    connect(&workspace.playground, &PlaygroundLoop::frameShown, this, qOverload<>(&QWidget::update));
    connect(this, &Canvas::hinted, &workspace, &Workspace::hint);
}

std::optional<Blend> BlendLine::blend() const
{
    return holding<Blend>(selectedMotion()).get(m_workspace.document.project(), m_workspace.document.selection());
}

Interval BlendLine::range() const
{
    // From before any drag, so that the line stands still under it.
    const Document &document = m_workspace.document;
    const std::optional<Blend> shown = holding<Blend>(selectedMotion()).get(document.committed(), document.selection());
    const double low = shown ? std::min(0.0, shown->at.front().value) : 0;
    const double high = shown ? std::max(0.0, shown->at.back().value) : 0;
    if (high > low)
        return {low - (low < 0 ? (high - low) / 5 : 0), high + (high - low) / 5};
    const bool isOfSpeed = shown && shown->by.find("speed") != std::string::npos;
    return {0, isOfSpeed ? 1.2 * playgroundOf(document.project()).speed : 1.2};
}

double BlendLine::xOf(double value) const
{
    const Interval shown = range();
    return lineInset + (value - shown.low) / (shown.high - shown.low) * (width() - 2 * lineInset);
}

double BlendLine::valueAt(double x) const
{
    const Interval shown = range();
    const double perPixel = (shown.high - shown.low) / (width() - 2 * lineInset);
    const double step = std::pow(10, std::ceil(std::log10(perPixel)));
    return edit::snapToDecimal(std::round((shown.low + (x - lineInset) * perPixel) / step) * step);
}

std::optional<std::size_t> BlendLine::stopAt(QPointF at) const
{
    const std::optional<Blend> shown = blend();
    if (!shown)
        return std::nullopt;
    const auto distance = [&](const Blend::Stop &stop) { return std::abs(xOf(stop.value) - at.x()); };
    const auto nearest = std::ranges::min_element(shown->at, {}, distance);
    return distance(*nearest) <= stopSide / 2 ? std::optional(static_cast<std::size_t>(nearest - shown->at.begin()))
                                              : std::nullopt;
}

void BlendLine::paintContent(QPainter &painter)
{
    const std::optional<Blend> shown = blend();
    if (!shown)
        return;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme::hover, 2));
    painter.drawLine(QLineF(6, lineY, width() - 6, lineY));
    painter.setPen(QPen(theme::accent, 2));
    painter.drawLine(QLineF(xOf(shown->at.front().value), lineY, xOf(shown->at.back().value), lineY));
    for (std::size_t i = 0; i < shown->at.size(); ++i) {
        const auto [value, animation] = shown->at[i];
        const double x = xOf(value);
        double room = 2 * std::min(x, width() - x);
        for (const Blend::Stop &other : shown->at)
            room = other.value == value ? room : std::min(room, std::abs(xOf(other.value) - x));
        room = std::max(room, stopSide);
        const auto label = [&](double top, const QString &text, const QColor &color) {
            painter.setPen(color);
            painter.drawText(QRectF(x - room / 2, top, room, 16), Qt::AlignCenter,
                             painter.fontMetrics().elidedText(text, Qt::ElideMiddle, qRound(room)));
        };
        label(2, qString(edit::partOf(m_workspace.document.project().animations, animation).name), theme::text);
        m_pictures.paint(painter, {x - stopSide / 2, lineY - stopSide - 7, stopSide, stopSide}, animation);
        theme::drawDiamond(painter, {x, lineY}, 5, theme::accent);
        label(lineY + 6, formatNumber(value), theme::dim);
    }
}

void BlendLine::paintOverlay(QPainter &painter)
{
    const std::optional<Blend> shown = blend();
    if (shown && m_workspace.playground.isRunning()) {
        painter.setPen(QPen(theme::canvas, 1.5));
        painter.setBrush(theme::live);
        painter.drawEllipse(QPointF(std::clamp(xOf(liveValue(m_workspace, shown->by)), 6.0, width() - 6.0), lineY), 4.5,
                            4.5);
    }
    if (m_dropAt) {
        painter.setPen(QPen(theme::accent, 2));
        painter.drawLine(QLineF(m_dropAt->x(), 4, m_dropAt->x(), height() - 4));
    }
}

std::unique_ptr<Gesture> BlendLine::press(const Pointer &pointer)
{
    const std::optional<std::size_t> stop = stopAt(pointer.at);
    return stop ? std::make_unique<MoveStop>(m_workspace.document, *this, *stop, *blend()) : nullptr;
}

std::unique_ptr<Gesture> BlendLine::doublePress(const Pointer &pointer)
{
    if (const std::optional<std::size_t> stop = stopAt(pointer.at))
        typeValue(*stop);
    else
        showMenu(pointer.at);
    return nullptr;
}

void BlendLine::typeValue(std::size_t stop)
{
    promptForNumber(this, m_workspace.document, {tr("Move in Blend"), tr("Value"), {}, blend()->at[stop].value},
                    [stop](Project &project, Selection &selection, double value) {
                        movingStop(stop, value)(project, selection);
                        return tr("The animation plays alone at this value.");
                    });
}

void BlendLine::showMenu(QPointF at)
{
    Document &document = m_workspace.document;
    const std::optional<std::size_t> stop = stopAt(at);
    QMenu menu(this);
    if (stop) {
        menu.addAction(tr("Type a Value…"), this, [this, stop] { typeValue(*stop); });
        const auto remove = [index = static_cast<std::ptrdiff_t>(*stop)](Blend &own) {
            own.at.erase(own.at.begin() + index);
        };
        menu.addAction(tr("Remove from Blend"), this,
                       [&document, remove] { document.apply(tr("Remove from Blend"), changingBlend(remove)); })
            ->setEnabled(blend()->at.size() > 1);
    }
    QMenu *choices = stop ? menu.addMenu(tr("Replace With")) : &menu;
    for (const Animation &animation : document.project().animations)
        choices->addAction(qString(animation.name).replace('&', "&&"), this,
                           [this, at, id = animation.id] { dropAnimation(id, at); });
    menu.exec(mapToGlobal(at.toPoint()));
}

void BlendLine::contextMenuEvent(QContextMenuEvent *event)
{
    showMenu(event->pos());
}

void BlendLine::wheelEvent(QWheelEvent *event)
{
    event->ignore();
}

Canvas::Hover BlendLine::hover(QPointF at)
{
    if (stopAt(at))
        return {tr("Drag it along the line, or double-click to type its value.  Right-click removes it."),
                Qt::SizeHorCursor};
    return {tr("Drop an animation on the line, or double-click to choose one.")};
}

void BlendLine::showDropAt(std::optional<QPointF> at)
{
    m_dropAt = at;
    update();
}

void BlendLine::dropAnimation(AnimationId animation, QPointF at)
{
    const auto add = [animation, stop = stopAt(at), value = valueAt(at.x())](Blend &own) {
        if (stop)
            own.at[*stop].animation = animation;
        else
            edit::addStop(own, {value, animation});
    };
    m_workspace.document.apply(tr("Add to Blend"), changingBlend(add));
}

} // namespace fliptween
