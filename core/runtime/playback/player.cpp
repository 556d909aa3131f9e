#include "runtime/model/arguments.h"
#include "runtime/playback/director.h"
#include "runtime/playback/pose_data.h"
#include "runtime/playback/saved_player.h"

#include <fliptween/error.h>

namespace fliptween {
namespace {

using detail::checkedNumber;

/// Null if its player was moved from.
detail::Director *woken(const std::unique_ptr<detail::Director> &director) noexcept
{
    if (director)
        director->wake();
    return director.get();
}

double notNegative(double value, const char *what)
{
    if (checkedNumber(value, what) < 0)
        throw Error(std::string(what) + " must not be negative");
    return value;
}

/// Checks the arguments of a new play, and returns its animation's index.
std::size_t checkedPlay(const detail::Director &director, AnimationIndex animation, const PlayOptions &options)
{
    notNegative(options.fade.value_or(0), "a fade");
    notNegative(options.weight, "a weight");
    checkedNumber(options.speed, "a speed");
    checkedNumber(options.start.value_or(0), "a time");
    return director.scene().animationNames.checked(animation);
}

AnimationIndex indexOfAnimation(const detail::Director &director, std::string_view name)
{
    return static_cast<AnimationIndex>(director.scene().animationNames.indexOf(name));
}

/// Throws Error unless the input is a trigger, or else unless it is not.
std::size_t checkedInput(const detail::Director &director, InputIndex input, bool isTrigger)
{
    const std::size_t index = director.scene().inputNames.checked(input);
    if (const InputInfo &info = director.scene().inputs[index]; (info.kind == InputKind::Trigger) != isTrigger)
        throw Error(inQuotes(info.name)
                    + (isTrigger ? " is not a trigger, and needs a value" : " is a trigger, and takes no value"));
    return index;
}

} // namespace

Player::Player(Scene scene) : m_director(std::make_unique<detail::Director>(std::move(scene))) {}
Player::Player(const Player &other) : Player(other.scene())
{
    woken(m_director)->copyFrom(*woken(other.m_director));
}

Player &Player::operator=(const Player &other)
{
    if (!m_director) // It was moved from.
        *this = Player(other);
    else if (this != &other)
        woken(m_director)->copyFrom(*woken(other.m_director));
    return *this;
}

Player::Player(Player &&other) noexcept : m_director(std::move(other.m_director))
{
    woken(m_director);
}

Player &Player::operator=(Player &&other) noexcept
{
    woken(m_director);
    m_director = std::move(other.m_director);
    woken(m_director);
    return *this;
}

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
    return woken(m_director)->play(checkedPlay(*m_director, animation, options), options);
}

PlayId Player::blendByIndex(AnimationIndex animation, const PlayOptions &options)
{
    return woken(m_director)->add(checkedPlay(*m_director, animation, options), Play::Role::Base, options);
}

PlayId Player::layerByIndex(AnimationIndex animation, const PlayOptions &options)
{
    return woken(m_director)->add(checkedPlay(*m_director, animation, options), Play::Role::Layer, options);
}

void Player::stop(PlayId play, double fade)
{
    notNegative(fade, "a fade");
    if (Play *found = woken(m_director)->mixer().find(play))
        woken(m_director)->mixer().interrupt(*found, fade);
}

void Player::setWeight(PlayId play, double weight, double fade)
{
    notNegative(weight, "a weight");
    notNegative(fade, "a fade");
    if (Play *found = woken(m_director)->mixer().find(play); found && found->state != Play::State::Leaving)
        found->fade.start(weight, fade);
}

void Player::setSpeed(PlayId play, double speed)
{
    checkedNumber(speed, "a speed");
    if (Play *found = woken(m_director)->mixer().find(play))
        found->speed = speed;
}

void Player::seek(PlayId play, double time)
{
    checkedNumber(time, "a time");
    if (Play *found = woken(m_director)->mixer().find(play))
        found->playhead.seek(time);
}

PlayId Player::current() const
{
    return woken(m_director)->current();
}

std::string_view Player::animation(PlayId play) const
{
    const Play *found = woken(m_director)->mixer().find(play);
    return found ? m_director->scene().animationNames.names()[found->animation] : std::string_view();
}

std::optional<AnimationIndex> Player::animationIndex(PlayId play) const
{
    const Play *found = woken(m_director)->mixer().find(play);
    return found ? std::optional(static_cast<AnimationIndex>(found->animation)) : std::nullopt;
}

double Player::time(PlayId play) const
{
    const Play *found = woken(m_director)->mixer().find(play);
    return found ? found->playhead.time() : 0;
}

double Player::weight(PlayId play) const
{
    const Play *found = woken(m_director)->mixer().find(play);
    return found ? found->fade.weight() : 0;
}

bool Player::isFinished(PlayId play) const
{
    const Play *found = woken(m_director)->mixer().find(play);
    return found && found->playhead.isFinished();
}

void Player::moveTo(std::string_view node, Vec2 target)
{
    moveToByIndex(static_cast<NodeIndex>(m_director->scene().nodeNames.indexOf(node)), target);
}

void Player::moveToByIndex(NodeIndex node, Vec2 target)
{
    woken(m_director)
        ->moveTo(m_director->scene().nodeNames.checked(node),
                 {checkedNumber(target.x, "a target"), checkedNumber(target.y, "a target")});
}

void Player::setSkin(std::string_view name, bool isOn)
{
    woken(m_director)->poseData().wear(m_director->scene().skinNames.indexOf(name), isOn);
}

void Player::clearSkins()
{
    woken(m_director)->poseData().skins.clear();
}

void Player::setInput(std::string_view name, double value)
{
    setInputByIndex(scene().inputIndex(name), value);
}

void Player::setInputByIndex(InputIndex input, double value)
{
    woken(m_director)
        ->machines()
        .set(m_director->scene(), checkedInput(*m_director, input, false), checkedNumber(value, "an input"));
}

void Player::fire(std::string_view trigger)
{
    fireByIndex(scene().inputIndex(trigger));
}

void Player::fireByIndex(InputIndex trigger)
{
    woken(m_director)->machines().fire(m_director->scene(), checkedInput(*m_director, trigger, true));
}

double Player::input(std::string_view name) const
{
    return inputByIndex(scene().inputIndex(name));
}

double Player::inputByIndex(InputIndex input) const
{
    const std::size_t index = m_director->scene().inputNames.checked(input);
    const detail::InputValues &inputs = woken(m_director)->machines().inputs;
    return inputs.triggers[index].isPending() && inputs.triggers[index].usedBy.none() ? 1 : inputs.values[index];
}

std::string_view Player::state(std::string_view machine) const
{
    return stateByIndex(scene().machineIndex(machine));
}

std::string_view Player::stateByIndex(MachineIndex machine) const
{
    const std::size_t index = m_director->scene().machineNames.checked(machine);
    const std::vector<detail::MachineRun> &runs = woken(m_director)->machines().runs;
    return runs.empty() ? std::string_view() : m_director->scene().machines[index].stateNames[runs[index].state];
}

bool Player::isMirrored() const
{
    return woken(m_director)->machines().isMirrored(m_director->scene());
}

void Player::stopMachines()
{
    woken(m_director)->machines().runs.clear();
}

void Player::startMachines()
{
    woken(m_director)->machines().start(m_director->scene());
}

void Player::pause()
{
    woken(m_director)->paused = true;
}

void Player::resume()
{
    woken(m_director)->paused = false;
}

bool Player::isPaused() const
{
    return woken(m_director)->paused;
}

void Player::setSpeed(double speed)
{
    woken(m_director)->speed = checkedNumber(speed, "a speed");
}

double Player::speed() const
{
    return woken(m_director)->speed;
}

std::span<const Event> Player::advance(double seconds)
{
    return woken(m_director)->advance(checkedNumber(seconds, "a step"));
}

std::span<const Event> Player::events() const
{
    return woken(m_director)->mixer().events().events();
}

std::span<const StateEvent> Player::stateEvents() const
{
    return woken(m_director)->mixer().events().stateEvents();
}

bool Player::missedEvents() const
{
    return woken(m_director)->mixer().events().hasOverflowed;
}

const Pose &Player::pose()
{
    return woken(m_director)->pose();
}

const Scene &Player::scene() const
{
    return m_director->poseData().scene;
}

void Player::setScene(Scene scene)
{
    woken(m_director)->copyFrom(detail::restorePlayer(save(), std::move(scene)));
}

std::string Player::save() const
{
    return detail::savePlayer(*woken(m_director));
}

void Player::restore(std::string_view saved)
{
    woken(m_director)->copyFrom(detail::restorePlayer(saved, scene()));
}

} // namespace fliptween
