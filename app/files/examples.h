#pragma once

#include <QImage>

#include <vector>

namespace fliptween {

struct Example {
    /// Among the program's resources.
    QString file;
    QString title;
    QString about;
};

/// The first is the one that the editor opens on.
const std::vector<Example> &examples();

QImage examplePicture(const Example &example);

} // namespace fliptween
