#include "authoring/export/writers.h"

namespace fliptween {

std::vector<ExportFormat> godotFormats()
{
    return {};
}

} // namespace fliptween
