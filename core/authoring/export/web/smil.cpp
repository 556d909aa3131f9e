#include "authoring/export/web/smil.h"

#include "authoring/edit/curves/eases.h"
#include "authoring/export/web/web_text.h"
#include "authoring/files/text.h"

#include <QXmlStreamWriter>

namespace fliptween::web {
namespace {

/// SMIL has no hold among other eases, so each becomes a level line and a jump.
std::vector<Key> withoutHolds(const std::vector<Key> &keys)
{
    std::vector<Key> out;
    for (const Key &key : keys) {
        if (!out.empty() && std::holds_alternative<ease::Hold>(out.back().ease) && out.back().time != key.time
            && out.back().value != key.value)
            out.push_back({{}, key.time, out.back().value});
        out.push_back(key);
    }
    return out;
}

/// Nor can it play backwards.
void addWayBack(std::vector<Key> &keys, double period)
{
    for (std::size_t i = keys.size() - 1; i-- > 0;) {
        keys.back().ease = edit::reversedEase(keys[i].ease);
        keys.push_back({{}, period - keys[i].time, keys[i].value});
    }
}

/// Only the keys at which a discrete value changes.
std::vector<Key> changesOf(const std::vector<Key> &keys)
{
    std::vector<Key> out;
    for (const Key &key : keys) {
        if (!out.empty() && out.back().time == key.time)
            out.pop_back();
        if (out.empty() || out.back().value != key.value)
            out.push_back(key);
    }
    return out;
}

std::string splineOf(const Key &key)
{
    const auto *bezier = std::get_if<ease::CubicBezier>(&key.ease);
    return bezier
               ? decimal(bezier->x1) + ' ' + decimal(bezier->y1) + ' ' + decimal(bezier->x2) + ' ' + decimal(bezier->y2)
               : "0 0 1 1";
}

QString listOf(std::span<const Key> keys, const std::function<std::string(const Key &)> &text)
{
    QStringList list;
    for (const Key &key : keys)
        list << qString(text(key));
    return list.join(';');
}

QString clockText(double seconds)
{
    return qString(decimal(seconds)) + 's';
}

} // namespace

void writeTimeline(QXmlStreamWriter &xml, const Play &play, const Lane &lane, double lag, const ValueText &text,
                   const char *valuesName)
{
    std::vector<Key> keys = withoutHolds(lane.keys);
    if (play.loop == LoopMode::PingPong)
        addWayBack(keys, play.period());
    double start = play.startOf(lag);
    // Before it begins, an animation has no effect. So a late copy begins at once, and waits.
    const double wait = std::max(start, 0.0);
    if (wait > 0) {
        for (Key &key : keys)
            key.time += wait;
        keys.insert(keys.begin(), {{}, 0, lane.first()});
        start = 0;
    }
    const bool isStepped = isDiscrete(kindOf(lane.first()));
    if (isStepped)
        keys = changesOf(keys);
    const bool isCurved =
        std::ranges::any_of(keys, [](const Key &key) { return std::holds_alternative<ease::CubicBezier>(key.ease); });

    // A microsecond or less, rounded down so that a jump has been made at its own instant.
    const double length = play.period() + wait;
    const int decimals = static_cast<int>(std::clamp(std::ceil(std::log10(length)) + 6, 4.0, 14.0));
    const auto share = [&, ticks = std::pow(10, decimals)](const Key &key) {
        return key.time == 0
                   ? "0"
                   : decimal(std::floor(std::min((key.time + instant) / length, 1.0) * ticks) / ticks, decimals);
    };

    xml.writeAttribute("dur", clockText(length));
    if (start != 0)
        xml.writeAttribute("begin", clockText(start));
    if (wait > 0)
        xml.writeAttribute("end", clockText(play.duration));
    if (play.loop == LoopMode::Once)
        xml.writeAttribute("fill", "freeze");
    else
        xml.writeAttribute("repeatCount", "indefinite");
    xml.writeAttribute("calcMode", isStepped ? "discrete" : isCurved ? "spline" : "linear");
    xml.writeAttribute("keyTimes", listOf(keys, share));
    xml.writeAttribute(valuesName, listOf(keys, [&](const Key &key) { return text(key.value); }));
    if (isCurved)
        xml.writeAttribute("keySplines", listOf(std::span(keys).first(keys.size() - 1), splineOf));
}

} // namespace fliptween::web
