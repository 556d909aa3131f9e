#pragma once

#include "authoring/export/export.h"
#include "authoring/files/project_file.h"
#include "tests/authoring/pictures.h"

#include <QImageReader>

namespace fliptween::test {

/// A project in a folder of its own.
struct Studio : Scratch {
    explicit Studio(const std::string &members, const QImage &art = stripImage(3))
    {
        write("s.png", art);
        project = loadProject(write("p.flip.json", projectText(members)));
    }

    QStringList run(const char *format, const QString &output, const ExportOptions &options = {},
                    const Progress &progress = {}) const
    {
        return exportProject(*findExportFormat(format),
                             {project, path("p.flip.json"), path(output), options, {}, progress});
    }
    QJsonObject json(const QString &name) const { return QJsonDocument::fromJson(read(name)).object(); }

    Project project;
};

/// A red square of 2 pixels on a stage of 16 by 4, whose left edge goes from 1 to 11 in a second.
inline std::string slider(const std::string &animation = "'duration': 1, 'loop': 'loop'")
{
    return R"('stage': {'width': 16, 'height': 4, 'origin': [1, 1], 'fps': 10, 'background': '#000080'},
        'nodes': [{'name': 'n', 'shape': {'kind': 'rectangle', 'size': [2, 2], 'pivot': [0, 0], 'color': '#f00'}}],
        'animations': [{'name': 'go', )"
           + animation + R"(, 'tracks': [{'node': 'n', 'property': 'x', 'curve': {'formula': '10 * t'}}]}])";
}

inline QImage sliderAt(int x, QRgb background = 0xff000080, int scale = 1)
{
    QImage image = blankImage(16, 4);
    image.fill(background);
    fillBlock(image, {x, 1, 2, 2}, 0xffff0000);
    return image.scaled(image.size() * scale);
}

struct Shown {
    QImage picture;
    int milliseconds;
};

/// By Qt's decoders, which share nothing with the GIF encoder or the WebP container.
inline std::vector<Shown> decode(const QString &file)
{
    std::vector<Shown> shown;
    for (QImageReader reader(file); reader.canRead();) {
        const QImage picture = reader.read().convertToFormat(QImage::Format_ARGB32_Premultiplied);
        if (picture.isNull())
            break;
        shown.push_back({picture.convertToFormat(QImage::Format_ARGB32), reader.nextImageDelay()});
    }
    return shown;
}

} // namespace fliptween::test
