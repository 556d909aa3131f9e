#include "authoring/import/formats/parts.h"

#include "authoring/files/read_file.h"
#include "authoring/import/formats/aseprite/aseprite.h"
#include "authoring/import/formats/aseprite/aseprite_file.h"
#include "authoring/import/formats/common/parts_maker.h"
#include "authoring/import/formats/common/reading.h"
#include "authoring/import/formats/photoshop/photoshop.h"
#include "authoring/import/formats/photoshop/photoshop_file.h"
#include "authoring/import/formats/picture.h"
#include "authoring/render/pixels.h"

#include <QDir>

namespace fliptween {

bool isLayeredFile(const QString &file)
{
    const QByteArray start = startOfFile(file, 6);
    return startsAsAseprite(start) || startsAsPhotoshop(start);
}

LayerList layersOf(const QString &file)
{
    const QByteArray bytes = readFile(file);
    LayerList list;
    if (startsAsAseprite(bytes)) {
        const AsepriteFile sprite = AsepriteFile::parse(bytes);
        list.frames = sprite.pictures.size();
        for (const AsepriteFile::Layer &layer : sprite.layers) {
            if (layer.isShown && !layer.isGroup)
                list.names << layer.name;
        }
        return list;
    }
    const PhotoshopFile document = PhotoshopFile::parse(bytes);
    std::vector<bool> isShown;
    for (const PhotoshopFile::Layer &layer : document.layers) {
        isShown.push_back(layer.isVisible && (!layer.parent || isShown[*layer.parent]));
        if (isShown.back() && !layer.bounds.isEmpty())
            list.names << layer.name;
    }
    return list;
}

Art readParts(const QStringList &files, const Progress &progress)
{
    if (files.size() == 1 && isLayeredFile(files.front())) {
        const QByteArray bytes = readFile(files.front());
        const auto read = startsAsAseprite(bytes) ? readAsepriteParts : readPhotoshopParts;
        return readingIn(files.front(), [&] { return read(bytes, artNameOf(files.front()), progress); });
    }

    PartsMaker maker;
    QStringList warnings;
    qint64 pixels = 0;
    for (const QString &file : files) {
        progress.report(0, 0);
        const QImage whole = readPicture(file, &warnings);
        const QRect drawn = visibleBounds(whole);
        pixels += qint64{drawn.width()} * drawn.height();
        if (pixels > 4 * mostCanvasPixels)
            fail(file, Text::tr("with it, the parts hold more pixels than a sheet of 16384 × 16384"));
        const PartsMaker::Cel cel{drawn.isNull() ? QImage() : whole.copy(drawn), drawn.topLeft()};
        maker.addLayer({qString(artNameOf(file)), {}, whole.size(), 1, [cel](std::size_t) -> const PartsMaker::Cel & {
                            return cel;
                        }});
    }
    const QString folder = QFileInfo(files.front()).dir().dirName();
    const std::string name = folder.isEmpty() ? "character" : folder.toStdString();
    Art art = readingIn(files.front(), [&] { return maker.finish(name, {}, progress); });
    art.warnings << warnings;
    return art;
}

} // namespace fliptween
