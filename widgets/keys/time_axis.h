#pragma once

#include <QObject>

#include <vector>

class QPainter;

namespace fliptween {

class Workspace;

/// The smallest step of 1, 2 or 5 times a power of ten that is not below `least`.
double roundStep(double least);

/// Maps time to x for all the parts of the timeline. Until it is panned or zoomed, it keeps the
/// whole animation in view.
class TimeAxis : public QObject {
    Q_OBJECT

public:
    struct Tick {
        double time;
        /// Empty for a minor tick.
        QString label;
    };

    /// The ticks' lines, and a shade over what lies outside the animation. All places are in pixels.
    struct Grid {
        struct Line {
            double x;
            bool isMinor;

            bool operator==(const Line &) const = default;
        };

        std::vector<Line> lines;
        double start = 0;
        double end = 0;
        double width = 0;

        bool operator==(const Grid &) const = default;
        void paint(QPainter &painter, int height) const;
    };

    explicit TimeAxis(Workspace &workspace);

    double toX(double time) const { return (time - m_start) * m_pixelsPerSecond; }
    double toTime(double x) const { return m_start + x / m_pixelsPerSecond; }
    double pixelsPerSecond() const { return m_pixelsPerSecond; }
    std::vector<Tick> ticks() const;

    void setWidth(int pixels);
    void pan(double pixels);
    void zoom(double x, double factor);
    void fit(double from, double to);
    void fitAll();

    Grid grid() const;
    void paintGrid(QPainter &painter, int height) const { grid().paint(painter, height); }
    void paintPlayhead(QPainter &painter, int height) const;

Q_SIGNALS:
    void changed();

private:
    void show(double from, double to);
    void followDocument();

    Workspace &m_workspace;
    double m_start = 0;
    double m_pixelsPerSecond = 100;
    int m_width = 600;
    bool m_fitting = true;
    std::uint32_t m_animation = 0;
};

} // namespace fliptween
