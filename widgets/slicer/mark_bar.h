#pragma once

#include "authoring/actions/marking.h"

#include <QWidget>

class QComboBox;
class QLineEdit;
class QToolButton;

namespace fliptween {

class Fields;
class Workspace;

/// The shown frame's selected mark: its name and place, and the frames that changes reach.
class MarkBar : public QWidget {
    Q_OBJECT

public:
    MarkBar(Workspace &workspace, Marking &marking);

    void renameMark();
    void deleteMark();

Q_SIGNALS:
    void scopeChanged();

protected:
    void showEvent(QShowEvent *event) override;

private:
    QComboBox *makeChooser();
    QComboBox *makeScope();
    QToolButton *makePresets();
    void addMark(edit::MarkKind kind);
    void stepFrame(int by);

    Workspace &m_workspace;
    Marking &m_marking;
    Fields *m_fields;
    QLineEdit *m_name = nullptr;
};

} // namespace fliptween
