#pragma once

#include "widgets/common/controls.h"

namespace fliptween {

class Commands;
struct Example;

/// Stands in for the sheet until the user has art of their own open.
class StartPanel : public Panel {
    Q_OBJECT

public:
    explicit StartPanel(const Commands &commands);

Q_SIGNALS:
    void exampleChosen(const fliptween::Example &example);
    void dismissed();
};

} // namespace fliptween
