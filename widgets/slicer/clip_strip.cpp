#include "widgets/slicer/clip_strip.h"

#include "authoring/actions/marking.h"
#include "authoring/edit/scene/arrange.h"
#include "runtime/compiled/compiled_animation.h"
#include "runtime/model/limits.h"
#include "widgets/common/controls.h"
#include "widgets/common/theme.h"
#include "widgets/common/thumbnail.h"
#include "widgets/workspace/workspace.h"

#include <QContextMenuEvent>
#include <QPainter>

namespace fliptween {
namespace {

constexpr double cardSide = 52;
constexpr double cardPitch = 58;
constexpr double stripMargin = 12;

class ReorderEntry : public EditGesture {
public:
    ReorderEntry(Document &document, const ClipStrip &strip, std::size_t entry)
        : EditGesture(document, ClipStrip::tr("Reorder Clip")), m_strip(strip), m_entry(entry)
    {}

    void drag(const Pointer &pointer) override
    {
        document().preview([&](Project &project, Selection &selection) {
            selection.clipEntry = m_strip.entryNear(pointer.at.x());
            edit::moveClipEntry(edit::partOf(project.clips, selection.clip), m_entry, *selection.clipEntry);
        });
    }

private:
    const ClipStrip &m_strip;
    std::size_t m_entry;
};

} // namespace

ClipStrip::ClipStrip(Workspace &workspace) : Canvas(tr("Frames of the clip")), m_workspace(workspace)
{
    setFixedHeight(76);
    connect(&workspace.document, &Document::changed, this, [this] {
        pan({});
        if (std::exchange(m_picked, m_workspace.document.selection().clipEntry) != m_picked)
            seekPickedEntry();
    });
    connect(&workspace.transport, &Transport::timeChanged, this, [this] {
        if (std::exchange(m_playing, playingEntry()) != m_playing)
            update();
    });
    // Queued, as the time may change while the document is announcing a change of its own.
    connect(&workspace.transport, &Transport::timeChanged, this, &ClipStrip::pickPlayingEntry, Qt::QueuedConnection);
    workspace.commands.watch({Command::ShowMarks}, this, [this] {
        if (m_workspace.document.selection().frames.empty())
            pickPlayingEntry();
        update();
    });
}

const ClipTiming *ClipStrip::timing() const
{
    const Document &document = m_workspace.document;
    const CompiledAnimation *compiled = document.compiledAnimation();
    for (std::size_t i = 0; compiled && document.clip() && i < compiled->tracks.size(); ++i) {
        if (document.project().clipOf(document.animation()->tracks[i]) == document.clip())
            return &std::get<ClipTiming>(compiled->tracks[i].source);
    }
    return nullptr;
}

std::optional<std::size_t> ClipStrip::playingEntry() const
{
    const Transport &transport = m_workspace.transport;
    return timing() ? std::optional(timing()->entryAt(transport.time(), transport.duration())) : std::nullopt;
}

void ClipStrip::pickPlayingEntry()
{
    Document &document = m_workspace.document;
    if (m_workspace.commands.isOn(Command::ShowMarks) && !m_workspace.transport.isPlaying() && !document.isPreviewing()
        && timing())
        document.select([this](Selection &selection) { selection.clipEntry = playingEntry(); });
}

void ClipStrip::seekPickedEntry()
{
    Transport &transport = m_workspace.transport;
    if (!m_picked || !timing() || transport.isPlaying() || m_workspace.document.isPreviewing()
        || playingEntry() == m_picked)
        return;
    const auto showings =
        timing()->showings(transport.duration(), limits::frames).value_or(std::vector<ClipTiming::Showing>());
    if (const auto first = std::ranges::find(showings, *m_picked, &ClipTiming::Showing::entry); first != showings.end())
        transport.seek(first->start);
}

QRectF ClipStrip::cardRect(std::size_t entry) const
{
    return {stripMargin + static_cast<double>(entry) * cardPitch - m_scroll, 3, cardSide, cardSide};
}

std::size_t ClipStrip::entryNear(double x) const
{
    const auto last = static_cast<double>(m_workspace.document.clip()->frames.size() - 1);
    return static_cast<std::size_t>(std::clamp((x + m_scroll - stripMargin + 3) / cardPitch, 0.0, last));
}

void ClipStrip::paintContent(QPainter &painter)
{
    Document &document = m_workspace.document;
    painter.fillRect(rect(), theme::panel);
    const Clip *clip = document.clip();
    if (!clip) {
        paintAdvice(painter, tr("Select frames above, then press New clip."));
        return;
    }
    painter.setRenderHint(QPainter::Antialiasing);
    for (std::size_t i = entryNear(0); i <= entryNear(width()); ++i) {
        const ClipFrame &entry = clip->frames[i];
        const QRectF card = cardRect(i);
        const bool isSelected = document.selection().clipEntry == i;
        painter.setPen(Qt::NoPen);
        painter.setBrush(isSelected ? QBrush(theme::selected) : theme::checkers());
        painter.drawRoundedRect(card, 4, 4);
        paintThumbnail(painter, card.adjusted(2, 2, -2, -2), document, entry.frame);
        if (!entry.events.empty())
            theme::drawDiamond(painter, card.topRight() + QPointF(-7, 7), 4, theme::event);
        painter.setPen(isSelected ? theme::text : theme::dim);
        painter.drawText(QRectF(card.left() - 3, card.bottom() + 2, cardPitch, 16), Qt::AlignCenter,
                         tr("%1 ms").arg(formatNumber(entry.duration * 1000, 0)));
    }
}

void ClipStrip::paintOverlay(QPainter &painter)
{
    if (const double shown = width() / length(); shown < 1) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme::hover);
        painter.drawRoundedRect(QRectF(m_scroll * shown, height() - 4, std::max(8.0, width() * shown), 4), 2, 2);
        painter.setBrush(Qt::NoBrush);
    }
    // On the Points tab the outline is on the frame that is being marked.
    const Document &document = m_workspace.document;
    std::optional<std::size_t> entry = playingEntry();
    if (document.clip() && m_workspace.commands.isOn(Command::ShowMarks))
        entry = Marking::shownEntry(document.project(), document.selection());
    if (entry) {
        painter.setPen(QPen(theme::accent, 2));
        painter.drawRoundedRect(cardRect(*entry), 4, 4);
    }
}

std::unique_ptr<Gesture> ClipStrip::press(const Pointer &pointer)
{
    Document &document = m_workspace.document;
    if (!document.clip())
        return nullptr;
    const std::size_t entry = entryNear(pointer.at.x());
    const bool isHit = pointer.at.x() < cardRect(entry).right() + 3;
    document.select([&](Selection &selection) {
        selection.clipEntry = isHit ? std::optional(entry) : std::nullopt;
        selection.keys = {};
        selection.markers.clear();
    });
    return isHit ? std::make_unique<ReorderEntry>(document, *this, entry) : nullptr;
}

void ClipStrip::contextMenuEvent(QContextMenuEvent *event)
{
    const Commands &commands = m_workspace.commands;
    // On the Points tab these commands mean the mark.
    if (press({event->pos(), event->pos(), {}}) && commands.isOn(Command::ShowClips))
        QMenu::exec({commands[Command::Duplicate], commands[Command::Delete]}, event->globalPos(), nullptr, this);
}

Canvas::Hover ClipStrip::hover(QPointF /*at*/)
{
    return {tr("Click a frame to set its duration and events in the inspector.  Drag to reorder; the wheel scrolls.")};
}

double ClipStrip::length() const
{
    const Clip *clip = m_workspace.document.clip();
    return stripMargin + cardPitch * static_cast<double>(clip ? clip->frames.size() : 0);
}

void ClipStrip::pan(QPointF pixels)
{
    m_scroll = std::round(std::clamp(m_scroll - pixels.x() - pixels.y(), 0.0, std::max(0.0, length() - width())));
    refresh();
}

void ClipStrip::zoom(QPointF /*at*/, QPointF factor)
{
    pan({std::log(factor.x() * factor.y()) * 2 * cardPitch, 0});
}

} // namespace fliptween
