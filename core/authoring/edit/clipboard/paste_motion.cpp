#include "authoring/edit/clipboard/paste_motion.h"

#include "authoring/edit/clipboard/adoption.h"
#include "authoring/edit/curves/key_order.h"
#include "authoring/edit/curves/keys.h"
#include "authoring/edit/names.h"
#include "authoring/edit/recipes/recipe_use.h"
#include "authoring/edit/scene/nodes.h"
#include "authoring/edit/tracks/recipe_settings.h"
#include "authoring/edit/tracks/retime.h"
#include "authoring/edit/tracks/shift_loop.h"
#include "authoring/edit/tracks/tracks.h"
#include "authoring/files/text.h"

namespace fliptween::edit {

namespace {

/// A copied node, and one of the project that gets its motion.
using NodePair = std::pair<const Node *, NodeId>;

std::vector<NodeId> childrenOf(const Project &project, NodeId parent)
{
    std::vector<NodeId> children;
    for (const Node &node : project.nodes) {
        if (node.parent == parent)
            children.push_back(node.id);
    }
    return children;
}

bool takesKeys(const Project &project, const Track &track, ValueKind kind)
{
    const Curve *curve = project.curveOf(track);
    return curve && curve->keyed() && curve->kind() == kind && track.gain != 0 && track.speed != 0;
}

class MotionPaste {
public:
    MotionPaste(Project &project, const Excerpt &excerpt, const PasteTarget &target)
        : m_project(project), m_excerpt(excerpt), m_from(excerpt.project), m_tracks(m_from.animations.front().tracks),
          m_target(target), m_adoption(project, m_from), m_duration(durationOf(project, target.animation)),
          m_copiedDuration(durationOf(m_from, m_from.animations.front().id))
    {}

    Pasted run()
    {
        if (m_tracks.empty())
            fail(Text::tr("The clipboard holds no motion."));
        const bool isOpposite = m_target.mode == PasteMode::OppositeLimb;
        const bool mergesKeys = m_excerpt.kind == Excerpt::Kind::Keys && !(isOpposite && m_excerpt.hasAllKeys);
        for (const NodePair &pair : pairNodes()) {
            std::vector<Track> tracks = motionFor(pair);
            if (mergesKeys)
                std::ranges::for_each(tracks, [&](const Track &track) { addKeys(track, pair.second); });
            else
                addTracks(std::move(tracks), pair.second);
        }
        if (m_added.empty() && m_keys.empty())
            fail(m_pasted.omissions.join(' '));
        if (isOpposite)
            shiftLoop(m_project, m_added, m_duration / 2);
        m_pasted.track = m_added.empty() ? TrackId{} : m_added.front();
        m_pasted.keys = KeySet(m_keys);
        return m_pasted;
    }

private:
    /// Plain keys go to one node. The motion of one node goes to each; that of a limb only to the outermost.
    std::vector<NodeId> targetNodes(bool isOfOneNode) const
    {
        if (m_excerpt.kind == Excerpt::Kind::Keys && m_target.mode == PasteMode::Plain && !m_target.nodes.empty())
            return {m_target.nodes.front()};
        return isOfOneNode && m_tracks.front().node == m_excerpt.roots.front() ? m_target.nodes
                                                                               : outermostOf(m_project, m_target.nodes);
    }

    std::vector<NodePair> pairNodes()
    {

        const std::vector<NodeId> &roots = m_excerpt.roots;
        const auto hasOtherNode = [this](const Track &track) { return track.node != m_tracks.front().node; };
        const std::vector<NodeId> targets =
            targetNodes(roots.size() == 1 && std::ranges::none_of(m_tracks, hasOtherNode));
        // Keys of several nodes are mostly a pose, which is pasted back on the same character.
        const bool isPose = m_excerpt.kind == Excerpt::Kind::Keys && m_target.mode != PasteMode::OppositeLimb
                            && m_target.mode != PasteMode::Motion && std::ranges::any_of(m_tracks, hasOtherNode);
        const bool pairsInOrder = !isPose && !targets.empty() && (roots.size() == 1 || roots.size() == targets.size());
        if (!pairsInOrder && m_target.mode == PasteMode::OppositeLimb)
            fail(roots.size() == 1 ? Text::tr("Select the opposite limb first.")
                                   : Text::tr("The motion is of %1 nodes. Select as many.").arg(roots.size()));

        std::vector<NodePair> pairs;
        for (std::size_t i = 0; pairsInOrder && i < targets.size(); ++i)
            pairs.emplace_back(&partOf(m_from.nodes, roots[roots.size() == 1 ? 0 : i]), targets[i]);
        for (std::size_t i = 0; i < pairs.size(); ++i) {
            const std::vector<NodeId> copied = childrenOf(m_from, pairs[i].first->id);
            const std::vector<NodeId> own = childrenOf(m_project, pairs[i].second);
            for (std::size_t n = 0; n < std::min(copied.size(), own.size()); ++n)
                pairs.emplace_back(&partOf(m_from.nodes, copied[n]), own[n]);
        }
        for (const Node &node : m_from.nodes) {
            if (std::ranges::count(m_tracks, node.id, &Track::node) == 0
                || std::ranges::count(pairs, &node, &NodePair::first) > 0)
                continue;
            if (const Node *same = pairsInOrder ? nullptr : findByName(m_project.nodes, node.name))
                pairs.emplace_back(&node, same->id);
            else
                m_pasted.omissions
                    << Text::tr("No node here stands for \"%1\", so its motion was left out.").arg(qString(node.name));
        }
        return pairs;
    }

    /// The copied node's tracks, changed as the mode says. They still refer to the excerpt's parts.
    std::vector<Track> motionFor(const NodePair &pair)
    {
        const auto &[copied, id] = pair;
        const Node &node = partOf(m_project.nodes, id);
        const bool keepsValues = m_excerpt.kind == Excerpt::Kind::Keys && m_target.mode == PasteMode::Plain;
        std::vector<Track> tracks;
        for (Track track : m_tracks) {
            if (track.node != copied->id)
                continue;
            if (track.property == Property::Frame && m_target.mode != PasteMode::Plain
                && !showsSameFrame(*copied, node)) {
                m_pasted.omissions
                    << Text::tr("\"%1\" has other art, so it keeps its own frames.").arg(qString(node.name));
                continue;
            }
            if (kindOf(track.property) == ValueKind::Number && !keepsValues) {
                const bool isMirrored = m_target.mode == PasteMode::Mirrored
                                        && (track.property == Property::X || track.property == Property::Rotation);
                const double sign = isMirrored ? -1 : 1;
                // A recipe's sliders cannot express a negated track, so it leaves its recipe.
                if (isMirrored)
                    track.recipe.reset();
                remapValues(track, sign,
                            track.add ? 0 : node.rest[track.property] - sign * copied->rest[track.property]);
            }
            tracks.push_back(std::move(track));
        }
        return tracks;
    }

    bool showsSameFrame(const Node &copied, const Node &node) const
    {
        const Frame *a = m_from.frame(copied.rest.frame);
        const Frame *b = m_project.frame(node.rest.frame);
        return !a || !b || a->name == b->name;
    }

    void addTracks(std::vector<Track> tracks, NodeId node)
    {
        std::vector<Track> &own = partOf(m_project.animations, m_target.animation).tracks;
        // A node's whole motion replaces all that moved those properties, so that a second paste doubles nothing.
        const bool isWhole = m_excerpt.kind != Excerpt::Kind::Tracks || m_target.mode == PasteMode::OppositeLimb;
        std::erase_if(own, [&](const Track &old) {
            return old.node == node && std::ranges::any_of(tracks, [&](const Track &track) {
                       return track.property == old.property
                              && (isWhole
                                  || (track.add == old.add && (!track.add || m_target.mode == PasteMode::Mirrored)));
                   });
        });
        std::map<int, int> uses;
        for (Track &track : tracks) {
            track = m_adoption.track(std::move(track), node);
            if (m_excerpt.kind == Excerpt::Kind::Keys)
                remapKeys(keysOf(m_project, track).keys.edit(), {1, 1}, {m_excerpt.start, 0});
            if (m_target.mode == PasteMode::OppositeLimb && m_copiedDuration > 0 && m_duration > 0
                && m_copiedDuration != m_duration) {
                retimeTrack(track, m_duration / m_copiedDuration);
                track.recipe.reset();
            }
            // Such a recipe owns its node's copies, or the node itself, and those stay behind.
            if (track.recipe && makesParticles(*track.recipe))
                track.recipe.reset();
            if (track.recipe)
                track.recipe->use =
                    uses.try_emplace(track.recipe->use,
                                     freeRecipeUse(partOf(m_project.animations, m_target.animation), node))
                        .first->second;
            // One that replaces the value goes before those that add to it.
            const auto isAdding = [&](const Track &old) {
                return !isWhole && !track.add && old.node == node && old.property == track.property;
            };
            m_added.push_back(own.insert(std::ranges::find_if(own, isAdding), std::move(track))->id);
        }
    }

    TrackId trackForKeys(const Track &copied, NodeId node)
    {
        const ValueKind kind = m_from.curveOf(copied)->kind();
        const Track *chosen = m_project.track(m_target.track);
        if (m_tracks.size() == 1 && m_target.mode == PasteMode::Plain && chosen && chosen->node == node
            && takesKeys(m_project, *chosen, kind))
            return chosen->id;
        std::vector<Track> &tracks = partOf(m_project.animations, m_target.animation).tracks;
        for (const Track &track : tracks) {
            if (track.node == node && track.property == copied.property && track.add == copied.add
                && !(track.recipe && track.add) && takesKeys(m_project, track, kind))
                return track.id;
        }
        Track made{m_project.newId<Track>(), node, copied.property, Curve{KeyedCurve{}}};
        made.add = copied.add;
        made.palette = copied.palette;
        const auto wouldHide = [&](const Track &track) {
            return !made.add && track.add && track.node == node && track.property == made.property;
        };
        const auto place = std::ranges::find_if(tracks, wouldHide);
        return tracks.insert(place, std::move(made))->id;
    }

    /// Keys are mostly pasted onto art that is there, so a frame of the same name stands for a copied one.
    FrameId frameForKey(FrameId copied)
    {
        for (const Sheet &sheet : m_project.sheets) {
            if (const Frame *same = findByName(sheet.frames, m_from.frame(copied)->name))
                return same->id;
        }
        return m_adoption.frame(copied);
    }

    void addKeys(const Track &copied, NodeId node)
    {
        const TrackId id = trackForKeys(copied, node);
        const Track &track = trackOf(m_project, id);
        const bool isOpposite = m_target.mode == PasteMode::OppositeLimb;
        std::vector<Key> keys = m_from.curveOf(copied)->keyed()->keys.items();
        for (Key &key : keys) {
            key.id = m_project.newId<Key>();
            key.time += isOpposite ? m_excerpt.start + m_duration / 2 : m_target.time;
            if (isOpposite && m_duration > 0 && key.time > m_duration + instant)
                key.time = std::fmod(key.time, m_duration);
            if (const auto *frame = std::get_if<FrameId>(&key.value))
                key.value = frameForKey(*frame);
            m_keys.push_back({key.id, id});
        }
        // A loop's two ends are one pose.
        const auto isAtEnd = [this](const Key &key) { return std::abs(key.time - m_duration) < instant; };
        if (const auto last = std::ranges::find_if(keys, isAtEnd); isOpposite && last != keys.end()) {
            Key first = *last;
            first.id = m_project.newId<Key>();
            first.time = 0;
            m_keys.push_back({first.id, id});
            keys.push_back(std::move(first));
        }
        remapKeys(keys, {track.speed, 1 / track.gain}, {track.toCurveTime(0), -track.offset / track.gain});
        mergeKeys(keysOf(m_project, id), std::move(keys));
    }

    Project &m_project;
    const Excerpt &m_excerpt;
    const Project &m_from;
    const std::vector<Track> &m_tracks;
    const PasteTarget &m_target;
    Adoption m_adoption;
    double m_duration;
    double m_copiedDuration;
    std::vector<TrackId> m_added;
    std::vector<KeySet::Entry> m_keys;
    Pasted m_pasted;
};

} // namespace

Pasted pasteMotion(Project &project, const Excerpt &excerpt, const PasteTarget &target)
{
    return MotionPaste(project, excerpt, target).run();
}

} // namespace fliptween::edit
