#pragma once

#include "widgets/inspector/ease_gallery.h"

namespace fliptween {

/// The user's own easings, which are kept in the settings and so serve every project.
class SavedEases : public EaseGallery {
    Q_OBJECT

public:
    explicit SavedEases(Workspace &workspace);

    /// Asks for a name; one that is taken is replaced.
    void askToSave(const Ease &ease);

private:
    void load();
    void store(const std::vector<Tile> &saved);
};

} // namespace fliptween
