#include "widgets/timeline/key_tool.h"

#include "authoring/edit/tracks/key_tools.h"
#include "authoring/edit/tracks/shift_loop.h"
#include "authoring/files/text.h"
#include "widgets/common/controls.h"
#include "widgets/common/number_prompt.h"
#include "widgets/common/theme.h"

#include <QPainter>
#include <QTimer>

namespace fliptween {

namespace {

edit::ToolTarget toolTarget(const Workspace &workspace, const Project &project, const Selection &selection)
{
    if (!selection.keys.empty())
        return {selection.animation, selection.keys.tracks(), selection.keys};
    std::vector<TrackId> tracks;
    if (const Animation *animation = findById(project.animations, selection.animation)) {
        for (const Track &track : animation->tracks) {
            if ((!selection.node || selection.hasNode(track.node)) && !workspace.has(track.id, TrackFlag::Locked))
                tracks.push_back(track.id);
        }
    }
    if (tracks.empty())
        fail(KeyTool::tr("Select keys first, or a node that has motion."));
    return edit::wholeTracks(project, selection.animation, tracks);
}

} // namespace

class KeyTool::Slide : public EditGesture {
public:
    explicit Slide(KeyTool &tool)
        : EditGesture(tool.m_workspace.document, tool.accessibleName()), m_tool(tool), m_range(tool.range())
    {}

    void drag(const Pointer &pointer) override
    {
        const auto &[spec, rest] = m_range;
        const double share = std::clamp((pointer.at.x() - pointer.start.x()) / throwLength, -1.0, 1.0);
        const double reach = share > 0 ? spec.most - rest : rest - spec.least;
        const double step = m_tool.m_workspace.snaps(pointer.modifiers) ? spec.step : spec.step / 10;
        const double amount = std::abs(share) == 1
                                  ? rest + share * reach
                                  : std::clamp(rest + std::round(share * reach / step) * step, spec.least, spec.most);
        m_tool.showAmount(amount);
        document().preview([&](Project &project, Selection &selection) { m_tool.use(project, selection, amount); });
    }

    void finish() override
    {
        EditGesture::finish();
        m_tool.showAmount({});
    }

    void cancel() override
    {
        EditGesture::cancel();
        m_tool.showAmount({});
    }

    void click(const Pointer & /*pointer*/) override { QTimer::singleShot(0, &m_tool, &KeyTool::prompt); }

private:
    KeyTool &m_tool;
    Range m_range;
};

KeyTool::KeyTool(Workspace &workspace, Command command)
    : Canvas(workspace.commands[command]->iconText().remove("…")), m_workspace(workspace), m_command(command)
{
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    setFocusPolicy(Qt::ClickFocus);
    setToolTip(workspace.commands.tipOf(command));
    workspace.commands.handle(command, this, [this] { prompt(); });
    connect(this, &Canvas::hinted, &workspace, &Workspace::hint);
    connect(&workspace.document, &Document::changed, this, [this] {
        const Animation *animation = m_workspace.document.animation();
        const bool hasMotion = animation && !animation->tracks.empty();
        m_workspace.commands[m_command]->setEnabled(hasMotion);
        if (hasMotion != isEnabled()) {
            setEnabled(hasMotion);
            refresh();
        }
    });
}

KeyTool::Range KeyTool::range() const
{
    const Transport &transport = m_workspace.transport;
    const double half = transport.duration() / 2;
    if (m_command == Command::InBetween)
        return {{1, "%", -25, 125, 1}, 50};
    if (m_command == Command::SmoothKeys)
        return {{1, "%", 0, 100, 1}, 0};
    if (m_command == Command::Exaggerate)
        return {{1, "%", 0, 300, 1}, 100};
    return {{transport.frameDuration(), " s", -half, half}, 0};
}

void KeyTool::use(Project &project, Selection &selection, double amount) const
{
    const edit::ToolTarget target = toolTarget(m_workspace, project, selection);
    if (m_command == Command::InBetween) {
        if (selection.keys.empty())
            selection.pickKeys(project, edit::addInBetweens(project, target.tracks, m_workspace.transport.time(),
                                                            m_workspace.lastEase));
        edit::setInBetween(project, selection.keys, amount / 100);
    } else if (m_command == Command::SmoothKeys) {
        // A recipe's keys are changed only if they were picked.
        const auto isMeant = [&](const edit::KeySet::Entry &entry) {
            return !selection.keys.empty() || !project.track(entry.track)->recipe;
        };
        edit::smoothKeys(project, target.keys.where(isMeant), amount / 100);
    } else if (m_command == Command::Exaggerate) {
        edit::exaggerate(project, target, amount / 100);
    } else if (m_command == Command::ShiftLoop) {
        edit::shiftLoop(project, target.tracks, amount);
    } else {
        edit::stagger(project, target, amount);
    }
}

void KeyTool::pauseForPose()
{
    if (m_command == Command::InBetween && m_workspace.document.selection().keys.empty())
        m_workspace.transport.setPlaying(false);
}

void KeyTool::prompt()
{
    pauseForPose();
    promptForNumber(
        this, m_workspace.document,
        {accessibleName(), range().spec.unit == "%" ? tr("Percent") : tr("Seconds"), range().spec, range().rest},
        [this](Project &project, Selection &selection, double amount) {
            use(project, selection, amount);
            return toolTip() + '.';
        });
}

void KeyTool::showAmount(std::optional<double> amount)
{
    m_amount = amount;
    refresh();
}

std::unique_ptr<Gesture> KeyTool::press(const Pointer & /*pointer*/)
{
    pauseForPose();
    return std::make_unique<Slide>(*this);
}

Canvas::Hover KeyTool::hover(QPointF /*at*/)
{
    const bool hasKeys = !m_workspace.document.selection().keys.empty();
    return {(hasKeys ? tr("Drag sideways to change the selected keys, or click to type.")
                     : tr("Drag sideways to change the selected nodes' motion, or click to type."))
                + "  " + toolTip() + '.',
            Qt::SizeHorCursor};
}

void KeyTool::paintContent(QPainter &painter)
{
    painter.fillRect(rect(), theme::panel);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme::canvas);
    painter.drawRoundedRect(rect(), 4, 4);
    const auto [spec, rest] = range();
    QString text = accessibleName();
    if (m_amount) {
        const double reach = *m_amount > rest ? spec.most - rest : rest - spec.least;
        const double share = reach > 0 ? (*m_amount - rest) / reach : 0;
        painter.fillRect(QRectF(width() / 2.0, 2, share * (width() / 2.0 - 2), height() - 4).normalized(),
                         theme::selected);
        text = formatNumber(*m_amount, spec.decimals) + spec.unit;
    } else if (width() > painter.fontMetrics().horizontalAdvance(text) + 30) {
        painter.setOpacity(isEnabled() ? 0.6 : 0.25);
        theme::icon("left").paint(&painter, QRect(2, height() / 2 - 6, 12, 12));
        theme::icon("right").paint(&painter, QRect(width() - 14, height() / 2 - 6, 12, 12));
    }
    painter.setOpacity(isEnabled() ? 1 : 0.4);
    painter.setPen(theme::text);
    painter.drawText(rect(), Qt::AlignCenter, painter.fontMetrics().elidedText(text, Qt::ElideRight, width()));
}

} // namespace fliptween
