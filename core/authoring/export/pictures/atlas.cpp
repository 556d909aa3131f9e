#include "authoring/export/pages.h"
#include "authoring/export/pictures/atlas_files.h"
#include "authoring/export/pictures/formats.h"
#include "authoring/files/text.h"
#include "authoring/render/pixels.h"
#include "runtime/compiled/clip_timing.h"
#include "runtime/model/limits.h"

#include <QCryptographicHash>

#include <map>
#include <set>

namespace fliptween {
namespace {

/// The part of a sprite frame that goes on a page.
struct Piece {
    const Sheet *sheet;
    const Frame *frame;
    /// In the upright, untrimmed frame.
    QRect area;
};

/// Upright, with nothing under its clear pixels.
QImage piecePixels(ExportJob &job, const Piece &piece)
{
    Frame cropped = *piece.frame;
    cropped.offset = {cropped.offset.x - piece.area.x(), cropped.offset.y - piece.area.y()};
    cropped.size = {piece.area.width(), piece.area.height()};
    QImage image = frameImage(job.images.get(*piece.sheet).exact, cropped);
    std::ranges::replace_if(pixelsOf(image), [](QRgb pixel) { return qAlpha(pixel) == 0; }, 0);
    return image;
}

Piece pieceOf(ExportJob &job, const Sheet &sheet, const Frame &frame)
{
    const QRect whole(0, 0, frame.fullSize().x, frame.fullSize().y);
    if (!job.options.atlas.trim)
        return {&sheet, &frame, whole};
    const QRect stored(frame.offset.x, frame.offset.y, frame.uprightSize().x, frame.uprightSize().y);
    const QRect visible = visibleBounds(piecePixels(job, {&sheet, &frame, stored})).translated(stored.topLeft());
    // Smoothing spreads an edge into the pixel beside it. Neither engine takes a frame of no size.
    const int rim = job.project.stage.pixelArt ? 0 : 1;
    return {&sheet, &frame, visible.isNull() ? QRect(0, 0, 1, 1) : visible.adjusted(-rim, -rim, rim, rim) & whole};
}

QByteArray digestOf(const QImage &image)
{
    return QCryptographicHash::hash({image.constBits(), image.sizeInBytes()}, QCryptographicHash::Blake2b_256)
           + QByteArray::number(image.width());
}

/// As it lies on its page, but for its place there.
Frame enlargedFrame(const Piece &piece, int scale)
{
    const Frame &source = *piece.frame;
    Frame frame = source;
    frame.rect = {0, 0, piece.area.width() * scale, piece.area.height() * scale};
    frame.rotated = Rotation::None;
    frame.size = {source.fullSize().x * scale, source.fullSize().y * scale};
    frame.offset = {piece.area.x() * scale, piece.area.y() * scale};
    frame.pivot = source.pivotOrCentre() * scale;
    for (NamedPoint &point : frame.points)
        point.position = point.position * scale;
    for (NamedBox &box : frame.boxes)
        box = {box.name, box.position * scale, box.size * scale};
    return frame;
}

/// Every clip runs forwards here, as PixiJS knows no other direction.
void addClip(Atlas &atlas, const ExportJob &job, Clip clip, const std::map<FrameId, Atlas::Entry> &sprites)
{
    // The passes of a ping-pong differ, so each is written out if they come to an end.
    const bool turns = clip.direction == Direction::PingPong || clip.direction == Direction::PingPongReverse;
    const int repeat = turns ? std::min(clip.repeat, 1) : std::exchange(clip.repeat, 0);
    const ClipTiming timing(clip, {});
    const auto showings = timing.showings(timing.length(), limits::frames);
    if (!showings)
        refuse(job, Text::tr("the clip \"%2\" shows more than %1 frames").arg(limits::frames).arg(qString(clip.name)));

    atlas.tags.push_back({clip.name, atlas.entries.size(), 0, repeat});
    for (const ClipTiming::Showing &showing : *showings) {
        const ClipFrame &step = clip.frames[showing.entry];
        const Atlas::Entry &sprite = sprites.at(step.frame);
        atlas.addStep({sprite.page, sprite.frame, step.duration, sprite.frame.name, step.events});
    }
}

/// Each frame under its own name, unless that is a step's or would upset an engine's table of frames.
void addNamedFrames(Atlas &atlas, ExportJob &job, const std::map<FrameId, Atlas::Entry> &sprites)
{
    std::set<std::string> reserved{"__BASE", "__proto__", "hasOwnProperty"};
    for (const Atlas::Entry &step : atlas.entries)
        reserved.insert(step.frame.name);
    std::set<std::string> taken = reserved;
    for (const auto &[id, sprite] : sprites)
        taken.insert(sprite.frame.name);

    QStringList renamed;
    for (const Sheet &sheet : job.project.sheets) {
        for (const Frame &frame : sheet.frames) {
            std::string &name = atlas.entries.emplace_back(sprites.at(frame.id)).frame.name;
            if (!reserved.contains(name))
                continue;
            while (!taken.insert(name).second)
                name += '_';
            renamed << qString(name);
        }
    }
    if (!renamed.isEmpty()) {
        job.warnings << Text::tr("Frames whose names the atlas needs for itself got an underscore, as in \"%1\".")
                            .arg(renamed.front());
    }
}

void warnOfMotion(ExportJob &job)
{
    for (const Animation &animation : job.project.animations) {
        const auto isPlainClip = [&](const Track &track) { return job.project.clipOf(track) && track.speed == 1; };
        if (!animation.events.empty() || !std::ranges::all_of(animation.tracks, isPlainClip)) {
            job.warnings << Text::tr("An atlas holds frames and clips, without the curves and events of animations. "
                                     "A rendered sheet has those too.");
            return;
        }
    }
}

} // namespace

void writeAtlas(ExportJob &job)
{
    const AtlasOptions &options = job.options.atlas;
    const int scale = job.options.scale;
    const QPoint extrusion(options.extrusion, options.extrusion);
    const std::size_t count = countFrames(job);
    const Progress measuring = job.progress.part(0, 2);

    std::vector<Piece> pieces;
    std::vector<QSize> sizes;
    std::map<QByteArray, std::size_t> known;
    // Until the packing is known, an entry's page is its piece.
    std::map<FrameId, Atlas::Entry> sprites;
    for (const Sheet &sheet : job.project.sheets) {
        for (const Frame &frame : sheet.frames) {
            measuring.report(sprites.size(), count);
            const Piece piece = pieceOf(job, sheet, frame);
            checkFitsPage(job, '"' + qString(frame.name) + '"', QSizeF(piece.area.size()) * scale);
            const std::size_t index =
                options.mergeDuplicates ? known.emplace(digestOf(piecePixels(job, piece)), pieces.size()).first->second
                                        : pieces.size();
            if (index == pieces.size()) {
                pieces.push_back(piece);
                sizes.push_back(piece.area.size() * scale + QSize(2, 2) * options.extrusion);
            }
            sprites.emplace(frame.id, Atlas::Entry{index, enlargedFrame(piece, scale)});
        }
    }

    Packing packing = pack(sizes, options.padding, options.maxSize);
    for (Packing::Spot &spot : packing.spots)
        spot.position += extrusion;
    for (auto &[id, sprite] : sprites) {
        const Packing::Spot spot = packing.spots[sprite.page];
        sprite.page = spot.page;
        sprite.frame.rect.x = spot.position.x();
        sprite.frame.rect.y = spot.position.y();
    }
    Atlas atlas{packing.pages, {}, {}};
    for (const Clip &clip : job.project.clips)
        addClip(atlas, job, clip, sprites);
    addNamedFrames(atlas, job, sprites);
    warnOfMotion(job);

    const auto filter = job.project.stage.pixelArt ? Qt::FastTransformation : Qt::SmoothTransformation;
    const auto enlarged = [&](std::size_t i) {
        return piecePixels(job, pieces[i])
            .scaled(pieces[i].area.size() * scale, Qt::IgnoreAspectRatio, filter)
            .convertToFormat(QImage::Format_ARGB32);
    };
    writeAtlasFiles(job, atlas, job.progress.part(1, 2), [&](std::size_t page, const Progress &drawing) {
        return drawPage(packing, page, options.extrusion, drawing, enlarged);
    });
}

} // namespace fliptween
