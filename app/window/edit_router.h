#pragma once

#include "widgets/workspace/commands.h"

#include <QPointer>

namespace fliptween {

class Workspace;

/// Undo and redo, and the commands whose meaning depends on the panel that was last used.
class EditRouter : public QObject {
    Q_OBJECT

public:
    /// `timeline` is asked last. `scene` is asked for what the `stage` leaves undone.
    EditRouter(Workspace &workspace, QWidget *window, EditTarget &timeline, EditTarget &stage, EditTarget &scene);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void route(Command command);
    void showUndoSteps();

    Workspace &m_workspace;
    EditTarget &m_timeline;
    EditTarget &m_stage;
    EditTarget &m_scene;
    QPointer<QWidget> m_lastUsed;
};

} // namespace fliptween
