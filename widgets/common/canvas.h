#pragma once

#include <QImage>
#include <QWidget>

#include <memory>

namespace fliptween {

class Document;

struct Pointer {
    QPointF at;
    /// Where the button went down.
    QPointF start;
    Qt::KeyboardModifiers modifiers;

    bool shift() const { return modifiers.testFlag(Qt::ShiftModifier); }
    bool control() const { return modifiers.testFlag(Qt::ControlModifier); }
    /// From the start; along the main axis only, while Shift is held.
    QPointF lockedTravel() const;
};

/// What one press of the left button does until it is released.
class Gesture {
public:
    virtual ~Gesture() = default;

    /// Once the pointer has left the spot.
    virtual void drag(const Pointer &pointer) = 0;
    /// Exactly one of these three ends it.
    virtual void finish() {}
    virtual void click(const Pointer & /*pointer*/) {}
    virtual void cancel() {}
    virtual void paint(QPainter & /*painter*/) const {}
};

/// A gesture that previews an edit on each move, and commits it as one undo step.
class EditGesture : public Gesture {
public:
    EditGesture(Document &document, QString label) : m_document(document), m_label(std::move(label)) {}

    void finish() override;
    void cancel() override;

protected:
    Document &document() const { return m_document; }

private:
    Document &m_document;
    QString m_label;
};

/// A widget that paints itself, hands the left button to gestures, and pans and zooms the same
/// way everywhere.
class Canvas : public QWidget {
    Q_OBJECT

public:
    explicit Canvas(const QString &name);
    ~Canvas() override;

    /// Repaints the content too. `update` alone repaints only the overlay.
    void refresh();
    bool isDragging() const { return m_gesture && m_moved; }

Q_SIGNALS:
    void hinted(const QString &text);

protected:
    struct Hover {
        QString hint;
        Qt::CursorShape cursor = Qt::ArrowCursor;
    };

    /// Cached between calls of `refresh`.
    virtual void paintContent(QPainter &painter) = 0;
    virtual void paintOverlay(QPainter & /*painter*/) {}
    virtual std::unique_ptr<Gesture> press(const Pointer &pointer) = 0;
    /// May start a gesture, as a press does.
    virtual std::unique_ptr<Gesture> doublePress(const Pointer &pointer) { return press(pointer); }
    virtual Hover hover(QPointF at) = 0;
    virtual void pan(QPointF /*pixels*/) {}
    /// `factor` is for each axis.
    virtual void zoom(QPointF /*at*/, QPointF /*factor*/) {}

    /// For content that mostly changes from one paint to the next, and covers the whole canvas.
    /// It goes straight to the screen, and is cached only once it is shown a second time.
    void cacheLazily() { m_cachesLazily = true; }
    /// For content that covers the whole canvas with an opaque picture of its own.
    void skipClearing() { m_clears = false; }
    /// What `paintContent` paints on, unless it is cached lazily.
    QImage &content() { return m_content; }
    /// Says what to do next, in the middle of an empty canvas.
    void paintAdvice(QPainter &painter, const QString &text) const;

    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void keyReleaseEvent(QKeyEvent *event) override;

private:
    void begin(QMouseEvent *event, std::unique_ptr<Gesture> (Canvas::*start)(const Pointer &));
    void showContent(QPainter &painter);
    void cancelGesture();
    void redrag(Qt::KeyboardModifiers modifiers);

    std::unique_ptr<Gesture> m_gesture;
    Pointer m_pointer;
    bool m_moved = false;
    bool m_panning = false;
    QImage m_content;
    bool m_contentIsStale = true;
    bool m_contentIsNew = true;
    bool m_cachesLazily = false;
    bool m_clears = true;
};

} // namespace fliptween
