#include "authoring/slice/strips.h"

#include "authoring/slice/grid.h"

#include <bit>

namespace fliptween {
namespace {

/// Stray pixels and soft edges spill this share of the ink out of real cells.
constexpr double mostLostInk = 0.004;
/// Sprites that touch their neighbours put this much ink on real cuts.
constexpr double mostCutInk = 0.12;

bool isPlausible(const Strips &strips, const Profile &profile)
{
    if (strips.cell < 2 * strips.spacing || strips.margin > strips.pitch() || strips.lostInk(profile) > mostLostInk)
        return false;
    // Tiles that touch have ink on every cut, so it is enough that they begin and end where the ink does.
    const int end = strips.start(strips.count(profile)) - (strips.fit == Strips::Fit::Short ? 1 : 0);
    const bool isFlush = strips.margin == profile.inkBegin() && end == profile.inkEnd();
    return strips.fit == Strips::Fit::Even
           || (strips.count(profile) > 1 && (isFlush || strips.cutInk(profile) <= mostCutInk));
}

Strips::Fit fitOfRest(const Profile &profile)
{
    return std::has_single_bit(static_cast<unsigned>(profile.length())) ? Strips::Fit::Padded : Strips::Fit::Loose;
}

/// Adds the strips for which `rest` = 2 × margin - spacing, as when both sides have the margin.
void addSpaced(std::vector<Strips> &all, int pitch, int rest)
{
    const auto add = [&](int margin, int spacing) {
        all.push_back({pitch - spacing, margin, spacing, Strips::Fit::Spaced});
    };
    // Wider gaps with the same rest give the same frames, only trimmed alike on both sides.
    if (rest < 0) {
        add(0, -rest);
    } else if (rest > 0) {
        add(rest, rest);
        if (rest > 1)
            add((rest + 1) / 2, rest % 2);
    }
}

/// The least margin at which cuts are clean, or 0 if there is none.
int leastCleanMargin(const Profile &profile, int pitch)
{
    for (int margin = 0; margin <= std::min(profile.inkBegin(), pitch - 1); ++margin) {
        int cut = margin + pitch;
        while (cut < profile.inkEnd() && profile.severed(cut) < 0.01)
            cut += pitch;
        if (cut >= profile.inkEnd())
            return margin;
    }
    return 0;
}

} // namespace

int Strips::count(const Profile &profile) const
{
    const int drawn = (profile.inkEnd() - margin + pitch() - 1) / pitch();
    return std::min(drawn, (profile.length() + (fit == Fit::Short ? 1 : 0) - margin + spacing) / pitch());
}

double Strips::lostInk(const Profile &profile) const
{
    double kept = 0;
    for (int strip = count(profile); strip-- > 0;)
        kept += profile.ink(start(strip), start(strip) + cell);
    return std::max(0.0, 1 - kept / profile.allInk());
}

double Strips::cutInk(const Profile &profile) const
{
    const int cuts = count(profile) - 1;
    double sum = 0;
    for (int strip = 1; strip <= cuts; ++strip)
        sum += profile.severed(start(strip));
    return sum / std::max(1, cuts);
}

Strips::Fit fitOf(const Strips &strips, const Profile &profile)
{
    const int rest = (profile.length() - 2 * strips.margin + strips.spacing) % strips.pitch();
    if (rest == 0 && strips.margin + strips.spacing == 0)
        return Strips::Fit::Even;
    // Some tools put the spacing after the last cell too.
    return rest == 0 || (strips.margin == 0 && rest == strips.spacing) ? Strips::Fit::Spaced : fitOfRest(profile);
}

std::vector<Strips> stripsOfPitch(const Profile &profile, int pitch)
{
    const int rest = profile.length() % pitch;
    std::vector<Strips> all;
    if (rest == 0) {
        all.push_back({pitch});
    } else {
        for (const int gaps : {rest - pitch, rest, rest + pitch})
            addSpaced(all, pitch, gaps);
    }
    if (rest == pitch - 1 && pitch >= smallestShortCell)
        all.push_back({pitch, 0, 0, Strips::Fit::Short});
    const Strips::Fit fit = fitOfRest(profile);
    if (rest > 0)
        all.push_back({pitch, 0, 0, fit});
    if (const int margin = leastCleanMargin(profile, pitch); margin > 0)
        all.push_back({pitch, margin, 0, fit});
    std::erase_if(all, [&](const Strips &strips) { return !isPlausible(strips, profile); });
    return all;
}

std::vector<Strips> stripsOfCell(const Profile &profile, int cell)
{
    std::vector<Strips> all;
    if (cell < 1 || cell > profile.length())
        return all;
    for (int spacing = 0; spacing <= 8; ++spacing) {
        for (int margin = 0; margin <= 8; ++margin) {
            Strips strips{cell, margin, spacing};
            strips.fit = fitOf(strips, profile);
            if (strips.fit == Strips::Fit::Spaced || margin + spacing == 0)
                all.push_back(strips);
        }
    }
    if ((profile.length() + 1) % cell == 0 && cell >= smallestShortCell)
        all.push_back({cell, 0, 0, Strips::Fit::Short});
    std::erase_if(all, [&](const Strips &strips) { return strips.lostInk(profile) > mostLostInk; });
    return all;
}

Strips tightened(const Strips &strips, const Profile &profile)
{
    if (strips.fit == Strips::Fit::Short)
        return strips;
    const int count = strips.count(profile);
    const auto inkAt = [&](int offset) {
        double sum = 0;
        for (int strip = 0; strip < count; ++strip)
            sum += profile[strips.start(strip) + offset].ink;
        return sum;
    };
    int begin = 0;
    int end = strips.cell;
    while (begin + 1 < end && inkAt(begin) == 0)
        ++begin;
    while (begin + 1 < end && inkAt(end - 1) == 0)
        --end;
    const bool isSolid = std::min(inkAt(begin), inkAt(end - 1)) * (end - begin) > 0.6 * profile.allInk();
    // A figure may well have one flat side, but then it does not lie in the middle of its gaps.
    const bool isCentred = begin == strips.cell - end || strips.fit != Strips::Fit::Spaced;
    if (!isSolid || !isCentred)
        return strips;
    return {end - begin, strips.margin + begin, strips.pitch() - (end - begin), strips.fit, strips.evidence};
}

} // namespace fliptween
