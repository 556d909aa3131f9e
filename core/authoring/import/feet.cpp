#include "authoring/import/feet.h"

#include <map>

namespace fliptween {
namespace {

/// What the frames of one size show of where the character stands.
struct Stance {
    PixelPair size;
    /// Below the lowest visible pixel: of each frame, and of each file.
    std::set<int> frameSoles = {};
    std::map<std::size_t, int> fileSoles = {};
    /// The middle of the lowest quarter of the first figure.
    std::optional<double> legs = {};
    /// The mean x of that figure's pixels.
    double body = 0;
    std::vector<Frame *> frames = {};

    /// The median, as one file may be a jump, or a blow that reaches below the ground.
    int ground() const
    {
        std::vector<int> soles;
        soles.reserve(fileSoles.size());
        for (const auto &[file, sole] : fileSoles)
            soles.push_back(sole);
        std::ranges::sort(soles);
        return soles.empty() ? size.y : soles[soles.size() / 2];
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
    const int sole = figure.bottom() + 1;
    stance.frameSoles.insert(sole);
    stance.fileSoles[file] = std::max(stance.fileSoles[file], sole);
    if (!stance.legs) {
        stance.legs = QRectF(inkBounds(picture, figure.bottom() - figure.height() / 4)).center().x();
        stance.body = meanInkX(picture, figure);
    }
}

/// Wider cells mostly grow evenly to both sides, and taller ones upwards. The figure decides only
/// where it plainly stands elsewhere, as before a long blow to one side: legs alone may be in mid-stride.
PixelPair feetBeside(const Stance &stance, const Stance &model)
{
    PixelPair feet{stance.size.x / 2, stance.size.y - (model.size.y - model.ground())};
    if (!stance.frameSoles.contains(feet.y))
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
    const auto model = std::ranges::max_element(stances, {}, [](const auto &s) { return s.second.fileSoles.size(); });
    for (auto &[size, stance] : stances) {
        // Sizes within one file, as in an atlas, are often different things.
        const bool isOwnModel = std::ranges::any_of(
            stance.fileSoles, [&](const auto &file) { return model->second.fileSoles.contains(file.first); });
        const PixelPair feet = isOwnModel || stance.fileSoles.empty() ? PixelPair{stance.size.x / 2, stance.ground()}
                                                                      : feetBeside(stance, model->second);
        for (Frame *frame : stance.frames)
            frame->pivot = feet.toVec2();
    }
}

} // namespace fliptween
