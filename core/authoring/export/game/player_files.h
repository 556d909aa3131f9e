#pragma once

#include <QByteArray>
#include <QString>

namespace fliptween {

/// A file of resources/player/, by its path there. Each `export * from` in it is replaced by the
/// module that it names, so that users get the player, and each adapter, as one file.
QByteArray playerFile(const QString &name);

/// A module without its imports, to stand in one file after those that it imported.
QByteArray inlinedModule(const QString &name);

} // namespace fliptween
