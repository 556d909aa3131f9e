#include "authoring/export/godot/scripts.h"

#include "authoring/files/read_file.h"

namespace fliptween::godot {
namespace {

QByteArray sceneScript(const char *name)
{
    return readFile(QString(":/godot-scene/%1.gd").arg(name));
}

} // namespace

std::string rootScript()
{
    return sceneScript("root").toStdString();
}

std::string playerScript()
{
    // A built-in script cannot load another by name, so its parts become inner classes.
    QByteArray source = sceneScript("player");
    for (const auto &[name, file] :
         {std::pair("Tracks", "tracks"), {"Fades", "fades"}, {"TreeRoles", "tree_roles"}, {"Poser", "poser"}})
        source += QByteArray("\n\nclass ") + name + ":\n\t" + sceneScript(file).trimmed().replace("\n", "\n\t") + '\n';
    return source.toStdString();
}

std::string addScript(ResourceFile &file, std::string_view source)
{
    return file.addInternal("GDScript", {{"script/source", text(source)}});
}

} // namespace fliptween::godot
