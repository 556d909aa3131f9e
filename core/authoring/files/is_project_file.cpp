#include "authoring/files/is_project_file.h"

#include "runtime/model/limits.h"

#include <QFile>
#include <QRegularExpression>

namespace fliptween {

bool isProjectFile(const QString &file)
{
    if (!file.endsWith(".json", Qt::CaseInsensitive))
        return false;
    // By a search, not a parse, so that a damaged project is still reported as one.
    static const QRegularExpression format(R"re("format"\s*:\s*"fliptween")re");
    QFile content(file);
    return file.endsWith(".flip.json", Qt::CaseInsensitive) || content.size() > limits::atlasMegabytes << 20
           || (content.open(QIODevice::ReadOnly) && QString::fromUtf8(content.readAll()).contains(format));
}

} // namespace fliptween
