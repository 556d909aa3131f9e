#pragma once

#include <QStringList>
#include <QTimer>

namespace fliptween {

/// Opens the files that the system hands to the running program, as Finder and the Dock do in place of starting
/// another. Each project gets a window, and art that arrives together shares one. No work is replaced.
class FileOpenEvents : public QObject {
public:
    FileOpenEvents();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void openGathered();

    QStringList m_files;
    /// Each file comes in an event of its own.
    QTimer m_gathering;
};

} // namespace fliptween
