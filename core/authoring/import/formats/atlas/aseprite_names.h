#pragma once

#include <QStringList>

#include <optional>
#include <vector>

namespace fliptween {

/// What the name of a frame in Aseprite's JSON says. By default it is `title (layer) #tag number.aseprite`,
/// but the artist may choose any other format.
struct AsepriteName {
    /// All that is left without the other parts. It tells the sprites of a sheet apart.
    QString title;
    /// Each is empty if the name has none.
    QString layer = {};
    QString tag = {};
    std::optional<qint64> number = {};
    /// Whether it ends as the default format does, whose numbers start at 0.
    bool hasDefaultEnding = false;
    /// Whether its tag follows a `#`, as it does by default if only tags were exported.
    bool hasMarkedTag = false;
};

/// What to look for in names.
struct AsepriteWords {
    QStringList layers = {};
    QStringList groups = {};
    QStringList tags = {};
    /// If so, only the default format's brackets make a layer.
    bool hasSeveralSprites = false;
};

/// Splits each name into its parts, in order. Either every name gets a layer, or none does.
std::vector<AsepriteName> splitAsepriteNames(const QStringList &names, const AsepriteWords &words);

} // namespace fliptween
