#pragma once

#include <QColor>
#include <QFont>
#include <QIcon>

class QPainter;

namespace fliptween {

enum class Property;

namespace theme {

// The style sheet, resources/theme.qss, names these as @canvas, @panel and so on.
inline constexpr QColor canvas{0x16, 0x18, 0x1c};
inline constexpr QColor panel{0x21, 0x25, 0x2c};
inline constexpr QColor header{0x29, 0x2e, 0x37};
inline constexpr QColor control{0x35, 0x3b, 0x47};
inline constexpr QColor hover{0x42, 0x4a, 0x59};
inline constexpr QColor selected{0x2d, 0x4a, 0x70};
inline constexpr QColor accent{0x5a, 0xa9, 0xff};
inline constexpr QColor text{0xe1, 0xe5, 0xec};
inline constexpr QColor dim{0x95, 0x9d, 0xab};
inline constexpr QColor event{0xc7, 0x92, 0xea};
inline constexpr QColor warning{0xff, 0x8a, 0x65};

/// Marks what a running character or game is doing now.
inline constexpr QColor live{0x69, 0xdb, 0x8b};

/// Marks Setup, and nothing else.
inline constexpr QColor setup{0xff, 0xb3, 0x47};

/// A channel has one colour everywhere.
QColor colorOf(Property property);
QColor faded(QColor color, double opacity);
QFont smallFont();
/// Typefaces of fixed width, of which the first that the system has is used.
QStringList codeFamilies();
/// By its name in resources/icons.
QIcon icon(const char *name);
/// Marks transparency.
QBrush checkers();

void drawDiamond(QPainter &painter, QPointF centre, double radius, const QColor &fill,
                 const QColor &outline = Qt::transparent);

/// Once, before any widget is made.
void install();

} // namespace theme
} // namespace fliptween
