#pragma once

#include "authoring/import/import_options.h"
#include "authoring/slice/detect.h"

#include <QStringList>

namespace fliptween {

/// A picture that comes without frames, and is cut by its pixels or as the user says.
class BareSheet {
public:
    /// The sheet with its name, image, colour key and cut, and the frames that this gives.
    struct Result {
        Sheet sheet;
        std::vector<Frame> frames;
        /// A sentence each, which names the file.
        QStringList warnings;
    };

    /// Reads a plain image or a still picture, keys it, and detects its cut unless `options` has one.
    /// Throws Error, naming the file, or Cancelled.
    BareSheet(QString file, ImportOptions options, const Progress &progress);

    /// Detects the cut again, with the cell of the character's other sheets as a hint. Throws Cancelled.
    void detect(std::optional<PixelPair> usualCell, const Progress &progress);

    const QString &file() const { return m_file; }
    /// With the colour key applied.
    const QImage &pixels() const { return m_pixels; }
    /// It has no guesses if the cut was given.
    const Detection &detection() const { return m_detection; }
    /// The cell of the best guess, if that is a grid of several frames.
    std::optional<PixelPair> detectedCell() const;

    /// Throws Error, naming the file, if there is no frame.
    Result cut() const;

private:
    void chooseColorKey();
    PixelRect region() const;
    CutMethod givenMethod() const;
    QString named(const QString &sentence) const;

    QString m_file;
    ImportOptions m_options;
    QImage m_pixels;
    Sheet m_sheet;
    Detection m_detection;
    QStringList m_warnings;
};

} // namespace fliptween
