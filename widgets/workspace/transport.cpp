#include "widgets/workspace/transport.h"

#include "authoring/document/document.h"
#include "authoring/files/text.h"
#include "runtime/compiled/compiled_animation.h"
#include "runtime/model/limits.h"

namespace fliptween {
namespace {

/// Events announced in one tick; more could not be read anyway. Each sound is still heard once.
constexpr int mostAnnounced = 8;
/// Milliseconds.
constexpr int usualTick = 16;
constexpr int shortestTick = 2;

} // namespace

Transport::Transport(Document &document) : m_document(document)
{
    m_timer.setTimerType(Qt::PreciseTimer);
    // By the clock and not by counting ticks, so that a slow machine drops frames and keeps time.
    connect(&m_timer, &QTimer::timeout, this, [this] {
        const double seconds = static_cast<double>(m_clock.nsecsElapsed()) * 1e-9;
        m_clock.start();
        advance(seconds);
    });
    connect(&document, &Document::changed, this, &Transport::followDocument);
    connect(&document, &Document::wasReset, this, [this] {
        setRange(std::nullopt);
        seek(0);
        clearSkins();
    });
}

void Transport::followDocument()
{
    m_pose.reset();
    if (std::exchange(m_animation, m_document.selection().animation) != m_animation) {
        setRange(std::nullopt);
        moveTo(0);
    }
    if (!m_animation)
        setPlaying(false);
    else if (std::exchange(m_timing, {duration(), frameDuration()}) != m_timing)
        moveTo(m_position > m_document.compiledAnimation()->period() ? duration() : m_position);
}

void Transport::setShowsRest(bool showsRest)
{
    m_showsRest = showsRest;
    m_pose.reset();
    Q_EMIT timeChanged();
}

std::vector<std::string> Transport::skins() const
{
    std::vector<std::string> names;
    for (const SkinId id : m_skins) {
        if (const Skin *skin = findById(m_document.project().skins, id))
            names.push_back(skin->name);
    }
    return names;
}

void Transport::setSkin(SkinId id, bool isOn)
{
    const std::vector<Skin> &all = m_document.project().skins;
    std::set<FrameId> replaced;
    if (const Skin *skin = findById(all, id); skin && isOn)
        std::ranges::transform(skin->frames, std::inserter(replaced, replaced.end()), &Skin::Swap::from);
    std::erase_if(m_skins, [&](SkinId worn) {
        const Skin *skin = findById(all, worn);
        return worn == id || !skin
               || std::ranges::all_of(skin->frames, [&](Skin::Swap swap) { return replaced.contains(swap.from); });
    });
    if (isOn)
        m_skins.push_back(id);
    m_pose.reset();
    Q_EMIT skinsChanged();
}

void Transport::clearSkins()
{
    m_skins.clear();
    m_pose.reset();
    Q_EMIT skinsChanged();
}

double Transport::duration() const
{
    const CompiledAnimation *animation = m_document.compiledAnimation();
    return animation ? animation->duration : 0;
}

double Transport::time() const
{
    const CompiledAnimation *animation = m_document.compiledAnimation();
    return animation && m_position > animation->duration ? animation->localTime(m_position)
                                                         : std::min(m_position, duration());
}

double Transport::frameDuration() const
{
    return 1 / m_document.project().stage.fps;
}

double Transport::frameNumber() const
{
    return std::floor((time() + instant) / frameDuration());
}

double Transport::nearestFrame(double time) const
{
    const double fps = m_document.project().stage.fps;
    return std::round(time * fps) / fps;
}

double Transport::shownTime(double position) const
{
    const Animation *animation = m_document.animation();
    const bool wraps = animation && animation->loop == LoopMode::Loop && std::abs(position - duration()) < instant;
    return wraps ? std::max(0.0, position - 4 * instant) : position;
}

const Pose &Transport::pose()
{
    if (!m_pose) {
        m_pose.emplace(m_document.scene());
        for (const std::string &skin : skins())
            m_pose->setSkin(skin);
        m_poseIsStale = true;
    }
    if (std::exchange(m_poseIsStale, false) && m_document.animation() && !m_showsRest)
        m_pose->sample(m_document.animation()->name, shownTime(m_position));
    return *m_pose;
}

void Transport::setPlaying(bool playing)
{
    if (playing && m_document.animation() && !isPlaying()) {
        if (const TimeRange part = range().value_or(TimeRange{0, duration()});
            time() >= part.to - instant || time() < part.from)
            moveTo(part.from);
        m_clock.start();
        startTick();
    } else if (!playing && isPlaying()) {
        m_timer.stop();
        seek(nearestFrame(time())); // So that a key set now lands on a frame.
    }
    Q_EMIT stateChanged();
}

void Transport::moveTo(double position)
{
    m_position = position;
    m_poseIsStale = true;
    Q_EMIT timeChanged();
}

void Transport::seek(double time)
{
    moveTo(std::clamp(time, 0.0, duration()));
}

void Transport::scrub(double time)
{
    const double from = m_position;
    seek(time);
    if (m_position != from)
        Q_EMIT scrubbed(from, m_position);
}

void Transport::startTick()
{
    const std::vector<Cue> &cues = m_document.compiledAnimation()->cues;
    const std::vector<Sound> &sounds = m_document.project().sounds;
    // The end counts too, as a loop may start with a sound.
    double until = sounds.empty() ? limits::magnitude
                                  : range().value_or(TimeRange{0, m_document.compiledAnimation()->period()}).to;
    const double horizon = m_position + m_speed * usualTick / 1000;
    for (auto cue = std::ranges::lower_bound(cues, m_position - instant, {}, &Cue::time);
         cue != cues.end() && cue->time < std::min(until, horizon); ++cue)
        until = findByName(sounds, cue->name) ? cue->time : until;
    const double wait = std::floor(1000 * (until - m_position) / m_speed) + 1;
    const int interval =
        duration() > instant ? static_cast<int>(std::clamp<double>(wait, shortestTick, usualTick)) : usualTick;
    // Starting it anew would add the time that this tick took.
    if (!m_timer.isActive() || interval != usualTick || m_timer.interval() != usualTick)
        m_timer.start(interval);
}

void Transport::stepFrames(int count)
{
    setPlaying(false);
    scrub(nearestFrame(time() + count * frameDuration()));
}

void Transport::fireBetween(double from, double to)
{
    const std::vector<Cue> &cues = m_document.compiledAnimation()->cues;
    auto cue = std::ranges::lower_bound(cues, from - instant, {}, &Cue::time);
    std::set<std::string_view> heard;
    const std::vector<Sound> &sounds = m_document.project().sounds;
    for (int n = 0; (n < mostAnnounced || !sounds.empty()) && cue != cues.end() && cue->time < to - instant;
         ++n, ++cue) {
        if (const bool isHeard = findByName(sounds, cue->name) && heard.insert(cue->name).second;
            isHeard || n < mostAnnounced)
            Q_EMIT eventFired(qString(cue->name));
    }
}

void Transport::advance(double seconds)
{
    const CompiledAnimation *animation = m_document.compiledAnimation();
    if (!animation || animation->duration <= instant)
        return;
    const TimeRange part = range().value_or(TimeRange{0, animation->period()});
    const double from = std::clamp(m_position, part.from, part.to);
    const double to = from + seconds * m_speed;
    if (to < part.to) {
        fireBetween(from, to);
        moveTo(to);
        if (isPlaying())
            startTick();
        return;
    }
    fireBetween(from, part.to + 2 * instant);
    if (m_looping) {
        const double wrapped = part.from + std::fmod(to - part.from, part.to - part.from);
        fireBetween(part.from, wrapped);
        moveTo(wrapped);
        if (isPlaying())
            startTick();
    } else {
        m_timer.stop();
        moveTo(part.to);
        Q_EMIT stateChanged();
    }
}

void Transport::setSpeed(double speed)
{
    m_speed = speed;
    Q_EMIT stateChanged();
}

std::optional<TimeRange> Transport::range() const
{
    if (!m_range)
        return std::nullopt;
    const TimeRange inside{std::max(0.0, m_range->from), std::min(m_range->to, duration())};
    return inside.to - inside.from > 1e-4 && inside != TimeRange{0, duration()} ? std::optional(inside) : std::nullopt;
}

void Transport::setRange(std::optional<TimeRange> range)
{
    m_range = range;
    Q_EMIT stateChanged();
}

} // namespace fliptween
