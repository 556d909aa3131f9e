#include "runtime/compiled/prefetch.h"
#include "runtime/crowd/crowd_data.h"
#include "runtime/model/arguments.h"

#include <fliptween/error.h>

namespace fliptween {
namespace {

using detail::Access;
using detail::CrowdData;
using detail::Cruise;
using detail::Director;

std::span<double> inputsOf(CrowdData &crowd, std::uint32_t member)
{
    const std::size_t count = Access::data(crowd.scene).inputs.size();
    return std::span(crowd.inputs).subspan(member * count, count);
}

void wakeMember(CrowdData &crowd, std::uint32_t member)
{
    if (crowd.cruises[member].isOn())
        crowd.directorOf(member).wake();
}

/// A step as a single player takes it. Tells whether anything happened in it.
bool stepAwake(CrowdData &crowd, std::uint32_t member, double seconds)
{
    Director &director = crowd.directorOf(member);
    director.wake();
    const bool hasEvents = !director.advance(seconds).empty() || !director.mixer().events().stateEvents().empty();
    const detail::SceneData &scene = Access::data(crowd.scene);
    if (&director.scene() != &scene)
        return hasEvents;
    Cruise &cruise = crowd.cruises[member] = Cruise::of(director);
    if (cruise.isOn()) {
        director.startCruise(cruise);
        const std::span<double> inputs = inputsOf(crowd, member);
        for (std::size_t i = 0; i < inputs.size(); ++i)
            inputs[i] =
                scene.inputs[i].kind == InputKind::Trigger ? std::nan("") : director.machines().inputs.values[i];
    }
    return hasEvents;
}

/// The players of a large crowd are in no cache, and waiting for each would take longer than its step.
void prefetchAfter(CrowdData &crowd, std::span<const std::uint32_t> members, std::size_t present)
{
    constexpr std::size_t ahead = 4;
    if (present + 3 * ahead >= members.size())
        return;
    prefetch(std::as_const(crowd.players[members[present + 3 * ahead]]));
    prefetch(crowd.cruises[members[present + 3 * ahead]]);
    prefetchBytes(&crowd.directorOf(members[present + 2 * ahead]), sizeof(Director));
    crowd.directorOf(members[present + ahead]).prefetchParts();
}

} // namespace

std::uint32_t CrowdData::checked(std::uint32_t member) const
{
    if (member >= players.size())
        throw Error("the crowd has no member " + std::to_string(member) + ": its size is "
                    + std::to_string(players.size()));
    return member;
}

MemberRange CrowdData::checked(MemberRange members) const
{
    const std::size_t first = members.first == players.size() ? members.first : checked(members.first);
    return {members.first, static_cast<std::uint32_t>(std::min<std::size_t>(members.count, players.size() - first))};
}

Director &CrowdData::directorOf(std::uint32_t member)
{
    Director *director = Access::director(players[member]);
    if (!director)
        throw Error("the player of the crowd's member " + std::to_string(member) + " was moved away");
    return *director;
}

Crowd::Crowd(Scene scene) : m_data(std::make_unique<CrowdData>())
{
    m_data->scene = std::move(scene);
}

Crowd::Crowd(Crowd &&other) noexcept = default;
Crowd &Crowd::operator=(Crowd &&other) noexcept = default;
Crowd::~Crowd() = default;

std::uint32_t Crowd::add(const Matrix &placement)
{
    return addPlayer(Player(scene()), placement);
}

std::uint32_t Crowd::addPlayer(Player &&player, const Matrix &placement)
{
    CrowdData &crowd = *m_data;
    const Matrix place = detail::checkedPlacement(placement, "a placement");
    if (!Access::director(player) || &Access::data(player.scene()) != &Access::data(scene()))
        throw Error("a player can join a crowd only if it plays the crowd's scene, or a copy of that");
    const std::uint32_t member = size();
    const std::size_t inputCount = scene().inputs().size();
    if (member == crowd.cruises.capacity()) {
        for (std::uint32_t each = 0; each < member; ++each)
            wakeMember(crowd, each);
        crowd.cruises.reserve(2 * std::size_t{member} + 1);
    }
    // All that can fail comes first.
    const std::size_t room = crowd.cruises.capacity();
    crowd.placements.reserve(room);
    crowd.inputs.reserve(room * inputCount);
    crowd.listed.reserve(room);
    crowd.players.push_back(std::move(player));
    crowd.cruises.emplace_back();
    crowd.placements.push_back(place);
    crowd.inputs.resize(crowd.players.size() * inputCount);
    crowd.listed.emplace_back();
    return member;
}

Player Crowd::remove(std::uint32_t member)
{
    CrowdData &crowd = *m_data;
    // Moving a player wakes it.
    Player removed = std::move(crowd.players[crowd.checked(member)]);
    if (member + 1 < size()) {
        crowd.players[member] = std::move(crowd.players.back());
        crowd.placements[member] = crowd.placements.back();
    }
    crowd.players.pop_back();
    crowd.cruises.pop_back();
    crowd.placements.pop_back();
    crowd.inputs.resize(crowd.players.size() * scene().inputs().size());
    crowd.listed.pop_back();
    return removed;
}

std::uint32_t Crowd::size() const
{
    return static_cast<std::uint32_t>(m_data->players.size());
}

Player &Crowd::player(std::uint32_t member)
{
    return m_data->players[m_data->checked(member)];
}

void Crowd::setInput(std::uint32_t member, InputIndex input, double value)
{
    const std::span<const double> known = inputsOf(*m_data, m_data->checked(member));
    const auto index = static_cast<std::size_t>(input);
    if (m_data->cruises[member].isOn() && index < known.size() && known[index] == value)
        return;
    m_data->directorOf(member); // It throws if the player was moved away.
    m_data->players[member].setInputByIndex(input, value);
}

void Crowd::setPlacement(std::uint32_t member, const Matrix &placement)
{
    m_data->placements[m_data->checked(member)] = detail::checkedPlacement(placement, "a placement");
}

const Matrix &Crowd::placement(std::uint32_t member) const
{
    return m_data->placements[m_data->checked(member)];
}

std::span<const std::uint32_t> Crowd::advance(double seconds, MemberRange members)
{
    CrowdData &crowd = *m_data;
    const auto [first, count] = crowd.checked(members);
    detail::checkedNumber(seconds, "a step");
    const std::span<Cruise> cruises = std::span(crowd.cruises).subspan(first, count);
    const auto cruisesOn = [seconds](const Cruise &cruise) {
        return seconds >= 0 && cruise.clockAfter(seconds) < cruise.limit;
    };

    // These loops have no branches, as the members that must wake follow no pattern.
    std::span<std::uint32_t> awake = std::span(crowd.listed).subspan(first, count);
    std::size_t kept = 0;
    for (std::uint32_t i = 0; i < count; ++i) {
        awake[kept] = first + i;
        kept += cruisesOn(cruises[i]) ? 0U : 1U;
    }
    awake = awake.first(kept);
    for (const std::uint32_t member : awake) {
        if (seconds < 0 || !crowd.cruises[member].isOn())
            crowd.directorOf(member).checkStep(seconds);
    }
    for (Cruise &cruise : cruises) {
        const bool isOn = cruisesOn(cruise);
        cruise.clock = cruise.clockAfter(seconds * static_cast<double>(isOn));
        cruise.hasStepped |= isOn;
    }

    kept = 0;
    for (std::size_t i = 0; i < awake.size(); ++i) {
        prefetchAfter(crowd, awake, i);
        awake[kept] = awake[i];
        kept += stepAwake(crowd, awake[i], seconds) ? 1U : 0U;
    }
    return awake.first(kept);
}

const Scene &Crowd::scene() const
{
    return m_data->scene;
}

void Crowd::setScene(Scene scene)
{
    for (std::uint32_t member = 0; member < size(); ++member)
        m_data->directorOf(member).wake();
    m_data->inputs.reserve(size() * scene.inputs().size());
    for (Player &player : m_data->players)
        player.setScene(scene);
    m_data->inputs.resize(size() * scene.inputs().size());
    m_data->scene = std::move(scene);
}

std::size_t Crowd::mostQuads() const
{
    return Access::data(scene()).instances.size();
}

} // namespace fliptween
