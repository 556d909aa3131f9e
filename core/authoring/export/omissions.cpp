#include "authoring/export/omissions.h"

#include "authoring/files/text.h"

#include <set>

namespace fliptween {
namespace {

QString quotedList(const std::set<std::string_view> &names)
{
    constexpr qsizetype mostListed = 5;
    QStringList quoted;
    for (const std::string_view name : names) {
        quoted << (quoted.size() < mostListed ? Text::tr("“%1”").arg(qString(name)) : "…");
        if (quoted.size() > mostListed)
            break;
    }
    return quoted.join(", ");
}

} // namespace

QStringList omissionsOf(const CompiledProject &scene, std::size_t animation, Carries carries)
{
    const bool keepsData = carries == Carries::AnimationsWithData;
    QStringList sentences;
    const auto mention = [&](const QString &sentence, const std::set<std::string_view> &names) {
        if (!names.empty())
            sentences << sentence.arg(quotedList(names));
    };
    std::set<std::string_view> chasers;
    for (const Node &node : scene.project().nodes) {
        if (node.chase)
            chasers.insert(node.name);
    }
    mention(Text::tr("Chases need the Fliptween runtime, and are left out: %1."), chasers);
    std::set<std::string_view> marks;
    for (const Sheet &sheet : scene.project().sheets) {
        for (const Frame &frame : sheet.frames) {
            for (const NamedPoint &point : frame.points)
                marks.insert(point.name);
            for (const NamedBox &box : frame.boxes)
                marks.insert(box.name);
        }
    }
    for (const Node &node : scene.project().nodes)
        marks.erase(node.ride);
    if (!keepsData)
        mention(Text::tr("The points and boxes of frames are left out: %1."), marks);
    if (animation == noIndex)
        return sentences;

    const CompiledAnimation &compiled = scene.animations()[animation];
    const QString name = qString(scene.project().animations[animation].name);
    std::set<std::string_view> events;
    for (const Cue &cue : compiled.cues)
        events.insert(cue.name);
    if (!keepsData && !events.empty())
        sentences << Text::tr("The events of “%1” are left out: %2.").arg(name, quotedList(events));
    if (compiled.next != noIndex && compiled.loop == LoopMode::Once) {
        sentences << Text::tr("“%1” stays on its last pose: “%2” does not follow it.")
                         .arg(name, qString(scene.project().animations[compiled.next].name));
    }
    if (carries != Carries::OneAnimation && compiled.fade > 0 && scene.animations().size() > 1)
        sentences << Text::tr("Cross-fades between animations are left out.");
    return sentences;
}

} // namespace fliptween
