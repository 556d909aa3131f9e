#pragma once

#include "authoring/document/document.h"
#include "widgets/common/number_field.h"

namespace fliptween {

struct NumberPrompt {
    /// Of the dialog, and of the undo step.
    QString title;
    QString label;
    NumberSpec spec;
    double initial = 0;
};

/// Asks for the one number of an edit, which is previewed meanwhile. `edit` returns a line about
/// its result.
void promptForNumber(QWidget *parent, Document &document, const NumberPrompt &prompt,
                     const std::function<QString(Project &, Selection &, double)> &edit);

} // namespace fliptween
