#include "runtime/model/arguments.h"

#include <fliptween/error.h>

#include <string>

namespace fliptween::detail {

void refuseArgument(const char *what, const char *rule)
{
    throw Error(std::string(what) + ' ' + rule);
}

} // namespace fliptween::detail
