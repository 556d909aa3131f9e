#pragma once

#include "authoring/export/godot/tracks/motion.h"
#include "authoring/files/progress.h"

#include <functional>
#include <map>
#include <vector>

namespace fliptween::godot {

/// Where in Godot's tree the nodes' art lies, from back to front.
///
/// Godot draws in the order of its tree, and a z index would move a part among the game's other nodes too. So art that
/// changes its place in the stack is in the tree once for each place, and one of those shows at a time.
class ArtPlaces {
public:
    struct Place {
        const Node *node;
        /// Whether it is the one that shows at rest.
        bool isHome;
    };

    /// `baked` outlives it. Unless it `followsOrder`, each node that `draws` has one place, in the order of the list.
    /// Throws Error or Cancelled.
    ArtPlaces(const Project &baked, const std::function<bool(const Node &)> &draws, bool followsOrder,
              const Progress &progress);

    const std::vector<Place> &places() const { return m_places; }
    /// "true" while a place shows, and else "false".
    Line shownIn(const Motion &motion, std::size_t place) const;
    /// Whether the art of this place has others too.
    bool hasOthers(std::size_t place) const;
    bool isOrderedBy(const Motion &motion) const { return m_changes.contains(motion.animation().id); }

private:
    /// Nodes from back to front.
    using Stack = std::vector<const Node *>;
    void makeRoomFor(const Stack &stack);
    std::vector<bool> placesShowing(const Stack &stack) const;

    std::vector<Place> m_places;
    /// For each stack that ever occurs, whether each place shows. The first is the rest pose's.
    std::vector<std::vector<bool>> m_shown;
    /// For the animations that drive `order`: the times at which the stack changes, and its index from then on.
    std::map<AnimationId, std::vector<std::pair<double, std::size_t>>> m_changes;
};

} // namespace fliptween::godot
