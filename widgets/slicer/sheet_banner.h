#pragma once

#include <QWidget>

class QLabel;
class QToolButton;

namespace fliptween {

class Workspace;

/// Says that the selected sheet's file is missing, or what the last change could not keep.
class SheetBanner : public QWidget {
    Q_OBJECT

public:
    explicit SheetBanner(Workspace &workspace);

private:
    void followDocument();
    void locate();

    Workspace &m_workspace;
    QLabel *m_text;
    QToolButton *m_showAll;
    QToolButton *m_locate;
    QToolButton *m_dismiss;
};

} // namespace fliptween
