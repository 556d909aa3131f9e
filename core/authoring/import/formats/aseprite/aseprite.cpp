#include "authoring/import/formats/aseprite/aseprite.h"

#include "authoring/import/formats/aseprite/aseprite_file.h"
#include "authoring/import/formats/common/made_pages.h"
#include "authoring/import/formats/common/reading.h"
#include "authoring/import/formats/common/slice_sprites.h"

namespace fliptween {

bool startsAsAseprite(QByteArrayView bytes)
{
    return bytes.size() > 4 && bytes.sliced(4).startsWith("\xe0\xa5");
}

Art readAseprite(QByteArrayView bytes, const std::string &name, const Progress &progress)
{
    const AsepriteFile file = AsepriteFile::parse(bytes);
    PageMaker maker;
    for (std::size_t i = 0; i < file.pictures.size(); ++i) {
        const QImage picture = readingIn(Text::tr("frame %1").arg(i + 1),
                                         [&] { return file.draw(i, progress.part(i, file.pictures.size())); });
        maker.add(name + '_' + std::to_string(i), picture);
    }
    Art art;
    art.name = name;
    art.warnings = file.warnings;
    maker.finish(art);
    if (cutSliceSprites(art, file.timeline))
        return art;
    file.timeline.applyTo(art);
    if (art.tags.empty())
        art.tags.push_back(file.timeline.whole(name));
    return art;
}

} // namespace fliptween
