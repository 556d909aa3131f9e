#include "authoring/actions/excerpt_data.h"

#include "authoring/edit/names.h"
#include "authoring/files/text.h"
#include "runtime/json/project_json.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace fliptween {

namespace {

/// In the order of `Excerpt::Kind`.
const QStringList excerptKinds{"keys", "events", "tracks", "nodes", "animation"};

QString imageFormat(std::size_t sheet)
{
    return QString("application/x-fliptween-image-%1").arg(sheet);
}

} // namespace

std::unique_ptr<QMimeData> excerptData(const edit::Excerpt &excerpt)
{
    QJsonArray roots;
    for (const NodeId root : excerpt.roots)
        roots << qString(edit::partOf(excerpt.project.nodes, root).name);
    const QJsonObject meta{{"copied", excerptKinds[static_cast<int>(excerpt.kind)]},
                           {"nodes", roots},
                           {"start", excerpt.start},
                           {"allKeys", excerpt.hasAllKeys}};
    Project project = excerpt.project;
    project.extras = std::vector{Extra{"meta", QJsonDocument(meta).toJson(QJsonDocument::Compact).toStdString()}};

    auto data = std::make_unique<QMimeData>();
    data->setText(qString(writeProject(project)));
    for (std::size_t i = 0; i < project.sheets.size(); ++i) {
        if (const SharedList<char> &image = project.sheets[i].madeImage; !image.empty())
            data->setData(imageFormat(i), QByteArray(&image.front(), std::ssize(image)));
    }
    return data;
}

edit::Excerpt excerptIn(const QMimeData &data)
{
    const QString text = data.text();
    const QJsonObject meta = QJsonDocument::fromJson(text.toUtf8())["meta"].toObject();
    const qsizetype kind = excerptKinds.indexOf(meta["copied"].toString());
    if (kind < 0)
        fail(Text::tr("The clipboard holds nothing that was copied in Fliptween, and no easing."));
    edit::Excerpt excerpt{static_cast<edit::Excerpt::Kind>(kind),
                          readProject(text.toStdString()),
                          {},
                          meta["start"].toDouble(),
                          meta["allKeys"].toBool()};
    Project &project = excerpt.project;
    for (const QJsonValue name : meta["nodes"].toArray()) {
        if (const Node *root = findByName(project.nodes, name.toString().toStdString()))
            excerpt.roots.push_back(root->id);
    }
    for (std::size_t i = 0; i < project.sheets.size(); ++i) {
        const QByteArray image = data.data(imageFormat(i));
        project.sheets[i].madeImage = std::vector<char>(image.begin(), image.end());
    }

    // The text may have been changed by hand since it was copied.
    if (excerpt.kind == edit::Excerpt::Kind::Keys && !project.animations.empty()
        && !std::ranges::all_of(project.animations.front().tracks, &Track::ownKeys))
        fail(Text::tr("The clipboard should hold keys, but one of its tracks has none."));
    return excerpt;
}

} // namespace fliptween
