#pragma once

#include "authoring/document/document.h"
#include "authoring/edit/sprites/frame_uses.h"

namespace fliptween {

/// For use within an edit. One sentence, such as that unused frames went, is a passing notice.
/// More stay in the Sheet panel until they are dismissed.
inline void reportLosses(Document &document, Selection &selection, const edit::Losses &losses)
{
    if (losses.size() > 1)
        selection.losses = losses;
    else if (!losses.isEmpty())
        Q_EMIT document.notice(losses.front());
}

} // namespace fliptween
