#include "runtime/compiled/prefetch.h"
#include "runtime/crowd/crowd_data.h"
#include "runtime/crowd/lane_mixer.h"
#include "runtime/crowd/lane_placer.h"
#include "runtime/playback/pose_data.h"

#include <fliptween/error.h>

#include <numeric>

namespace fliptween {
namespace detail {
namespace {

/// Columns for a larger scene would outgrow the caches. Most of it is then copies, which one pose vectorises well.
constexpr std::size_t mostInstancesInLanes = 512;
/// With fewer members, single players are quicker.
constexpr std::size_t fewestLanes = 4;
/// Each further play of a member could take a group of its own.
constexpr std::size_t mostPlaysInLane = 16;

} // namespace

/// Poses up to `crowdLanes` members at once.
class LanePoser {
public:
    explicit LanePoser(Scene own)
        : scene(std::move(own)), m_data(Access::data(scene)), m_mixer(m_data), m_placer(m_data)
    {}

    /// Takes members from the front of the list until its lanes are full, or one does not suit them. Returns how many.
    std::size_t take(CrowdData &crowd, std::span<const std::uint32_t> members)
    {
        m_mixer.start();
        m_special.clear();
        m_special.reserve(crowdLanes);
        std::size_t lane = 0;
        withWideVectors([&] {
            for (; lane < std::min(members.size(), crowdLanes) && takeOne(crowd, members[lane], lane); ++lane) {
                // A large crowd is in no near cache. These arrive while the present lanes are posed.
                const std::uint32_t later = members[std::min(lane + crowdLanes, members.size() - 1)];
                prefetch(std::as_const(crowd.cruises[later]));
                prefetch(std::as_const(crowd.placements[later]));
            }
        });
        m_mixer.finish();
        return lane;
    }

    void draw(std::size_t lanes, QuadSink &sink, std::size_t *ends)
    {
        m_placer.start(lanes);
        for (std::size_t instance = 0; instance < m_data.instances.size(); ++instance) {
            PropertyColumns &values = m_mixer.mix(instance);
            for (const auto &[lane, director] : m_special)
                dressAndChase(*director, m_data.instances[instance].node, lane, values);
            m_placer.set(instance, values);
        }
        m_placer.finish(m_placements);
        m_placer.draw(lanes, sink, ends);
    }

    /// It keeps the compiled data alive, so that no other scene can come to have its address.
    const Scene scene;

private:
    bool takeOne(CrowdData &crowd, std::uint32_t member, std::size_t lane)
    {
        const Cruise &cruise = crowd.cruises[member];
        if (!cruise.isOn())
            return takeAwake(crowd, member, lane);
        std::size_t round = 0;
        cruise.forEachMixStep(m_data, [&](const MixStep &step) { m_mixer.add(lane, round++, step); });
        if (cruise.hasSkins)
            markSpecial(crowd, member, lane);
        place(lane, crowd.placements[member], cruise.isMirrored);
        return true;
    }

    [[gnu::noinline]] bool takeAwake(CrowdData &crowd, std::uint32_t member, std::size_t lane)
    {
        const Director &director = crowd.directorOf(member);
        if (&director.scene() != &m_data || director.mixer().plays().size() > mostPlaysInLane)
            return false;
        std::size_t round = 0;
        forEachMixStep(m_data, director.machines(), director.mixer().plays(),
                       [&](const MixStep &step) { m_mixer.add(lane, round++, step); });
        if (!director.chasers().empty() || (!m_data.skins.empty() && !director.poseData().skins.empty()))
            markSpecial(crowd, member, lane);
        place(lane, crowd.placements[member], director.machines().isMirrored(m_data));
        return true;
    }

    [[gnu::noinline]] void markSpecial(CrowdData &crowd, std::uint32_t member, std::size_t lane)
    {
        m_special.emplace_back(lane, &crowd.directorOf(member));
    }

    void place(std::size_t lane, const Matrix &m, bool isMirrored)
    {
        const double across = 1 - 2 * static_cast<double>(isMirrored);
        m_placements.set(lane, {across * m.a, across * m.b, m.c, m.d, m.e, m.f});
    }

    void dressAndChase(const Director &director, std::size_t node, std::size_t lane, PropertyColumns &values) const
    {
        if (const auto &skins = director.poseData().skins; !skins.empty()) {
            double &frame = values.change(channelOf(Property::Frame))[lane];
            frame = skinnedFrame({static_cast<std::uint32_t>(frame)}, skins, m_data).number;
        }
        for (const Director::NodeChaser &entry : director.chasers()) {
            if (entry.node == node)
                values.moveLane(lane, [&](PropertyValues &own) { entry.chaser.apply({&own, 1}); });
        }
    }

    const SceneData &m_data;
    LaneMixer m_mixer;
    LanePlacer m_placer;
    MatrixColumns m_placements{};
    /// The lanes that have skins on or nodes that chase.
    std::vector<std::pair<std::size_t, const Director *>> m_special;
};

class QuadWriterData {
public:
    std::size_t write(CrowdData &crowd, std::span<QuadVertex> vertices, std::span<const std::uint32_t> members)
    {
        const SceneData &scene = Access::data(crowd.scene);
        if (const std::size_t needed = 4 * scene.instances.size() * members.size(); vertices.size() < needed) {
            throw Error("the buffer has room for " + std::to_string(vertices.size()) + " vertices, and "
                        + std::to_string(members.size()) + " members need it for " + std::to_string(needed));
        }
        const bool usesLanes = scene.instances.size() <= mostInstancesInLanes;
        if (usesLanes && members.size() >= fewestLanes && (!m_lanes || &Access::data(m_lanes->scene) != &scene))
            m_lanes = std::make_unique<LanePoser>(crowd.scene);

        ends.resize(members.size());
        QuadSink sink(vertices, batches);
        for (std::size_t done = 0; done < members.size();) {
            const auto left = members.subspan(done);
            if (const std::size_t lanes = usesLanes && left.size() >= fewestLanes ? m_lanes->take(crowd, left) : 0) {
                m_lanes->draw(lanes, sink, &ends[done]);
                done += lanes;
            } else {
                drawAlone(crowd, left.front(), sink);
                ends[done++] = sink.count();
            }
        }
        sink.finish();
        return sink.count();
    }

    std::vector<QuadBatch> batches;
    std::vector<std::size_t> ends;
    /// The members of a range.
    std::vector<std::uint32_t> listed;

private:
    void drawAlone(CrowdData &crowd, std::uint32_t member, QuadSink &sink)
    {
        if (&crowd.directorOf(member).scene() != &Access::data(crowd.scene))
            throw Error("the crowd's member " + std::to_string(member) + " was given another scene than the crowd's");
        m_list.build(crowd.players[member].pose(), crowd.placements[member]);
        sink.add(m_list);
    }

    std::unique_ptr<LanePoser> m_lanes;
    DrawList m_list;
};

} // namespace detail

QuadWriter::QuadWriter() : m_data(std::make_unique<detail::QuadWriterData>()) {}
QuadWriter::QuadWriter(QuadWriter &&other) noexcept = default;
QuadWriter &QuadWriter::operator=(QuadWriter &&other) noexcept = default;
QuadWriter::~QuadWriter() = default;

std::size_t QuadWriter::write(Crowd &crowd, std::span<QuadVertex> vertices, MemberRange members)
{
    const auto [first, count] = detail::Access::data(crowd).checked(members);
    m_data->listed.resize(count);
    std::iota(m_data->listed.begin(), m_data->listed.end(), first);
    return m_data->write(detail::Access::data(crowd), vertices, m_data->listed);
}

std::size_t QuadWriter::writeListed(Crowd &crowd, std::span<QuadVertex> vertices,
                                    std::span<const std::uint32_t> members)
{
    if (!members.empty())
        detail::Access::data(crowd).checked(std::ranges::max(members));
    return m_data->write(detail::Access::data(crowd), vertices, members);
}

std::span<const QuadBatch> QuadWriter::batches() const
{
    return m_data->batches;
}

std::span<const std::size_t> QuadWriter::ends() const
{
    return m_data->ends;
}

} // namespace fliptween
