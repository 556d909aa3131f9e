#pragma once

#include "authoring/document/saving.h"

#include <QObject>

namespace fliptween {

struct Example;
class Workspace;

/// What the open project is called and where it goes: Save and Save As, with their questions.
class SaveFlow : public QObject {
    Q_OBJECT

public:
    SaveFlow(Workspace &workspace, QWidget *window);

    /// Asks about unsaved work. False if the user would rather stay.
    bool mayDiscard();

    /// Null unless the project is an example that has not been saved. Set it before a reset.
    const Example *example = nullptr;

    /// For the title bar.
    QString documentName() const;
    /// A name for files that are made from the project.
    QString stem() const;
    /// Where its file is, or else its art, or else the last file opened.
    QString folder() const;

private:
    /// These only start the saving, which ends off the window's thread.
    void save();
    void saveAs();
    void saveTo(const QString &file, IfChangedOnDisk ifChanged);
    void askAboutConflict(const QString &file);

    Workspace &m_workspace;
    QWidget *m_window;
};

} // namespace fliptween
