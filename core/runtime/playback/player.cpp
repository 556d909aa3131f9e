#include "runtime/model/limits.h"
#include "runtime/playback/director.h"
#include "runtime/playback/pose_data.h"

#include <fliptween/error.h>

namespace fliptween {
namespace {

double checked(double value, const char *what)
{
    if (!(std::abs(value) <= limits::magnitude))
        throw Error(std::string(what) + " must be a finite number, within 1e15");
    return value;
}

double notNegative(double value, const char *what)
{
    if (checked(value, what) < 0)
        throw Error(std::string(what) + " must not be negative");
    return value;
}

/// Checks the arguments of a new play, and returns its animation's index.
std::size_t checkedPlay(const detail::Director &director, AnimationIndex animation, const PlayOptions &options)
{
    notNegative(options.fade.value_or(0), "a fade");
    notNegative(options.weight, "a weight");
    checked(options.speed, "a speed");
    checked(options.start.value_or(0), "a time");
    return director.scene().animationNames.checked(animation);
}

AnimationIndex indexOfAnimation(const detail::Director &director, std::string_view name)
{
    return static_cast<AnimationIndex>(director.scene().animationNames.indexOf(name));
}

} // namespace

Player::Player(Scene scene) : m_director(std::make_unique<detail::Director>(std::move(scene))) {}
Player::Player(Player &&other) noexcept = default;
Player &Player::operator=(Player &&other) noexcept = default;
Player::~Player() = default;

PlayId Player::play(std::string_view animation, const PlayOptions &options)
{
    return playByIndex(indexOfAnimation(*m_director, animation), options);
}

PlayId Player::blend(std::string_view animation, const PlayOptions &options)
{
    return blendByIndex(indexOfAnimation(*m_director, animation), options);
}

PlayId Player::layer(std::string_view animation, const PlayOptions &options)
{
    return layerByIndex(indexOfAnimation(*m_director, animation), options);
}

PlayId Player::playByIndex(AnimationIndex animation, const PlayOptions &options)
{
    return m_director->play(checkedPlay(*m_director, animation, options), options);
}

PlayId Player::blendByIndex(AnimationIndex animation, const PlayOptions &options)
{
    return m_director->add(checkedPlay(*m_director, animation, options), Play::Role::Base, options);
}

PlayId Player::layerByIndex(AnimationIndex animation, const PlayOptions &options)
{
    return m_director->add(checkedPlay(*m_director, animation, options), Play::Role::Layer, options);
}

void Player::stop(PlayId play, double fade)
{
    notNegative(fade, "a fade");
    if (Play *found = m_director->mixer().find(play))
        m_director->mixer().interrupt(*found, fade);
}

void Player::setWeight(PlayId play, double weight, double fade)
{
    notNegative(weight, "a weight");
    notNegative(fade, "a fade");
    if (Play *found = m_director->mixer().find(play); found && found->state != Play::State::Leaving)
        found->fade.start(weight, fade);
}

void Player::setSpeed(PlayId play, double speed)
{
    checked(speed, "a speed");
    if (Play *found = m_director->mixer().find(play))
        found->speed = speed;
}

void Player::seek(PlayId play, double time)
{
    checked(time, "a time");
    if (Play *found = m_director->mixer().find(play))
        found->playhead.seek(time);
}

PlayId Player::current() const
{
    return m_director->current();
}

std::string_view Player::animation(PlayId play) const
{
    const Play *found = m_director->mixer().find(play);
    return found ? m_director->scene().animationNames.names()[found->animation] : std::string_view();
}

std::optional<AnimationIndex> Player::animationIndex(PlayId play) const
{
    const Play *found = m_director->mixer().find(play);
    return found ? std::optional(static_cast<AnimationIndex>(found->animation)) : std::nullopt;
}

double Player::time(PlayId play) const
{
    const Play *found = m_director->mixer().find(play);
    return found ? found->playhead.time() : 0;
}

double Player::weight(PlayId play) const
{
    const Play *found = m_director->mixer().find(play);
    return found ? found->fade.weight() : 0;
}

bool Player::isFinished(PlayId play) const
{
    const Play *found = m_director->mixer().find(play);
    return found && found->playhead.isFinished();
}

void Player::moveTo(std::string_view node, Vec2 target)
{
    moveToByIndex(static_cast<NodeIndex>(m_director->scene().nodeNames.indexOf(node)), target);
}

void Player::moveToByIndex(NodeIndex node, Vec2 target)
{
    m_director->moveTo(m_director->scene().nodeNames.checked(node),
                       {checked(target.x, "a target"), checked(target.y, "a target")});
}

void Player::setSkin(std::string_view name, bool isOn)
{
    m_director->poseData().wear(m_director->scene().skinNames.indexOf(name), isOn);
}

void Player::clearSkins()
{
    m_director->poseData().skins.clear();
}

void Player::pause()
{
    m_director->paused = true;
}

void Player::resume()
{
    m_director->paused = false;
}

bool Player::isPaused() const
{
    return m_director->paused;
}

void Player::setSpeed(double speed)
{
    m_director->speed = checked(speed, "a speed");
}

double Player::speed() const
{
    return m_director->speed;
}

std::span<const Event> Player::advance(double seconds)
{
    return m_director->advance(checked(seconds, "a step"));
}

bool Player::missedEvents() const
{
    return m_director->mixer().events().hasOverflowed;
}

const Pose &Player::pose()
{
    return m_director->pose();
}

} // namespace fliptween
