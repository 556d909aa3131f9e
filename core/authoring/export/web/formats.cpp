#include "authoring/export/writers.h"

namespace fliptween {

std::vector<ExportFormat> webFormats()
{
    return {};
}

} // namespace fliptween
