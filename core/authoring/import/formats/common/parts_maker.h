#pragma once

#include "authoring/files/progress.h"
#include "authoring/import/formats/common/art.h"
#include "authoring/import/formats/common/made_pages.h"
#include "authoring/import/formats/common/timeline.h"

#include <functional>
#include <optional>

namespace fliptween {

/// Gathers layers, from back to front, into art that has a part for each.
class PartsMaker {
public:
    /// What a layer shows in one frame.
    struct Cel {
        /// ARGB32, and inside the canvas. Null if it shows nothing.
        QImage pixels;
        QPoint position = {};
    };
    struct Layer {
        QString name;
        /// One that `addGroup` gave.
        std::optional<std::size_t> parent;
        QSize canvas;
        /// 1, or as many as the timeline has.
        std::size_t frames = 1;
        /// Called once for each frame, in `finish`.
        std::function<Cel(std::size_t frame)> draw;
    };

    std::size_t addGroup(const QString &name, std::optional<std::size_t> parent);
    void addLayer(Layer layer);

    /// Layers that show nothing are left out, with a warning, and so are groups without layers. Each tag of `timeline`
    /// gives one for each layer of several frames. Throws Error with the cause, or Cancelled.
    Art finish(const std::string &name, const Timeline &timeline, const Progress &progress) const;

private:
    /// All different: layers of one name are told apart by their groups', or else by a number.
    std::vector<std::string> partNames() const;

    /// A group has nothing to `draw`.
    std::vector<Layer> m_layers;
};

/// Unless there are no `names`, adds `sentence` with all of them for its `%1`.
void warnOfLayers(QStringList &warnings, const QString &sentence, const QStringList &names);

} // namespace fliptween
