#pragma once

#include <QAbstractButton>

namespace fliptween {

class Workspace;

/// Covers a panel during Setup, when no animation is shown. A click on it ends Setup.
class SetupVeil : public QAbstractButton {
    Q_OBJECT
public:
    SetupVeil(Workspace &workspace, QWidget &panel);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
};

} // namespace fliptween
