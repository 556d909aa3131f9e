#pragma once

#include "authoring/edit/curves/keys.h"
#include "authoring/edit/sprites/mark.h"
#include "authoring/edit/tracks/recipes.h"

#include <QStringList>

#include <set>

namespace fliptween {

/// The recipe that was last added to the selected node, while its sliders can still be tuned.
struct RecipeInUse {
    const edit::Recipe *recipe = nullptr;
    std::vector<double> values;
    edit::RecipeResult result;

    bool operator==(const RecipeInUse &) const = default;
};

/// What the panels show and act on. It is restored by undo, and never saved.
struct Selection {
    AnimationId animation;
    NodeId node;
    TrackId track;
    edit::KeySet keys;
    std::set<MarkerId> markers;
    SheetId sheet;
    /// In the order that they were picked.
    std::vector<FrameId> frames;
    /// Of the sheet's cuts, if it has any.
    std::size_t cut = 0;
    edit::Mark mark;
    ClipId clip;
    std::optional<std::size_t> clipEntry;
    std::optional<RecipeInUse> recipe;
    /// What the last import, reload or cut could not keep, a sentence each, until it is dismissed.
    QStringList losses;

    bool operator==(const Selection &) const = default;

    // Each of these brings the rest along: a track its node, a node its clip and sheet.
    void pickAnimation(const Project &project, AnimationId id);
    void pickNode(const Project &project, NodeId id);
    void pickTrack(const Project &project, TrackId id);
    void pickKeys(const Project &project, edit::KeySet picked);
    void pickClip(const Project &project, ClipId id);

    /// Forgets what the project lacks, and falls back on its first animation, sheet and clip.
    void dropMissing(const Project &project);
    /// Takes `outdated` out of `losses`, and puts `fresh` first.
    void replaceLosses(const QStringList &outdated, const QStringList &fresh);
};

} // namespace fliptween
