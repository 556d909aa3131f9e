#pragma once

#include "widgets/inspector/ease_gallery.h"

namespace fliptween {

/// The user's own easings, which are kept in the settings and so serve every project.
class SavedEases : public EaseGallery {
    Q_OBJECT

public:
    explicit SavedEases(Workspace &workspace);

    /// Asks the user for a name, and replaces any saved easing that has it.
    void askToSave(const Ease &ease);

private:
    void load();
    void store(const std::vector<Tile> &saved);
};

} // namespace fliptween
