#include "widgets/common/theme.h"

#include "runtime/model/property.h"

#include <QApplication>
#include <QDir>
#include <QFile>
#include <QFontDatabase>
#include <QPainter>
#include <QPalette>

namespace fliptween::theme {
namespace {

void installFont()
{
    // The Windows archive brings Inter with it.
    for (const QFileInfo &file : QDir(QApplication::applicationDirPath() + "/fonts").entryInfoList({"Inter-*.otf"}))
        QFontDatabase::addApplicationFont(file.filePath());
    QFont font = QApplication::font();
    font.setFamilies({"Inter", font.family()});
    font.setPixelSize(13);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    QApplication::setFont(font);
}

} // namespace

QColor colorOf(Property property)
{
    return QColor::fromRgb(infoOf(property).graphColor);
}

QColor faded(QColor color, double opacity)
{
    color.setAlphaF(static_cast<float>(opacity));
    return color;
}

QFont smallFont()
{
    QFont font = QApplication::font();
    font.setPixelSize(11);
    return font;
}

QStringList codeFamilies()
{
    return {"Consolas", "Menlo", QFontDatabase::systemFont(QFontDatabase::FixedFont).family(), "DejaVu Sans Mono"};
}

QIcon icon(const char *name)
{
    return QIcon(QString(":/icons/%1.svg").arg(name));
}

QBrush checkers()
{
    constexpr int square = 8;
    QImage tile(2 * square, 2 * square, QImage::Format_RGB32);
    tile.fill(0x343944);
    QPainter painter(&tile);
    painter.fillRect(0, 0, square, square, QColor(0x3f4552));
    painter.fillRect(square, square, square, square, QColor(0x3f4552));
    painter.end();
    return tile;
}

void drawDiamond(QPainter &painter, QPointF centre, double radius, const QColor &fill, const QColor &outline)
{
    const std::array corners{centre + QPointF(0, -radius), centre + QPointF(radius, 0), centre + QPointF(0, radius),
                             centre + QPointF(-radius, 0)};
    painter.setPen(outline.alpha() == 0 ? QPen(Qt::NoPen) : QPen(outline, 1));
    painter.setBrush(fill);
    painter.drawConvexPolygon(corners.data(), 4);
}

void install()
{
    QApplication::setStyle("Fusion");
    QApplication::setWindowIcon(icon("fliptween"));

    QPalette palette(control, panel);
    palette.setColor(QPalette::Base, canvas);
    palette.setColor(QPalette::AlternateBase, panel);
    palette.setColor(QPalette::Highlight, selected);
    palette.setColor(QPalette::PlaceholderText, faded(dim, 0.6));
    palette.setColor(QPalette::Link, accent);
    for (const auto role : {QPalette::Text, QPalette::WindowText, QPalette::ButtonText, QPalette::HighlightedText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, faded(dim, 0.6));
    }
    QApplication::setPalette(palette);

    QFile file(":/theme.qss");
    QString sheet = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    for (const auto &[name, color] : {std::pair("@canvas", canvas),
                                      {"@panel", panel},
                                      {"@header", header},
                                      {"@control", control},
                                      {"@hover", hover},
                                      {"@selected", selected},
                                      {"@accent", accent},
                                      {"@text", text},
                                      {"@dim", dim},
                                      {"@warning", warning},
                                      {"@setup", setup},
                                      {"@live", live}})
        sheet.replace(name, color.name());
    qApp->setStyleSheet(sheet);
    installFont(); // Last, as a new style brings back the system's own fonts for menus and message boxes.
}

} // namespace fliptween::theme
