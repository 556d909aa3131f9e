#pragma once

#include "authoring/export/engines/engines.h"

#include <QVariantMap>

namespace fliptween {

/// All that the Export dialog asks.
struct ExportChoice {
    const ExportFormat *format = nullptr;
    /// Absolute.
    QString output;
    ExportOptions options;
};

/// What was last chosen for one project, for each format. It lasts from one run to the next once
/// the project has a file.
class ExportMemory {
public:
    /// An untitled project takes what it has along to its first file.
    void follow(const QString &projectFile);

    void remember(const ExportChoice &choice);
    std::optional<ExportChoice> recall(const ExportFormat &format) const;
    /// Absent if the project has not been exported.
    std::optional<ExportChoice> last() const;
    void rememberRoute(const Engine &engine, const ExportRoute &route);
    /// The engine that was last picked for this project, or else for any, and its route.
    std::pair<const Engine *, const ExportRoute *> route() const;
    /// Those that Live repeats.
    std::vector<ExportChoice> live() const;
    void setLive(const ExportFormat &format, bool isLive);

private:
    void store() const;
    QString settingsKey() const;

    QString m_projectFile;
    QVariantMap m_values;
};

} // namespace fliptween
