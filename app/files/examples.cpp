#include "app/files/examples.h"

#include "authoring/files/project_file.h"
#include "authoring/render/images.h"
#include "authoring/render/paint.h"
#include "runtime/editing/compiled_project.h"

#include <QFile>
#include <QJsonDocument>
#include <QJsonObject>

namespace fliptween {

const std::vector<Example> &examples()
{
    static const std::vector<Example> all = [] {
        std::vector<Example> list;
        for (const char *name : {"runner", "hero", "ranger", "fox", "chest", "ball", "walker", "meadow", "cow", "grid",
                                 "bird", "planet", "logo"}) {
            QFile file(QString(":/examples/%1/%1.flip.json").arg(name));
            const QJsonValue meta =
                QJsonDocument::fromJson(file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray())["meta"];
            list.push_back({file.fileName(), meta["title"].toString(), meta["about"].toString()});
        }
        return list;
    }();
    return all;
}

QImage examplePicture(const Example &example)
{
    const CompiledProject compiled(loadProject(example.file));
    const Scene &scene = compiled.scene();
    const std::string &animation = scene.animations().front();
    Pose pose(scene);
    pose.sample(animation, 0.3 * scene.duration(animation));
    ImageStore images;
    return renderStage(pose, compiled.project(), images, 3);
}

} // namespace fliptween
