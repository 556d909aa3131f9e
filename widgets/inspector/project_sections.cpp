#include "authoring/edit/rounding.h"
#include "authoring/edit/tracks/tracks.h"
#include "authoring/files/text.h"
#include "runtime/model/limits.h"
#include "widgets/common/controls.h"
#include "widgets/inspector/sections.h"
#include "widgets/workspace/workspace.h"

namespace fliptween {
namespace {

Binding<double> defaultFade()
{
    return bindPart<double>([](auto &project, const Selection &) { return &project.fade; });
}

} // namespace

void addAnimationSections(InspectorPage &page)
{
    const Binding<Animation> animation = selectedAnimation();
    const Transport &transport = page.workspace.transport;
    Section &section = page.add(tr("Animation"));
    section.text(tr("Name"), animation[&Animation::name]);
    section.addRow(
        tr("Length"),
        {page.fields.number(tr("Length"), NumberSpec::seconds(0.001),
                            animation.as<double>([&transport](const Animation &) { return transport.duration(); },
                                                 [](Animation &a, double seconds) { a.duration = seconds; })),
         makeButton(page.workspace.commands[Command::Retime])},
        tr("Cuts or extends the animation. Retime stretches all of it."));
    section.check(tr("Fit to tracks"),
                  animation.as<bool>([](const Animation &a) { return !a.duration; },
                                     [&transport](Animation &a, bool on) {
                                         a.duration = on ? std::nullopt
                                                         : std::optional(edit::snapToDecimal(transport.duration()));
                                     }),
                  tr("It lasts as long as its longest clip or its last key"));
    section.choice(
        tr("Plays"),
        {{LoopMode::Once, tr("Once")}, {LoopMode::Loop, tr("In a loop")}, {LoopMode::PingPong, tr("Back and forth")}},
        animation[&Animation::loop]);
    section.choice(tr("Then"), animationOptions(animation.where([](const Project &, const Animation &a) {
                       return a.loop == LoopMode::Once;
                   })[&Animation::next]),
                   tr("What a game's player goes on to when it finishes"));
    section.check(tr("Own fade"), isPresent(animation[&Animation::fade], 0.2),
                  tr("Gives this animation its own fade duration, instead of the project's"));
    section.number(tr("Fade in"), NumberSpec::seconds(), present(animation[&Animation::fade]));

    page.add(tr("Between animations"))
        .number(tr("Default fade"), NumberSpec::seconds(), defaultFade(),
                tr("The cross-fade from one animation to the next. Try it with Interact."));
}

void addStageSections(InspectorPage &page)
{
    const Binding<StageInfo> stage =
        bindPart<StageInfo>([](auto &project, const Selection &) { return &project.stage; });
    const NumberSpec side{1, {}, 1, limits::pixels, 0};
    Section &section = page.add(tr("Stage"));
    section.addRow(tr("Size"),
                   {page.fields.number(tr("Stage Width"), side, stage[&StageInfo::width].cast<double>()),
                    page.fields.number(tr("Stage Height"), side, stage[&StageInfo::height].cast<double>())});
    section.pair(tr("Origin"), {1}, stage[&StageInfo::origin], tr("Where (0, 0) lies in the picture"));
    section.number(tr("Frame rate"), {0.25, " fps", 1, 1000}, stage[&StageInfo::fps],
                   tr("For snapping and stepping; a game may run at any rate"));
    section.check(tr("Pixel art"), stage[&StageInfo::pixelArt], tr("Sharp pixels and whole-number zoom"));
    section.check(tr("Background"), isPresent(stage[&StageInfo::background], Color{0.2, 0.4, 0.6}));
    section.color(tr("Fill"), present(stage[&StageInfo::background]));
}

} // namespace fliptween
