#pragma once

#include "authoring/export/web/web_scene.h"

class QXmlStreamWriter;

namespace fliptween::web {

/// A lane's value as an attribute has it.
using ValueText = std::function<std::string(const KeyValue &)>;

/// Writes the attributes that make the open animation element play a lane that varies, `lag`
/// seconds late. The values go in `valuesName`.
void writeTimeline(QXmlStreamWriter &xml, const Play &play, const Lane &lane, double lag, const ValueText &text,
                   const char *valuesName);

} // namespace fliptween::web
