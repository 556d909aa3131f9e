#include "authoring/export/web/css.h"
#include "authoring/export/web/svg.h"
#include "authoring/export/writers.h"
#include "authoring/files/text.h"

namespace fliptween {

std::vector<ExportFormat> webFormats()
{
    using enum ExportOption;
    return {
        {"css", Text::tr("CSS"),
         Text::tr("A style sheet with a class for each animation, to move your own elements, and a page that plays "
                  "the scene."),
         ".css", Animations | Tolerance, writeCss},
        {"svg", Text::tr("Animated SVG"),
         Text::tr("One animation in one file, which plays wherever a browser shows an image."), ".svg",
         Animation | Scale | Tolerance | Transparent, writeSvg},
    };
}

} // namespace fliptween
