#include "authoring/import/skin_art.h"

#include "authoring/edit/names.h"
#include "authoring/edit/sprites/skins.h"
#include "authoring/files/text.h"
#include "authoring/import/add_art.h"

#include <map>

namespace fliptween {

namespace {

/// How two pictures of one size differ, in pixels.
struct Likeness {
    qint64 onlyOld = 0;
    qint64 onlyNew = 0;
    qint64 shared = 0;
    qint64 recoloured = 0;

    void add(const QImage &old, const QImage &fresh)
    {
        const int stride = std::max(old.width(), old.height()) / 256 + 1;
        for (int y = 0; y < old.height(); y += stride) {
            for (int x = 0; x < old.width(); x += stride) {
                const QRgb was = old.pixel(x, y);
                const QRgb now = fresh.pixel(x, y);
                if (qAlpha(was) > 0 && qAlpha(now) > 0) {
                    ++shared;
                    recoloured += was != now ? 1 : 0;
                } else {
                    onlyOld += qAlpha(was) > 0 ? 1 : 0;
                    onlyNew += qAlpha(now) > 0 ? 1 : 0;
                }
            }
        }
    }
    double overlap() const
    {
        return static_cast<double>(shared) / static_cast<double>(std::max<qint64>(1, shared + onlyOld + onlyNew));
    }
    bool differs() const { return recoloured + onlyOld + onlyNew > 0; }
    /// An outfit adds to a figure or takes from it. Another motion moves its limbs, and so does both.
    bool isSameFigure() const { return overlap() >= 0.5 && 40 * std::min(onlyOld, onlyNew) <= shared; }
};

struct SheetMatch {
    const Sheet *original = nullptr;
    /// Whether the new sheet is a picture that takes the original's frames. Otherwise it has frames of its own.
    bool takesFrames = false;
    /// For those: each of the original's frames, with the index of the new sheet's.
    std::vector<std::pair<const Frame *, std::size_t>> pairs = {};
    Likeness likeness = {};
};

std::optional<SheetMatch> matchSheet(const Sheet &original, const QImage &old, const Sheet &sheet, const QImage &fresh)
{
    SheetMatch match{&original, sheet.hasOwnFrames()};
    if (match.takesFrames) {
        if (old.size() != fresh.size() || original.frames.empty())
            return std::nullopt;
        match.likeness.add(old, fresh);
        return match;
    }
    const bool goesByName = sheet.isOfParts() && original.isOfParts();
    if (!goesByName && sheet.frames.size() != original.frames.size())
        return std::nullopt;
    for (std::size_t i = 0; i < sheet.frames.size(); ++i) {
        const auto twin = goesByName ? std::ranges::find(original.frames, nameInSource(sheet.frames[i]), nameInSource)
                                     : original.frames.begin() + static_cast<std::ptrdiff_t>(i);
        if (twin == original.frames.end() || twin->fullSize() != sheet.frames[i].fullSize())
            continue;
        match.pairs.emplace_back(&*twin, i);
        // A few frames tell as much as all, and a large canvas is slow to unpack.
        if (match.pairs.size() <= 16 || !match.likeness.differs())
            match.likeness.add(frameImage(old, *twin), frameImage(fresh, sheet.frames[i]));
    }
    const std::size_t needed = goesByName ? (sheet.frames.size() + 1) / 2 : sheet.frames.size();
    return match.pairs.size() >= needed ? std::optional(match) : std::nullopt;
}

void takeMarks(Frame &standIn, const Frame &original)
{
    standIn.pivot = original.pivot;
    standIn.points = standIn.points.empty() ? original.points : standIn.points;
    standIn.boxes = standIn.boxes.empty() ? original.boxes : standIn.boxes;
}

void takeLayout(SkinArt &skin, Sheet &sheet, const SheetMatch &match)
{
    if (match.takesFrames) {
        sheet.slice = match.original->slice;
        sheet.frames = match.original->frames;
        edit::UniqueNames names;
        for (Frame &frame : sheet.frames.edit()) {
            const FrameId from = std::exchange(frame.id, skin.art.project.newId<Frame>());
            frame.name = names.claimNumbered(sheet.name, 0);
            frame.origin.reset();
            skin.swaps.push_back({from, frame.id});
        }
        return;
    }
    std::vector<bool> isUsed(sheet.frames.size());
    for (const auto &[original, index] : match.pairs) {
        Frame &frame = sheet.frames.edit()[index];
        takeMarks(frame, *original);
        skin.swaps.push_back({original->id, frame.id});
        isUsed[index] = true;
    }
    std::vector<std::string> unused;
    for (std::size_t i = 0; i < sheet.frames.size(); ++i) {
        if (!isUsed[i])
            unused.push_back(sheet.frames[i].name);
        if (sheet.isOfParts())
            sheet.frames.edit()[i].name = sheet.name + ' ' + sheet.frames[i].name;
    }
    edit::addLoss(skin.art.warnings,
                  Text::tr("The skin does not show these, as no part has their name and canvas: %1."), unused);
}

} // namespace

std::optional<SkinArt> asSkin(const Project &project, const ImageStore &images, ImportedArt imported)
{
    SkinArt skin{std::move(imported), {}, {}};
    std::set<SheetId> taken;
    for (Sheet &sheet : skin.art.project.sheets) {
        std::optional<SheetMatch> best;
        for (const Sheet &original : project.sheets) {
            const QImage old = images.get(original).exact;
            if (old.isNull() || taken.contains(original.id) || edit::onlyStandsIn(project, original))
                continue;
            const auto match = matchSheet(original, old, sheet, skin.art.images.get(sheet).exact);
            if (match && (!best || match->likeness.overlap() > best->likeness.overlap()))
                best = match;
        }
        if (!best)
            return std::nullopt;
        taken.insert(best->original->id);
        skin.original = skin.original.empty() ? best->original->name : skin.original;
        skin.isLikely =
            skin.isLikely && best->likeness.differs() && (sheet.isOfParts() || best->likeness.isSameFigure());
        takeLayout(skin, sheet, *best);
    }
    skin.art.project.clips.clear();
    return skin;
}

void pairNewLayers(Project &project, const std::vector<FrameId> &added)
{
    const auto isNew = [&](const Frame &frame) { return std::ranges::find(added, frame.id) != added.end(); };
    for (Skin &skin : project.skins) {
        const auto isIn = [&](const Frame &frame, FrameId Skin::Swap::*side) {
            return std::ranges::find(skin.frames, frame.id, side) != skin.frames.end();
        };
        const auto isLayered = [&](const Sheet &sheet, FrameId Skin::Swap::*side) {
            return sheet.isOfParts()
                   && std::ranges::any_of(sheet.frames, [&](const Frame &frame) { return isIn(frame, side); });
        };
        std::map<std::string, Frame> unswapped;
        for (const Sheet &sheet : project.sheets) {
            for (std::size_t i = 0, count = isLayered(sheet, &Skin::Swap::from) ? sheet.frames.size() : 0; i < count;
                 ++i) {
                if (!isIn(sheet.frames[i], &Skin::Swap::from))
                    unswapped.emplace(nameInSource(sheet.frames[i]), sheet.frames[i]);
            }
        }
        for (Sheet &sheet : project.sheets) {
            for (std::size_t i = 0, count = isLayered(sheet, &Skin::Swap::to) ? sheet.frames.size() : 0; i < count;
                 ++i) {
                const Frame standIn = sheet.frames[i];
                const auto twin = unswapped.find(nameInSource(standIn));
                if (twin == unswapped.end() || twin->second.id == standIn.id || isIn(standIn, &Skin::Swap::to)
                    || twin->second.fullSize() != standIn.fullSize() || !(isNew(standIn) || isNew(twin->second)))
                    continue;
                takeMarks(sheet.frames.edit()[i], twin->second);
                skin.frames.edit().push_back({twin->second.id, standIn.id});
                unswapped.erase(twin);
            }
        }
    }
}

SkinId addSkin(Project &project, SkinArt skin)
{
    // `fox-winter` for `fox` is the skin `winter`.
    std::string name = skin.art.name;
    if (const std::size_t stem = skin.original.size();
        name.starts_with(skin.original) && name.size() > stem + 1
        && std::string_view(" _-.").find(name[stem]) != std::string_view::npos)
        name.erase(0, stem + 1);

    const std::uint32_t shift = mergeArt(project, std::move(skin.art.project));
    for (Skin::Swap &swap : skin.swaps)
        swap.to.number += shift;
    return project.skins
        .emplace_back(Skin{project.newId<Skin>(), edit::freeNameIn(project.skins, name), std::move(skin.swaps)})
        .id;
}

} // namespace fliptween
