#include "widgets/playground/record_strip.h"

#include "authoring/files/text.h"
#include "widgets/common/theme.h"
#include "widgets/workspace/workspace.h"

#include <QPainter>

namespace fliptween {
namespace {

/// Pixels at each end, so that the playhead shows there.
constexpr double stripMargin = 4;

class ScrubRecord : public Gesture {
public:
    ScrubRecord(const RecordStrip &strip, PlaygroundLoop &playground, const Pointer &pointer)
        : m_strip(strip), m_playground(playground)
    {
        ScrubRecord::drag(pointer);
    }

    void drag(const Pointer &pointer) override
    {
        if (m_playground.isRunning())
            m_playground.scrub(m_strip.positionAt(pointer.at.x()));
    }

private:
    const RecordStrip &m_strip;
    PlaygroundLoop &m_playground;
};

} // namespace

RecordStrip::RecordStrip(Workspace &workspace) : Canvas(tr("Last ten seconds")), m_workspace(workspace)
{
    setFixedHeight(24);
    setFocusPolicy(Qt::NoFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    connect(&workspace.playground, &PlaygroundLoop::frameShown, this, &Canvas::refresh);
    connect(&workspace.playground, &PlaygroundLoop::modeChanged, this, &Canvas::refresh);
    connect(&workspace.document, &Document::changed, this, &Canvas::refresh);
    connect(this, &Canvas::hinted, &workspace, &Workspace::hint);
}

std::vector<double> RecordStrip::edges() const
{
    const auto &frames = m_workspace.playground.rehearsal().frames();
    std::vector<double> all(frames.size() + 1, width() - stripMargin);
    for (std::size_t i = frames.size(); i-- > 0;)
        all[i] = all[i + 1] - frames[i].seconds / Rehearsal::keptSeconds * (width() - 2 * stripMargin);
    return all;
}

double RecordStrip::xOf(std::size_t position) const
{
    return edges().at(position);
}

std::size_t RecordStrip::positionAt(double x) const
{
    const std::vector<double> all = edges();
    return static_cast<std::size_t>(std::ranges::min_element(all, {}, [x](double edge) { return std::abs(edge - x); })
                                    - all.begin());
}

void RecordStrip::paintContent(QPainter &painter)
{
    const PlaygroundLoop &playground = m_workspace.playground;
    if (!playground.isRunning())
        return;
    const auto &frames = playground.rehearsal().frames();
    const CompiledProject &scene = playground.rehearsal().scene();
    const std::size_t machine = scene.indexOf(m_workspace.document.selection().machine);
    const std::vector<double> all = edges();
    for (std::size_t first = 0, end = 0; first < frames.size() && machine != noIndex; first = end) {
        const std::vector<State> &states = scene.project().machines[machine].states;
        for (end = first + 1; end < frames.size() && !frames[end].outcomes[machine].enters;)
            ++end;
        const std::size_t state = frames[first].outcomes[machine].state;
        const QRectF band(QPointF(all[first], 2), QPointF(std::max(all[first] + 1, all[end] - 1), height() - 2));
        // Steps of the golden angle keep neighbours in the list apart.
        const bool isLast = state + 1 == states.size();
        painter.fillRect(band, isLast ? theme::control
                                      : QColor::fromHsv(static_cast<int>(state * 137 + 205) % 360, 120, 125));
        const QString name = qString(states[state].name);
        painter.setPen(isLast ? theme::dim : theme::text);
        if (painter.fontMetrics().horizontalAdvance(name) + 4 < band.width())
            painter.drawText(band, Qt::AlignCenter, name);
    }
    if (playground.isPaused() || playground.isReplaying())
        painter.fillRect(QRectF(all[playground.rehearsal().position()] - 1, 0, 2, height()), Qt::white);
}

std::unique_ptr<Gesture> RecordStrip::press(const Pointer &pointer)
{
    return std::make_unique<ScrubRecord>(*this, m_workspace.playground, pointer);
}

Canvas::Hover RecordStrip::hover(QPointF /*at*/)
{
    return {tr("The last ten seconds.  Drag to go back, change anything, and press Play to see the same keys again."),
            Qt::SizeHorCursor};
}

} // namespace fliptween
