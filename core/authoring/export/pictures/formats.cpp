#include "authoring/export/pictures/formats.h"

#include "authoring/files/text.h"

namespace fliptween {

std::vector<ExportFormat> pictureFormats()
{
    using enum ExportOption;
    return {
        {"png", Text::tr("PNG sequence"),
         Text::tr("A folder of numbered pictures of the stage, as one animation plays."), "",
         Animation | Fps | Scale | Transparent, writePngs},
        {"frames",
         Text::tr("Separate frames"),
         Text::tr("A folder with one PNG for each sprite frame, upright and untrimmed."),
         "",
         {},
         writeFrames},
    };
}

} // namespace fliptween
