#include "authoring/slice/axis.h"

#include <bit>
#include <cmath>

namespace fliptween {
namespace {

constexpr int smallestPitch = 4;
/// How many ways to cut an axis get the costly autocorrelation, and how many of those are paired with
/// the other axis's.
constexpr std::size_t longList = 36;
constexpr std::size_t shortList = 14;

/// The distance between the lines that are sampled, so that wide strips cost no more than narrow ones.
int lineStep(const Strips &strips, const Profile &profile)
{
    return (strips.pitch() / profile.pixelSize() / 48 + 1) * profile.pixelSize();
}

void weighFit(Strips &strips, const Profile &profile)
{
    Evidence &evidence = strips.evidence;
    const int count = strips.count(profile);
    evidence[Clue::Divided] = count > 1;
    evidence[Clue::Spaced] = strips.fit == Strips::Fit::Spaced && count > 1;
    evidence[Clue::Padded] = strips.fit == Strips::Fit::Padded;
    evidence[Clue::Loose] = strips.fit == Strips::Fit::Loose;
    evidence[Clue::Short] = strips.fit == Strips::Fit::Short;
    evidence[Clue::Gaps] = count > 1 ? std::log1p(std::max(strips.margin, strips.spacing)) : 0;
    evidence[Clue::LostInk] = std::sqrt(strips.lostInk(profile) * 250);
    evidence[Clue::MultipleOfEight] = strips.cell % 8 == 0;
    evidence[Clue::Tiny] = std::max(0.0, std::log2(12.0 * std::sqrt(profile.pixelSize()) / strips.cell));
    evidence[Clue::PowerOfTwo] = std::has_single_bit(static_cast<unsigned>(strips.cell));
    int empty = 0;
    for (int strip = 0; strip < count; ++strip)
        empty += profile.ink(strips.start(strip), strips.start(strip + 1)) == 0 ? 1 : 0;
    evidence[Clue::BlankStrips] = std::sqrt(static_cast<double>(empty) / count);
}

/// Compares each cut with the lines within half a pitch of it.
void weighCuts(Strips &strips, const Profile &profile)
{
    const int cuts = strips.count(profile) - 1;
    double surprise = 0;
    for (int strip = 1; strip <= cuts; ++strip) {
        const int cut = strips.start(strip);
        const int end = std::min(cut + strips.pitch() / 2 + 1, profile.length());
        double lines = 1;
        double asClean = 1;
        const int step = lineStep(strips, profile);
        for (int line = cut - strips.pitch() / 2 / step * step; line < end; line += step) {
            if (line == cut)
                continue;
            ++lines;
            asClean += profile[line].unbroken() <= profile[cut].unbroken() ? 1 : 0;
        }
        surprise += std::log(lines / asClean);
    }
    strips.evidence[Clue::CutInk] = std::sqrt(strips.cutInk(profile));
    // More cuts say more, but not in proportion, as frames are alike.
    strips.evidence[Clue::Valleys] = surprise / std::pow(cuts, 0.75);
}

/// From 0 to 1: by how much more of its ink a cut changes colour than the lines on both sides of it.
double seamsOf(const Strips &strips, const Profile &profile)
{
    double excess = 0;
    double ink = 1;
    for (int strip = strips.count(profile); --strip > 0;) {
        const int cut = strips.start(strip);
        const int beside = std::min(2 * profile.pixelSize(), strips.cell - 1);
        excess += profile[cut].seam - std::max(profile[cut - beside].seam, profile[cut + beside].seam);
        ink += profile.ink(cut, cut + strips.cell) / strips.cell;
    }
    return std::clamp(excess / ink, 0.0, 1.0);
}

/// From 0 to 1: how plainly each strip holds several figures. The autocorrelation misses that where a
/// cycle is drawn twice, and the count of patches misses it where figures touch.
double divisibilityOf(const Strips &strips, const Profile &profile)
{
    double plainest = 0;
    for (const int parts : {2, 3, 5, 7}) {
        const Strips finer{strips.pitch() / parts, strips.margin};
        if (strips.pitch() % parts != 0 || finer.cell < 2 * smallestPitch)
            continue;
        const int count = finer.count(profile);
        double severed = 0;
        double cuts = 0;
        double lighter = 0;
        double heavier = 0;
        for (int strip = 1; strip < count; ++strip) {
            if (strip % parts == 0)
                continue;
            const int cut = finer.start(strip);
            const auto [least, most] =
                std::minmax({profile.ink(cut - finer.cell, cut), profile.ink(cut, cut + finer.cell)});
            severed += profile.severed(cut);
            ++cuts;
            lighter += least;
            heavier += most;
        }
        if (heavier == 0)
            continue;
        const double seams = (parts * seamsOf(finer, profile) - seamsOf(strips, profile)) / (parts - 1);
        const double cleanness = std::clamp(seams, 1 - 3 * severed / cuts, 1.0);
        plainest = std::max(plainest, cleanness * std::pow(lighter / heavier, 2));
    }
    return plainest;
}

/// The share of the variance of the edges that their place in a strip explains, beyond chance.
double periodicityOf(const Strips &strips, const Profile &profile)
{
    const int count = strips.count(profile);
    double all = 0;
    double squares = 0;
    double squaresOfSums = 0;
    double places = 0;
    for (int offset = 0; offset < strips.pitch(); offset += lineStep(strips, profile)) {
        double sum = 0;
        for (int strip = 0; strip < count; ++strip) {
            const int line = strips.start(strip) + offset;
            const double edges = line > 0 && line < profile.length() ? profile[line].edges : 0;
            sum += std::sqrt(edges);
            squares += edges;
        }
        all += sum;
        squaresOfSums += sum * sum / count;
        ++places;
    }
    const double within = (squares - squaresOfSums) / (places * (count - 1));
    const double overall = (squares - all * all / (places * count)) / (places * count - 1);
    // The blocks of a JPEG are periodic too, but faintly.
    const double faint = 0.002 * profile.allInk() / profile.length();
    return std::max(0.0, overall - within) / (overall + faint);
}

/// How far the colours of the even strips are from those of the odd ones, from 0 to 1.
double alternationOf(const Strips &strips, int count, const std::vector<Autocorrelation::Sample> &samples)
{
    const std::array<int, 2> stripsOfParity{(count + 1) / 2, count / 2};
    std::array<double, 64> excess = {};
    double all = 1e-9;
    for (const Autocorrelation::Sample &sample : samples) {
        const bool isOdd = std::max(0, sample.along - strips.margin) / strips.pitch() % 2 == 1;
        const int shade = qRed(sample.color) / 64 * 16 + qGreen(sample.color) / 64 * 4 + qBlue(sample.color) / 64;
        const double weight = 1.0 / stripsOfParity[isOdd ? 1 : 0];
        excess[static_cast<std::size_t>(shade)] += isOdd ? weight : -weight;
        all += weight;
    }
    double sum = 0;
    for (const double difference : excess)
        sum += std::abs(difference);
    return sum / all;
}

void keepBest(std::vector<Strips> &all, std::size_t count)
{
    std::ranges::stable_sort(all, std::greater(), [](const Strips &strips) { return strips.evidence.score(); });
    // Strips that divide the sheet evenly are few and often right, so they have a quota of their own.
    std::size_t even = 0;
    std::size_t uneven = 0;
    std::erase_if(all,
                  [&](const Strips &strips) { return ++(strips.fit == Strips::Fit::Even ? even : uneven) > count; });
}

} // namespace

SheetAxis::SheetAxis(const Pixels &pixels, const Silhouette &drawn, Qt::Orientation orientation, Profile profile)
    : m_profile(std::move(profile)),
      m_autocorrelation(pixels, drawn, orientation, m_profile.inkBegin(), m_profile.inkEnd())
{}

std::vector<Strips> SheetAxis::shortlist(const std::vector<int> &hintedCells, const Progress &progress)
{
    std::vector<Strips> all;
    const int pixelSize = m_profile.pixelSize();
    const int end = m_profile.isPlain() ? 0 : m_profile.length();
    for (int pitch = (smallestPitch + pixelSize - 1) / pixelSize * pixelSize; pitch < end; pitch += pixelSize) {
        progress.report(pitch, end);
        for (Strips &strips : stripsOfPitch(m_profile, pitch)) {
            weighProfile(strips);
            all.push_back(strips);
        }
    }
    keepBest(all, longList);
    for (Strips &strips : all)
        weighCorrelation(strips);
    keepBest(all, shortList);

    all.push_back(weighed({m_profile.length()}));
    for (const int cell : hintedCells) {
        for (const Strips &strips : stripsOfCell(m_profile, cell))
            all.push_back(weighed(strips));
    }
    return all;
}

Strips SheetAxis::weighed(Strips strips)
{
    strips.evidence = {};
    weighProfile(strips);
    weighCorrelation(strips);
    return strips;
}

void SheetAxis::weighProfile(Strips &strips) const
{
    weighFit(strips, m_profile);
    strips.evidence[Clue::Divisible] = divisibilityOf(strips, m_profile);
    if (strips.count(m_profile) > 1) {
        weighCuts(strips, m_profile);
        strips.evidence[Clue::Seams] = seamsOf(strips, m_profile);
        strips.evidence[Clue::Periodicity] = periodicityOf(strips, m_profile);
    }
    for (const int parts : {2, 3}) {
        if (const int part = strips.pitch() / parts;
            strips.pitch() % (parts * m_profile.pixelSize()) == 0 && part >= 2 * smallestPitch) {
            double &finer = strips.evidence[Clue::FinerPeriodicity];
            if (const Strips sub{part, strips.margin}; sub.count(m_profile) > 1)
                finer = std::max(finer, periodicityOf(sub, m_profile));
        }
    }
}

void SheetAxis::weighCorrelation(Strips &strips)
{
    const int count = strips.count(m_profile);
    if (count < 2)
        return;
    const int pitch = strips.pitch();
    // Square roots are compared, as a rise from 0 to 0.1 says as much as one from 0.5 to 1.
    const int pixelSize = m_profile.pixelSize();
    const auto edgesAt = [&](int distance) {
        return std::sqrt(m_autocorrelation.at(distance / pixelSize * pixelSize));
    };
    const double edges = edgesAt(pitch);

    double elsewhere = 0;
    for (const int distance : {pitch * 5 / 8, pitch * 4 / 5, pitch * 6 / 5})
        elsewhere += edgesAt(distance) / 3;
    double beside = 0;
    for (int step = pixelSize; step <= std::min(4 * pixelSize, pitch / 4); step += pixelSize)
        beside = std::max({beside, edgesAt(pitch - step), edgesAt(pitch + step)});
    double finer = 0;
    for (const int parts : {2, 3, 5, 7}) {
        if (const int part = pitch / parts; pitch % parts == 0 && part >= 2 * smallestPitch)
            finer = std::max(finer, edgesAt(part) - std::max(edgesAt(part * 3 / 4), edgesAt(part * 5 / 4)));
    }

    Evidence &evidence = strips.evidence;
    evidence[Clue::Alternation] = std::pow(alternationOf(strips, count, m_autocorrelation.inkSamples()), 2);
    evidence[Clue::Correlation] = edges - elsewhere;
    evidence[Clue::OnPeak] = std::max(0.0, edges - beside);
    evidence[Clue::OffPeak] = std::max(0.0, beside - edges);
    evidence[Clue::FinerCorrelation] = finer;
}

} // namespace fliptween
