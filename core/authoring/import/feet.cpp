#include "authoring/import/feet.h"

#include <map>

namespace fliptween {
namespace {

/// What the frames of one size show of where the character stands.
struct Stance {
    PixelPair size;
    /// The y just below the lowest visible pixel: of each frame, and of each file.
    std::set<int> frameBottoms = {};
    std::map<std::size_t, int> fileBottoms = {};
    /// The middle of the lowest quarter of the first figure.
    std::optional<double> legs = {};
    /// The mean x of that figure's pixels.
    double body = 0;
    std::vector<Frame *> frames = {};

    /// The median of the files' bottoms, as one file may be a jump, or an attack that reaches below the ground.
    int ground() const
    {
        std::vector<int> bottoms;
        bottoms.reserve(fileBottoms.size());
        for (const auto &[file, bottom] : fileBottoms)
            bottoms.push_back(bottom);
        std::ranges::sort(bottoms);
        return bottoms.empty() ? size.y : bottoms[bottoms.size() / 2];
    }
};

/// Of the visible pixels in the rows from `top` on.
QRect inkBounds(const QImage &picture, int top = 0)
{
    QRect bounds;
    for (int y = top; y < picture.height(); ++y) {
        const auto *row = reinterpret_cast<const QRgb *>(picture.constScanLine(y));
        int left = 0;
        int right = picture.width();
        while (left < right && qAlpha(row[left]) == 0)
            ++left;
        while (left < right && qAlpha(row[right - 1]) == 0)
            --right;
        bounds |= left < right ? QRect(left, y, right - left, 1) : QRect();
    }
    return bounds;
}

double meanInkX(const QImage &picture, QRect figure)
{
    double sum = 0;
    double count = 0;
    for (int y = figure.top(); y <= figure.bottom(); ++y) {
        for (int x = figure.left(); x <= figure.right(); ++x) {
            const int alpha = qAlpha(picture.pixel(x, y));
            sum += alpha * (x + 0.5);
            count += alpha;
        }
    }
    return sum / count;
}

void measure(Stance &stance, std::size_t file, const QImage &picture)
{
    const QRect figure = inkBounds(picture);
    if (figure.isEmpty())
        return;
    const int bottom = figure.bottom() + 1;
    stance.frameBottoms.insert(bottom);
    stance.fileBottoms[file] = std::max(stance.fileBottoms[file], bottom);
    if (!stance.legs) {
        stance.legs = QRectF(inkBounds(picture, figure.bottom() - figure.height() / 4)).center().x();
        stance.body = meanInkX(picture, figure);
    }
}

/// The pivot for frames of another size than the character's usual one, `model`. Artists mostly widen a
/// cell evenly to both sides, and heighten it upwards. The pixels overrule that only if both the legs and
/// the body are elsewhere, as in a cell with room for a sword on one side: legs alone may be in mid-stride.
PixelPair feetBeside(const Stance &stance, const Stance &model)
{
    PixelPair feet{stance.size.x / 2, stance.size.y - (model.size.y - model.ground())};
    if (!stance.frameBottoms.contains(feet.y))
        feet.y = stance.ground();
    if (stance.legs && model.legs) {
        const int byLegs = qRound(*stance.legs - *model.legs) + model.size.x / 2;
        const int byBody = qRound(stance.body - model.body) + model.size.x / 2;
        const int slack = std::max(2, model.size.x / 10);
        if (std::min(byLegs, byBody) > feet.x + slack || std::max(byLegs, byBody) < feet.x - slack)
            feet.x = byLegs;
    }
    return feet;
}

} // namespace

void placeFeet(Project &project, ImageStore &images, const std::vector<std::set<FrameId>> &framesByFile)
{
    std::map<FrameId, std::size_t> files;
    for (std::size_t file = 0; file < framesByFile.size(); ++file) {
        for (const FrameId frame : framesByFile[file])
            files[frame] = file;
    }
    std::map<std::pair<int, int>, Stance> stances;
    for (Sheet &sheet : project.sheets) {
        const QImage image = images.get(sheet).exact;
        for (Frame &frame : sheet.frames.edit()) {
            if (!files.contains(frame.id))
                continue;
            const PixelPair size = frame.fullSize();
            Stance &stance = stances.try_emplace({size.x, size.y}, Stance{size}).first->second;
            stance.frames.push_back(&frame);
            measure(stance, files[frame.id], frameImage(image, frame));
        }
    }

    // The size that most files have, and of those the narrowest, in which a figure is best centred.
    const auto model = std::ranges::max_element(stances, {}, [](const auto &s) { return s.second.fileBottoms.size(); });
    for (auto &[size, stance] : stances) {
        // Sizes within one file, as in an atlas, are often different things.
        const bool isOwnModel = std::ranges::any_of(
            stance.fileBottoms, [&](const auto &file) { return model->second.fileBottoms.contains(file.first); });
        const PixelPair feet = isOwnModel || stance.fileBottoms.empty() ? PixelPair{stance.size.x / 2, stance.ground()}
                                                                        : feetBeside(stance, model->second);
        for (Frame *frame : stance.frames)
            frame->pivot = feet.toVec2();
    }
}

} // namespace fliptween
