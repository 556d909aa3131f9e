#include "runtime/model/limits.h"
#include "runtime/playback/mixer.h"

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

std::size_t prepare(const detail::Mixer &mixer, std::string_view animation, const PlayOptions &options)
{
    notNegative(options.fade.value_or(0), "a fade");
    notNegative(options.weight, "a weight");
    checked(options.speed, "a speed");
    checked(options.start.value_or(0), "a time");
    return mixer.scene().animationNames.indexOf(animation, "animation");
}

} // namespace

Player::Player(Scene scene) : m_mixer(std::make_unique<detail::Mixer>(std::move(scene))) {}
Player::Player(Player &&other) noexcept = default;
Player &Player::operator=(Player &&other) noexcept = default;
Player::~Player() = default;

PlayId Player::play(std::string_view animation, const PlayOptions &options)
{
    return m_mixer->crossFade(prepare(*m_mixer, animation, options), options);
}

PlayId Player::blend(std::string_view animation, const PlayOptions &options)
{
    return m_mixer->start(prepare(*m_mixer, animation, options), Play::Role::Base, options);
}

PlayId Player::layer(std::string_view animation, const PlayOptions &options)
{
    return m_mixer->start(prepare(*m_mixer, animation, options), Play::Role::Layer, options);
}

void Player::stop(PlayId play, double fade)
{
    notNegative(fade, "a fade");
    if (Play *found = m_mixer->find(play))
        m_mixer->interrupt(*found, fade);
}

void Player::setWeight(PlayId play, double weight, double fade)
{
    notNegative(weight, "a weight");
    notNegative(fade, "a fade");
    if (Play *found = m_mixer->find(play); found && found->state != Play::State::Leaving)
        found->fade.start(weight, fade);
}

void Player::setSpeed(PlayId play, double speed)
{
    checked(speed, "a speed");
    if (Play *found = m_mixer->find(play))
        found->speed = speed;
}

void Player::seek(PlayId play, double time)
{
    checked(time, "a time");
    if (Play *found = m_mixer->find(play))
        found->playhead.seek(time);
}

PlayId Player::current() const
{
    return m_mixer->current;
}

std::string_view Player::animation(PlayId play) const
{
    const Play *found = m_mixer->find(play);
    return found ? m_mixer->scene().animationNames.names()[found->animation] : std::string_view();
}

double Player::time(PlayId play) const
{
    const Play *found = m_mixer->find(play);
    return found ? found->playhead.time() : 0;
}

double Player::weight(PlayId play) const
{
    const Play *found = m_mixer->find(play);
    return found ? found->fade.weight() : 0;
}

bool Player::isFinished(PlayId play) const
{
    const Play *found = m_mixer->find(play);
    return found && found->playhead.isFinished();
}

void Player::moveTo(std::string_view node, Vec2 target)
{
    m_mixer->moveTo(m_mixer->scene().nodeNames.indexOf(node, "node"),
                    {checked(target.x, "a target"), checked(target.y, "a target")});
}

void Player::pause()
{
    m_mixer->paused = true;
}

void Player::resume()
{
    m_mixer->paused = false;
}

bool Player::isPaused() const
{
    return m_mixer->paused;
}

void Player::setSpeed(double speed)
{
    m_mixer->speed = checked(speed, "a speed");
}

double Player::speed() const
{
    return m_mixer->speed;
}

std::span<const Event> Player::advance(double seconds)
{
    return m_mixer->advance(checked(seconds, "a step") * (m_mixer->paused ? 0 : m_mixer->speed));
}

bool Player::missedEvents() const
{
    return m_mixer->missedEvents;
}

const Pose &Player::pose()
{
    return m_mixer->pose();
}

} // namespace fliptween
