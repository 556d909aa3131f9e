#pragma once

#include <QStatusBar>
#include <QTimer>

namespace fliptween {

class ElidedLabel;
class Workspace;

/// What the mouse can do where it is; for a few seconds, news and refusals in its place.
class StatusLine : public QStatusBar {
    Q_OBJECT

public:
    explicit StatusLine(Workspace &workspace);

    QString text() const;

private:
    void announce(const QString &text, bool isRefusal);
    void showHint();

    ElidedLabel *m_message;
    QString m_hint;
    QTimer m_announcing;
};

} // namespace fliptween
