#pragma once

#include <QRectF>
#include <QTransform>

namespace fliptween {

/// Maps a picture to a canvas. Until it is panned or zoomed, it keeps the whole picture in view.
class PictureView {
public:
    struct Frame {
        QRectF picture;
        QRectF canvas;
        double pixelRatio = 1;
        /// A picture's pixel then covers a whole number of the screen's, once it covers one.
        bool wholeZoom = true;
    };

    void setFrame(const Frame &frame);
    void fitAll();
    void fit(const QRectF &area);
    void pan(QPointF pixels);
    void zoomAt(QPointF at, double factor);
    void setZoom(double zoom) { zoomTo(m_frame.canvas.center(), zoom); }

    double zoom() const { return m_zoom; }
    QTransform toCanvas() const;
    QPointF toPicture(QPointF at) const { return toCanvas().inverted().map(at); }

private:
    /// The largest that is allowed and no more than `zoom`.
    double allowed(double zoom) const;
    void zoomTo(QPointF at, double zoom);
    void show(const QRectF &area);

    Frame m_frame;
    double m_zoom = 1;
    /// Before rounding, so that small steps of a pinch add up.
    double m_wantedZoom = 1;
    /// The point of the picture in the middle of the canvas.
    QPointF m_centre;
    bool m_fitting = true;
};

} // namespace fliptween
