#include "authoring/import/formats/picture.h"

#include "authoring/files/read_file.h"
#include "authoring/import/formats/animated/animated.h"
#include "authoring/import/formats/aseprite/aseprite.h"
#include "authoring/import/formats/common/made_pages.h"
#include "authoring/import/formats/common/numbered_names.h"
#include "authoring/import/formats/common/reading.h"
#include "authoring/import/formats/orientation.h"
#include "authoring/import/formats/photoshop/photoshop.h"
#include "authoring/render/images.h"

#include <QDir>
#include <QImageReader>
#include <QtEndian>

namespace fliptween {
namespace {

/// Nothing for any file but a GIF, an Aseprite file or a Photoshop document.
std::optional<Art> readOwnFormat(const QString &file)
{
    const QByteArray start = startOfFile(file, 6);
    const auto read = startsAsAseprite(start) ? readAseprite : startsAsPhotoshop(start) ? readPhotoshop : readGif;
    if (read == readGif && !isGif(file))
        return std::nullopt;
    const QByteArray bytes = readFile(file);
    return readingIn(file, [&] { return read(bytes, artNameOf(file), {}); });
}

/// Without drawing them. It is 1 or less for all but a GIF and an Aseprite file.
int storedFrameCount(const QString &file)
{
    if (const QByteArray start = startOfFile(file, 8); start.size() == 8 && startsAsAseprite(start))
        return qFromLittleEndian<quint16>(start.constData() + 6);
    return isGif(file) ? QImageReader(file, "gif").imageCount() : 1;
}

} // namespace

bool isStillPicture(const QString &file)
{
    if (!QFileInfo(file).isFile() || storedFrameCount(file) > 1 || isAnimatedPng(file) || isAnimatedWebP(file))
        return false;
    try {
        const std::optional<Art> art = readOwnFormat(file);
        return art ? art->sprites.size() == 1 : orientationOf(file) != QImageIOHandler::TransformationNone;
    } catch (const Error &) {
        return false; // Importing it will name the cause.
    }
}

QImage readPicture(const QString &file, QStringList *warnings)
{
    const std::optional<Art> art = readOwnFormat(file);
    if (!art) {
        const QImage stored = readImage(file);
        return upright(stored, orientationOf(file));
    }
    if (warnings) {
        *warnings << art->warnings;
        if (art->sprites.size() > 1)
            *warnings << Text::tr("Only the first of its %1 frames was read.").arg(art->sprites.size());
    }
    const Art::Sprite &sprite = art->sprites.front();
    return frameImage(art->pages[sprite.page].pixels, sprite.frame);
}

Art readWholePicture(const QStringList &files, const Progress &)
{
    Art art;
    art.name = artNameOf(files.front());
    const QImage picture = readPicture(files.front(), &art.warnings);
    art.pages.push_back({{}, picture});
    art.sprites.push_back({0, {.name = art.name, .rect = {0, 0, picture.width(), picture.height()}}});
    return art;
}

Art readNumberedImages(const QStringList &files, const Progress &progress)
{
    Art art;
    PageMaker maker;
    QStringList names;
    for (const QString &file : files) {
        progress.report(names.size(), files.size());
        names << QFileInfo(file).completeBaseName();
        const QImage picture = readPicture(file, &art.warnings);
        readingIn(file, [&] { maker.add(artNameOf(file), picture); });
    }
    const QString stem = sharedStem(names);
    const QString name = stem.isEmpty() ? QFileInfo(files.front()).dir().dirName() : stem;
    art.name = name.isEmpty() ? "sprite" : name.toStdString();
    readingIn(files.front(), [&] { maker.finish(art); });
    return art;
}

} // namespace fliptween
