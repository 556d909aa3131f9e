#include "authoring/files/foreign_formats.h"

#include "authoring/files/read_file.h"
#include "authoring/files/text.h"

#include <QFileInfo>

namespace fliptween {
namespace {

struct ForeignFormat {
    /// With spaces between them.
    QString extensions;
    QString advice;
};

std::vector<ForeignFormat> foreignFormats()
{
    return {
        {".meta", Text::tr("Unity's .meta files hold import settings, which are not read: import the image that "
                           "each is named after, and cut it here")},
        {".tres .tscn .import",
         Text::tr("Godot's resources are not read: import the images that they use, and cut them here")},
        {".piskel", Text::tr("Piskel projects are not read: export a PNG sprite sheet or a GIF from Piskel")},
        {".pxo", Text::tr("Pixelorama projects are not read: export a PNG sprite sheet or an APNG from Pixelorama")},
        {".kra .krz", Text::tr("Krita documents are not read: render the animation as numbered PNGs, or export "
                               "a PNG from Krita")},
        {".tga", Text::tr("TGA images are not supported: convert them to PNG")},
        {".tif .tiff .svg", Text::tr("TIFF and SVG images are not supported: convert them to PNG")},
        {".psb", Text::tr("Photoshop's large documents are not read: save it as a PSD")},
        {".xcf", Text::tr("GIMP documents are not read: export a PNG or a GIF from GIMP")},
        {".fla .xfl .swf", Text::tr("Flash and Adobe Animate documents are not read: generate a sprite sheet "
                                    "with Starling or JSON data in Animate")},
        {".tps", Text::tr("TexturePacker projects are not read: publish the sheet, and import its data file")},
        {".dds .ktx .ktx2 .pvr .pvr.ccz .avif .heic .jxl",
         Text::tr("images in this compressed format are not read: convert them to PNG")},
    };
}

} // namespace

QString foreignFormatAdvice(const QString &file)
{
    if (startOfFile(file, 64).startsWith("version https://git-lfs."))
        return Text::tr("a Git LFS pointer stands in place of the real file: run \"git lfs pull\" to fetch it");
    const QString name = QFileInfo(file).fileName();
    for (const ForeignFormat &format : foreignFormats()) {
        for (const QString &extension : format.extensions.split(' ')) {
            if (name.endsWith(extension, Qt::CaseInsensitive))
                return format.advice;
        }
    }
    return {};
}

void refuseForeignFormat(const QString &file)
{
    if (const QString advice = foreignFormatAdvice(file); !advice.isEmpty())
        fail(file, advice);
}

} // namespace fliptween
