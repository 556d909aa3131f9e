#include "authoring/export/web/css.h"
#include "authoring/export/web/svg.h"
#include "authoring/export/writers.h"
#include "authoring/files/text.h"

namespace fliptween {

std::vector<ExportFormat> webFormats()
{
    using enum ExportOption;
    const PropertySet carried = propertiesOfVersion(1) | setOf({Property::Order, Property::ReachWeight});
    return {{.name = "css",
             .title = Text::tr("CSS"),
             .description = Text::tr("A style sheet with a class for each animation, to move your own elements, and a "
                                     "page that plays the scene."),
             .suffix = ".css",
             .options = Animations | Tolerance,
             .write = writeCss,
             .properties = carried},
            {.name = "svg",
             .title = Text::tr("Animated SVG"),
             .description = Text::tr("One animation in one file, which plays wherever a browser shows an image."),
             .suffix = ".svg",
             .options = Animation | Scale | Tolerance | Transparent,
             .write = writeSvg,
             .properties = carried}};
}

} // namespace fliptween
