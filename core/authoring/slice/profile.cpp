#include "authoring/slice/profile.h"

#include <numeric>

namespace fliptween {
namespace {

/// Sums of alpha. 32,768 pixels stay far within 32 bits.
struct LineSums {
    int ink = 0;
    int joined = 0;
    int seam = 0;

    void add(QRgb pixel, QRgb before)
    {
        ink += qAlpha(pixel);
        const int both = std::min(qAlpha(pixel), qAlpha(before));
        joined += both;
        if (pixel != before)
            seam += both * std::min(colorDistance(pixel, before), plainContrast) / plainContrast;
    }
};

std::vector<Profile::Line> linesOf(const std::vector<LineSums> &sums)
{
    std::vector<Profile::Line> lines;
    lines.reserve(sums.size());
    int inkBefore = 0;
    for (const LineSums &sum : sums) {
        const int outlines = sum.ink + inkBefore - 2 * sum.joined;
        lines.push_back({sum.ink / 255.0, sum.joined / 255.0, sum.seam / 255.0, (sum.seam + outlines) / 255.0});
        inkBefore = sum.ink;
    }
    return lines;
}

} // namespace

std::array<Profile, 2> Profile::measure(const Pixels &pixels, const Silhouette &drawn, const Progress &progress)
{
    std::vector<LineSums> columns(static_cast<std::size_t>(pixels.width()));
    std::vector<LineSums> rows;
    for (int y = 0; y < pixels.height(); ++y) {
        progress.report(y, pixels.height());
        const QRgb *row = pixels.row(y);
        LineSums sums;
        for (const Silhouette::Run &run : drawn.row(y)) {
            QRgb left = 0;
            for (int x = run.begin; x < run.end; ++x) {
                columns[static_cast<std::size_t>(x)].add(row[x], left);
                sums.add(row[x], y > 0 ? pixels.at(x, y - 1) : 0);
                left = row[x];
            }
        }
        rows.push_back(sums);
    }
    std::array both{Profile(linesOf(columns)), Profile(linesOf(rows))};
    const int pixelSize = std::gcd(both[0].m_pixelSize, both[1].m_pixelSize);
    // A block of more than 8 pixels is a plain tile, not an enlarged pixel.
    both[0].m_pixelSize = both[1].m_pixelSize = pixelSize <= 8 ? pixelSize : 1;
    return both;
}

Profile::Profile(std::vector<Line> lines) : m_lines(std::move(lines)), m_inkBefore(1)
{
    double squares = 0;
    double products = 0;
    for (const Line &line : m_lines) {
        m_inkBefore.push_back(m_inkBefore.back() + line.ink);
        squares += line.ink * line.ink;
        products += line.ink * line.unbroken();
    }
    m_pixelSize = length();
    for (int line = 0; line < length(); ++line)
        m_pixelSize = (*this)[line].edges > 0 ? std::gcd(m_pixelSize, line) : m_pixelSize;
    m_typicalUnbroken = std::max(1.0, products / allInk());
    const double faint = std::min(0.25, squares / allInk() / 200);
    while ((*this)[m_inkBegin].ink <= faint)
        ++m_inkBegin;
    m_inkEnd = length();
    while ((*this)[m_inkEnd - 1].ink <= faint)
        --m_inkEnd;
}

bool Profile::isPlain() const
{
    return std::all_of(m_lines.begin() + 1, m_lines.end(), [](const Line &line) { return line.edges == 0; });
}

} // namespace fliptween
