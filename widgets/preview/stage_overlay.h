#pragma once

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>

#include <deque>

class QPainter;

namespace fliptween {

class DrawList;
class Interaction;

/// The names of events that just fired, which fade in the stage's corner.
class EventFlashes : public QObject {
    Q_OBJECT

public:
    EventFlashes();

    void flash(const QString &name);
    QStringList names() const;
    void paint(QPainter &painter) const;

Q_SIGNALS:
    void changed();

private:
    std::deque<std::pair<QString, QElapsedTimer>> m_flashes;
    QTimer m_timer;
};

/// The targets of Interact mode, and the weights of its mix.
void paintInteraction(QPainter &painter, Interaction &interaction, const QTransform &view, QSize size);

/// In the lower left corner.
void paintPlaygroundSign(QPainter &painter, const QString &text, QSize size);

/// Attachment points and boxes. If `named`, boxes have their names, and all are strong enough to be seen in motion.
void paintAttachments(QPainter &painter, const DrawList &list, const QTransform &view, bool named = false);

} // namespace fliptween
