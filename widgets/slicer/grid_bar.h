#pragma once

#include <QWidget>

namespace fliptween {

class Workspace;

/// The selected sheet's cell size or count, margin and spacing. Each change cuts it again.
class GridBar : public QWidget {
    Q_OBJECT

public:
    explicit GridBar(Workspace &workspace);
};

} // namespace fliptween
