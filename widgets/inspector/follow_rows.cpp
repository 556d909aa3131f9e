#include "authoring/files/text.h"
#include "widgets/common/controls.h"
#include "widgets/inspector/sections.h"

namespace fliptween {
namespace {

using FollowKind = decltype(FollowMethod::kind);

double significant(double value)
{
    return QString::number(value, 'g', 6).toDouble();
}

/// Either form of spring, shown in the form asked for. An edit stores that form.
Binding<Spring> physicalSpring(const Binding<FollowKind> &kind)
{
    return kind.as<Spring>(
        [](const FollowKind &k) -> std::optional<Spring> {
            if (const auto *timed = std::get_if<TimedSpring>(&k)) {
                const Spring exact = Spring::fromDuration(timed->duration, timed->bounce);
                return Spring{significant(exact.stiffness), significant(exact.damping), 1};
            }
            return std::holds_alternative<Spring>(k) ? std::optional(std::get<Spring>(k)) : std::nullopt;
        },
        [](FollowKind &k, const Spring &spring) { k = spring; });
}

Binding<TimedSpring> timedSpring(const Binding<FollowKind> &kind)
{
    return kind.as<TimedSpring>(
        [](const FollowKind &k) -> std::optional<TimedSpring> {
            if (const auto *spring = std::get_if<Spring>(&k))
                return TimedSpring{significant(spring->duration()), significant(spring->bounce())};
            return std::holds_alternative<TimedSpring>(k) ? std::optional(std::get<TimedSpring>(k)) : std::nullopt;
        },
        [](FollowKind &k, const TimedSpring &spring) { k = spring; });
}

Options presetOptions(const Binding<TimedSpring> &spring)
{
    return [spring](const Project &project, const Selection &selection) {
        const std::array<std::pair<QString, TimedSpring>, 6> presets{{{tr("Smooth"), {0.5, 0}},
                                                                      {tr("Snappy"), {0.25, 0.15}},
                                                                      {tr("Bouncy"), {0.4, 0.5}},
                                                                      {tr("Wobbly"), {0.3, 0.8}},
                                                                      {tr("Stiff"), {0.12, 0.1}},
                                                                      {tr("Heavy"), {0.9, -0.3}}}};
        std::vector<Option> options;
        const auto now = spring.get(project, selection);
        if (!now)
            return options;
        for (const auto &[name, preset] : presets)
            options.push_back({name, preset == *now,
                               [&spring, value = preset](Project &p, Selection &s) { spring.set(p, s, value); }});
        if (std::ranges::none_of(options, &Option::isCurrent))
            options.push_back({tr("Custom"), true, {}});
        return options;
    };
}

QString describeSettling(const FollowMethod &method)
{
    const auto dynamics = method.dynamics();
    if (!dynamics)
        return {};
    const double seconds = settleTime(*dynamics, {1, 0}, 0.01);
    const auto *spring = std::get_if<Spring>(&*dynamics);
    const QString overshoot = formatNumber(spring ? 100 * spring->overshoot() : 0, 0);
    return std::isfinite(seconds) ? tr("Settles in %1 s, overshoots %2%").arg(formatNumber(seconds, 2), overshoot)
                                  : tr("Never settles, overshoots %1%").arg(overshoot);
}

/// Both forms of a spring are one entry of the list.
enum class FollowChoice { None, Spring, Smoothing, Tween };

FollowChoice followChoiceOf(const std::optional<FollowMethod> &method)
{
    if (!method)
        return FollowChoice::None;
    return std::visit(Overloaded{[](const TimedSpring &) { return FollowChoice::Spring; },
                                 [](const Spring &) { return FollowChoice::Spring; },
                                 [](const Smoothing &) { return FollowChoice::Smoothing; },
                                 [](const TweenSettings &) { return FollowChoice::Tween; }},
                      method->kind);
}

void startFollowing(std::optional<FollowMethod> &method, FollowChoice choice)
{
    switch (choice) {
    case FollowChoice::None: method.reset(); break;
    case FollowChoice::Spring: method = FollowMethod{TimedSpring{0.4, 0.5}}; break;
    case FollowChoice::Smoothing: method = FollowMethod{Smoothing{}}; break;
    case FollowChoice::Tween: method = FollowMethod{TweenSettings{0.5, parseEase("easeInOutQuad")}}; break;
    }
}

} // namespace

void addEaseRow(Section &section, const QString &label, const Binding<Ease> &ease)
{
    section.choice(label, [ease](const Project &project, const Selection &selection) {
        std::vector<Option> options;
        const auto now = ease.get(project, selection);
        if (!now)
            return options;
        for (const Ease &named : namedEases())
            options.push_back({qString(easeText(named)), named == *now,
                               [&ease, named](Project &p, Selection &s) { ease.set(p, s, named); }});
        if (std::ranges::none_of(options, &Option::isCurrent))
            options.push_back({tr("Custom"), true, {}});
        return options;
    });
    section.addRow(tr("or type one"), {section.fields().text(tr("%1 as Text").arg(label), easeAsText(ease))},
                   tr("Type or paste any easing"));
}

void addFollowRows(Section &section, const QString &label, const Binding<std::optional<FollowMethod>> &method,
                   bool allowsTween)
{
    Choices<FollowChoice> choices{{FollowChoice::None, tr("None")},
                                  {FollowChoice::Spring, tr("Spring")},
                                  {FollowChoice::Smoothing, tr("Smoothing")}};
    if (allowsTween)
        choices.emplace_back(FollowChoice::Tween, tr("Tween"));
    section.choice(label, choices, method.as<FollowChoice>(followChoiceOf, startFollowing));

    const Binding<FollowKind> kind = present(method)[&FollowMethod::kind];
    section.choice(tr("Preset"), presetOptions(timedSpring(kind)));
    section.number(tr("Duration"), NumberSpec::seconds(0.01), timedSpring(kind)[&TimedSpring::duration],
                   tr("The time of one free swing"));
    section.slider(tr("Bounce"), {0.01, {}, -0.95, 1, 2}, timedSpring(kind)[&TimedSpring::bounce],
                   tr("0 arrives without overshoot; below 0 it arrives more slowly"));
    section.number(tr("Stiffness"), {1, {}, 0.001, 1e15, 2}, physicalSpring(kind)[&Spring::stiffness]);
    section.number(tr("Damping"), {0.1, {}, 0, 1e15, 2}, physicalSpring(kind)[&Spring::damping]);
    section.number(tr("Mass"), {0.02, {}, 0.001}, physicalSpring(kind)[&Spring::mass]);
    section.number(tr("Rate"), {0.1, "/s", 0.001}, holding<Smoothing>(kind)[&Smoothing::rate],
                   tr("A higher rate reaches the target sooner"));
    section.number(tr("Trip time"), NumberSpec::seconds(0.01), holding<TweenSettings>(kind)[&TweenSettings::duration]);
    if (allowsTween)
        addEaseRow(section, tr("Trip ease"), holding<TweenSettings>(kind)[&TweenSettings::ease]);
    section.remark({}, described(present(method), describeSettling));
}

} // namespace fliptween
