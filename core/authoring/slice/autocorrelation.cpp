#include "authoring/slice/autocorrelation.h"

#include <random>

namespace fliptween {
namespace {

/// So many samples give a correlation to within about 0.02.
constexpr int sampleCount = 1024;

/// From 0 for the same to 1 for plainly different. The colour of a transparent pixel is ignored.
double contrastOf(QRgb a, QRgb b)
{
    const int distance = qAlpha(a) == 0 || qAlpha(b) == 0 ? qAlpha(a | b) : colorDistance(a, b);
    return std::min(distance, plainContrast) * (1.0 / plainContrast);
}

bool isEdge(const Autocorrelation::Sample &sample)
{
    return contrastOf(sample.color, sample.before) > 0.3;
}

} // namespace

Autocorrelation::Autocorrelation(const Pixels &pixels, const Silhouette &drawn, Qt::Orientation orientation, int begin,
                                 int end)
    : m_pixels(pixels), m_orientation(orientation), m_begin(begin), m_end(end)
{
    // One pixel from each equal share of the ink, at random within it so that no grid can alias with the samples.
    std::minstd_rand random;
    const std::int64_t share = drawn.area() / sampleCount + 1;
    const auto pickFrom = [&](std::int64_t first) { return first + static_cast<std::int64_t>(random()) % share; };
    std::int64_t passed = 0;
    std::int64_t next = pickFrom(0);
    for (int y = 0; y < drawn.height(); ++y) {
        for (const Silhouette::Run &run : drawn.row(y)) {
            passed += run.end - run.begin;
            for (; next < passed; next = pickFrom((next / share + 1) * share)) {
                const int x = run.end - static_cast<int>(passed - next);
                m_ink.push_back(orientation == Qt::Horizontal ? sampleAt(x, y) : sampleAt(y, x));
            }
        }
    }
    sampleEdges();
}

/// Walks from each sample of ink to the next edge, forwards and backwards in turn.
void Autocorrelation::sampleEdges()
{
    int step = 1;
    for (const Sample &start : m_ink) {
        step = -step;
        for (int along = start.along; along > 0 && along < m_end && std::abs(along - start.along) < 256;
             along += step) {
            if (const Sample edge = sampleAt(along, start.across); isEdge(edge)) {
                m_edges.push_back(edge);
                break;
            }
        }
    }
}

QRgb Autocorrelation::colorAt(int along, int across) const
{
    const auto [x, y] = m_orientation == Qt::Horizontal ? std::pair(along, across) : std::pair(across, along);
    return along >= 0 && x < m_pixels.width() && y < m_pixels.height() ? m_pixels.at(x, y) : 0;
}

Autocorrelation::Sample Autocorrelation::sampleAt(int along, int across) const
{
    return {along, across, colorAt(along, across), colorAt(along - 1, across)};
}

double Autocorrelation::at(int distance)
{
    const auto [known, isNew] = m_known.try_emplace(distance);
    if (!isNew)
        return known->second;
    double sum = 0;
    // Keeps a few chance matches at the far end from counting as a correlation.
    double count = 1 + static_cast<double>(m_edges.size()) / 8;
    for (const Sample &edge : m_edges) {
        for (const int along : {edge.along - distance, edge.along + distance}) {
            if (along < m_begin || along > m_end)
                continue;
            ++count;
            if (const Sample other = sampleAt(along, edge.across); isEdge(other))
                sum += 1 - 0.45 * (contrastOf(edge.color, other.color) + contrastOf(edge.before, other.before));
        }
    }
    return known->second = sum / count;
}

} // namespace fliptween
