#include "authoring/edit/sprites/rescale.h"

#include "authoring/edit/sprites/marks.h"
#include "authoring/render/images.h"
#include "authoring/slice/cut.h"
#include "authoring/slice/grid.h"
#include "runtime/model/limits.h"

namespace fliptween::edit {
namespace {

/// In any channel. It allows for smoothing, and for touching up.
constexpr int likeColor = 48;

/// The share of the drawn pixels of `before` that `after` has too, `factor` times as far from its corner.
double likeness(const QImage &before, const QImage &after, double factor)
{
    const int stride = std::max(before.width(), before.height()) / 512 + 1;
    int drawn = 0;
    int alike = 0;
    for (int y = 0; y < before.height(); y += stride) {
        for (int x = 0; x < before.width(); x += stride) {
            const QRgb pixel = before.pixel(x, y);
            const QPoint there(static_cast<int>((x + 0.5) * factor), static_cast<int>((y + 0.5) * factor));
            if (qAlpha(pixel) < 128)
                continue;
            ++drawn;
            alike += after.valid(there) && colorDistance(pixel, after.pixel(there)) <= likeColor ? 1 : 0;
        }
    }
    return static_cast<double>(alike) / std::max(1, drawn);
}

/// The grid of a region that has gone from the size `before` to `after`. Nothing if it would fall between pixels.
std::optional<Grid> scaledGrid(Grid grid, QSize before, QSize after, double factor)
{
    // An axis with uneven cells keeps their number, and the other keeps the proportion of its cell.
    const PixelPair count = gridCount(grid, before);
    grid.count.reset();
    const PixelPair whole = gridCount(grid, before);
    const PixelPair uneven{count.x == whole.x ? 0 : count.x, count.y == whole.y ? 0 : count.y};
    for (const auto axis : {&PixelPair::x, &PixelPair::y}) {
        for (PixelPair *part : {&grid.cell, &grid.margin, &grid.spacing}) {
            const double exact = part->*axis * factor;
            part->*axis = qRound(exact);
            if (std::abs(part->*axis - exact) > 1e-6 && (part != &grid.cell || uneven.*axis == 0))
                return std::nullopt;
        }
    }
    return uneven == PixelPair{} ? grid : gridWithCount(grid, after, uneven);
}

} // namespace

std::optional<double> scaleBetween(const QImage &before, const QImage &after)
{
    if (before.isNull() || before.size() == after.size()
        || qint64(before.width()) * after.height() != qint64(before.height()) * after.width())
        return std::nullopt;
    // A canvas that has only grown keeps its shape too.
    const double factor = static_cast<double>(after.width()) / before.width();
    return likeness(before, after, factor) > std::max(0.5, likeness(before, after, 1)) ? std::optional(factor)
                                                                                       : std::nullopt;
}

bool rescaleSheet(Sheet &sheet, QSize before, double factor)
{
    const auto pair = [factor](PixelPair p) { return PixelPair{qRound(p.x * factor), qRound(p.y * factor)}; };
    const auto rect = [pair](PixelRect r) {
        const PixelPair from = pair({r.x, r.y});
        const PixelPair to = pair({r.x + r.width, r.y + r.height});
        return PixelRect{from.x, from.y, std::max(1, to.x - from.x), std::max(1, to.y - from.y)};
    };
    std::vector<Cut> cuts = sheet.slice;
    for (Cut &cut : cuts) {
        if (auto *grid = std::get_if<Grid>(&cut.method)) {
            const PixelRect region = regionOf(cut, before);
            const std::optional<Grid> scaled =
                scaledGrid(*grid, toQRect(region).size(), toQRect(rect(region)).size(), factor);
            if (!scaled)
                return false;
            *grid = *scaled;
        } else {
            int &join = std::get<Islands>(cut.method).join;
            join = std::min(limits::islandJoin, qRound(join * factor));
        }
        cut.region = cut.region ? std::optional(rect(*cut.region)) : std::nullopt;
        std::ranges::transform(cut.omit, cut.omit.begin(), pair);
    }
    sheet.slice = std::move(cuts);
    for (Frame &frame : sheet.frames.edit()) {
        for (const Mark &mark : marksOf(frame)) {
            const MarkPlace place = placeOf(frame, mark).value_or(MarkPlace{});
            placeMark(frame, mark, {place.position * factor, place.size * factor, place.angle});
        }
        frame.rect = rect(frame.rect);
        frame.size = frame.size ? std::optional(pair(*frame.size)) : std::nullopt;
        frame.offset = pair(frame.offset);
    }
    return true;
}

} // namespace fliptween::edit
