#pragma once

#include <QString>

#include <functional>
#include <vector>

class QAction;
class QMenuBar;

namespace fliptween {

class Document;

/// Something that the command palette can find.
struct PaletteEntry {
    QString title;
    /// Its menu, as `Sheet › Tools`, or its kind, as `Node`.
    QString place;
    /// Null for a node or an animation.
    QAction *action;
    std::function<void()> run;

    bool isEnabled() const;
};

/// Every entry of the menus in their order, then the document's nodes and animations.
std::vector<PaletteEntry> paletteEntries(const QMenuBar &menus, Document &document);

/// The entries that have every word of `query` in their title, place or tip, in any case. Those that
/// are enabled come first, and among them those whose title matches best.
std::vector<const PaletteEntry *> findEntries(const std::vector<PaletteEntry> &entries, const QString &query);

} // namespace fliptween
