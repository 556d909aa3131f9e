#include "authoring/export/web/css_art.h"

#include "authoring/export/pages.h"
#include "authoring/export/web/css_motion.h"
#include "authoring/files/png.h"
#include "authoring/files/text.h"
#include "authoring/render/pixels.h"
#include "runtime/model/names.h"

namespace fliptween::web {
namespace {

/// Clear pixels between frames, so that smoothing picks up nothing of a neighbour.
constexpr int frameGap = 2;
/// The largest picture that browsers show on every device.
constexpr int longestSide = 16384;
constexpr double mostPicturePixels = 64e6;

bool isTinted(const Lanes &lanes)
{
    return !lanes[Channel::Tint].isAlways(Color{});
}

std::string boxDeclarations(Vec2 size, Vec2 pivot)
{
    return "width: " + pixels(size.x) + "; height: " + pixels(size.y) + "; translate: " + pixels(-pivot.x) + ' '
           + pixels(-pivot.y) + ';';
}

} // namespace

CssArt::CssArt(std::span<const Play> plays) : m_scene(*plays.front().scene)
{
    for (const Play &play : plays) {
        for (const Lanes &lanes : play.nodes) {
            for (const Key &key : lanes[Channel::Frame].keys) {
                if (const FrameId id = std::get<FrameId>(key.value))
                    (isTinted(lanes) ? m_tinted : m_plain).places[id] = {};
            }
        }
    }
    layOut(m_plain);
    layOut(m_tinted);
}

void CssArt::layOut(Picture &picture) const
{
    double area = 0;
    for (const auto &[id, place] : picture.places) {
        const Vec2 size = m_scene.frame(id)->size;
        area += (size.x + frameGap) * (size.y + frameGap);
    }
    const double rowWidth = std::max(2048.0, std::sqrt(area));
    picture.size = {0, 0};
    QPoint next;
    for (const Sheet &sheet : m_scene.project().sheets) {
        for (const Frame &frame : sheet.frames) {
            const auto place = picture.places.find(frame.id);
            if (place == picture.places.end())
                continue;
            const PixelPair size = frame.fullSize();
            if (next.x() > 0 && next.x() + size.x > rowWidth)
                next = {0, picture.size.height() + frameGap};
            place->second = next;
            picture.size = picture.size.expandedTo({next.x() + size.x, next.y() + size.y});
            next.rx() += size.x + frameGap;
            if (std::max(picture.size.width(), picture.size.height()) > longestSide
                || static_cast<double>(picture.size.width()) * picture.size.height() > mostPicturePixels)
                fail(Text::tr("The frames do not fit in one picture that a browser shows: export fewer animations."));
        }
    }
}

QImage CssArt::paint(const Picture &picture, ImageStore &images, const Progress &progress) const
{
    QImage image = clearPage(picture.size);
    std::size_t done = 0;
    for (const auto &[id, place] : picture.places) {
        progress.report(done++, picture.places.size());
        const Sheet &sheet = m_scene.project().sheets[m_scene.frame(id)->sheet];
        stamp(image, frameImage(images.get(sheet).exact, m_scene.sourceFrame(id)), place, 0);
    }
    return image;
}

std::string CssArt::frameDeclarations(FrameId id, const Picture &picture, bool withBox) const
{
    const Frame &frame = m_scene.sourceFrame(id);
    const QPoint place = picture.places.at(id);
    const std::string position = pixels(-place.x()) + ' ' + pixels(-place.y()) + ';';
    return (withBox ? boxDeclarations(frame.fullSize().toVec2(), frame.pivotOrCentre()) + ' ' : "")
           + "background-position: " + position + (&picture == &m_tinted ? " mask-position: " + position : "");
}

std::vector<Keyframe> CssArt::frameKeyframes(const Lane &lane, const Picture &picture) const
{
    const std::vector<Key> &keys = lane.keys;
    const auto idAt = [&](std::size_t i) { return std::get<FrameId>(keys[i].value); };
    const auto boxAt = [&](std::size_t i) {
        const Frame &frame = m_scene.sourceFrame(idAt(i));
        return std::pair{frame.fullSize(), frame.pivotOrCentre()};
    };
    bool boxVaries = false;
    for (std::size_t i = 1; i < keys.size(); ++i)
        boxVaries = boxVaries || boxAt(i) != boxAt(0);
    const auto strideTo = [&](std::size_t i) { return picture.places.at(idAt(i)) - picture.places.at(idAt(i - 1)); };
    const auto lengthOf = [&](std::size_t i) { return keys[i + 1].time - keys[i].time; };

    std::vector<Keyframe> keyframes;
    for (std::size_t first = 0, past = 1; first < keys.size(); first = past++) {
        while (past + 1 < keys.size() && boxAt(past) == boxAt(first) && strideTo(past) == strideTo(first + 1)
               && std::abs(lengthOf(past) - lengthOf(first)) <= 2 * instant)
            ++past;
        const std::size_t count = past - first;
        keyframes.push_back({keys[first].time, frameDeclarations(idAt(first), picture, boxVaries),
                             count > 1            ? easeText(ease::Steps{static_cast<int>(count), ease::Jump::None})
                             : past < keys.size() ? "step-end"
                                                  : ""});
        if (count > 1)
            keyframes.push_back({keys[past].time, frameDeclarations(idAt(past - 1), picture, boxVaries)});
    }
    return keyframes;
}

std::string CssArt::rulesFor(const Play &play, std::size_t node, const std::string &selector, const std::string &name,
                             CssNames &names)
{
    const Lanes &lanes = play.nodes[node];
    const ArtBox box = artBoxOf(play, node);
    const bool isSprite = play.showsFrames(node);
    const std::string before = selector + "::before";
    CssAnimations animations(play);
    std::string art;
    if (isSprite) {
        Picture &picture = isTinted(lanes) ? m_tinted : m_plain;
        picture.selectors += (picture.selectors.empty() ? "" : ",\n") + before;
        art = frameDeclarations(std::get<FrameId>(lanes[Channel::Frame].first()), picture, true);
        if (lanes[Channel::Frame].varies())
            animations.add(names.take(name + "-frame"), frameKeyframes(lanes[Channel::Frame], picture));
    } else {
        const bool isRound = m_scene.project().nodes[node].shape->kind == ShapeKind::Ellipse;
        art = boxDeclarations(box.size, box.pivot) + (isRound ? " border-radius: 50%;" : "");
    }

    const Declare declareColor = [&](const KeyValue &tint) {
        return "background-color: " + colorText(isSprite ? std::get<Color>(tint) : play.fillOf(node, tint)) + ';';
    };
    if (!isSprite || isTinted(lanes))
        art += ' ' + declareColor(lanes[Channel::Tint].first());
    if (lanes[Channel::Tint].varies())
        animations.add(names.take(name + "-tint"), keyframesOf(lanes[Channel::Tint], declareColor));

    return selector + " { width: " + pixels(box.size.x) + "; height: " + pixels(box.size.y) + "; }\n" + before
           + " { left: " + box.share(&Vec2::x) + "; top: " + box.share(&Vec2::y) + "; " + art + " }\n"
           + animations.rulesFor(before);
}

std::string CssArt::pictureRules(ImageStore &images, const Progress &progress) const
{
    const auto opening = [](const Picture &picture, const QImage &image) {
        return picture.selectors + " {\n  background-repeat: no-repeat;\n  background-image: url("
               + pngAddress(pngBytes(image)) + ");\n";
    };
    std::string rules;
    if (!m_plain.places.empty())
        rules += opening(m_plain, paint(m_plain, images, progress.part(0, 2))) + "}\n";
    if (!m_tinted.places.empty()) {
        // The colours are multiplied while they are opaque, and the mask then brings back their alpha.
        QImage image = paint(m_tinted, images, progress.part(1, 2));
        const std::string mask = pngAddress(pngBytes(image));
        for (QRgb &pixel : pixelsOf(image))
            pixel = qAlpha(pixel) == 0 ? 0 : pixel | 0xff000000U;
        rules += opening(m_tinted, image) + "  background-blend-mode: multiply;\n  mask-repeat: no-repeat;\n"
                 + "  mask-image: url(" + mask + ");\n}\n";
    }
    return rules;
}

} // namespace fliptween::web
