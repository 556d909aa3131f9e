#pragma once

#include "authoring/files/made_image.h"
#include "runtime/model/project.h"

#include <QPainter>

#include <array>
#include <random>
#include <utility>

namespace fliptween::bench {

namespace usual {

/// `Hanging` and `Swinging` parts turn about their tops, and `Upright` ones about their bottoms. A `Limb` hangs, and
/// reaches for the node that is named after it. A `Flipbook` plays a clip.
enum class Role { Empty, Upright, Centred, Flipbook, Hanging, Swinging, Limb };

struct BodyPart {
    const char *name = "";
    const char *parent = "";
    Role role = Role::Empty;
    /// Pixels from the parent's pivot.
    Vec2 at = {};
    QSize size = {};
};

/// Parents first, and from back to front.
inline constexpr auto body = [] {
    using enum Role;
    return std::to_array<BodyPart>({
        {"root", "", Empty},
        {"shadow", "root", Centred, {0, 0}, {150, 24}},
        {"left shin target", "root", Empty, {-26, -18}},
        {"right shin target", "root", Empty, {26, -18}},
        {"left forearm target", "root", Empty, {-72, -160}},
        {"right forearm target", "root", Empty, {72, -160}},
        {"hips", "root", Centred, {0, -140}, {76, 44}},
        {"tail 1", "hips", Swinging, {-30, 0}, {18, 44}},
        {"tail 2", "tail 1", Swinging, {0, 36}, {16, 40}},
        {"tail 3", "tail 2", Swinging, {0, 32}, {14, 36}},
        {"left thigh", "hips", Hanging, {-22, 6}, {34, 74}},
        {"left shin", "left thigh", Limb, {0, 64}, {28, 72}},
        {"left foot", "left shin", Centred, {0, 64}, {48, 24}},
        {"left knee pad", "left shin", Centred, {0, 2}, {26, 26}},
        {"right thigh", "hips", Hanging, {22, 6}, {34, 74}},
        {"right shin", "right thigh", Limb, {0, 64}, {28, 72}},
        {"right foot", "right shin", Centred, {0, 64}, {48, 24}},
        {"right knee pad", "right shin", Centred, {0, 2}, {26, 26}},
        {"left skirt", "hips", Hanging, {-18, 0}, {40, 52}},
        {"right skirt", "hips", Hanging, {18, 0}, {40, 52}},
        {"belly", "hips", Upright, {0, -8}, {68, 56}},
        {"belt", "hips", Centred, {0, -12}, {80, 16}},
        {"buckle", "belt", Centred, {0, 0}, {18, 18}},
        {"pouch", "belt", Swinging, {30, 4}, {24, 30}},
        {"chest", "belly", Upright, {0, -40}, {92, 76}},
        {"cape 1", "chest", Swinging, {-34, -62}, {44, 56}},
        {"cape 2", "cape 1", Swinging, {0, 46}, {48, 56}},
        {"cape 3", "cape 2", Swinging, {0, 46}, {52, 52}},
        {"quiver", "chest", Centred, {30, -48}, {24, 76}},
        {"collar", "chest", Centred, {0, -66}, {56, 20}},
        {"neck", "chest", Upright, {0, -64}, {24, 26}},
        {"head", "neck", Upright, {0, -14}, {84, 88}},
        {"ponytail 1", "head", Swinging, {-40, -62}, {22, 38}},
        {"ponytail 2", "ponytail 1", Swinging, {0, 30}, {20, 36}},
        {"ponytail 3", "ponytail 2", Swinging, {0, 28}, {16, 32}},
        {"left ear", "head", Centred, {-42, -40}, {14, 24}},
        {"right ear", "head", Centred, {42, -40}, {14, 24}},
        {"left eye", "head", Flipbook, {-16, -46}, {18, 16}},
        {"right eye", "head", Flipbook, {16, -46}, {18, 16}},
        {"left brow", "head", Centred, {-16, -60}, {22, 8}},
        {"right brow", "head", Centred, {16, -60}, {22, 8}},
        {"nose", "head", Centred, {0, -34}, {12, 16}},
        {"mouth", "head", Flipbook, {0, -18}, {30, 14}},
        {"hat", "head", Upright, {0, -68}, {96, 44}},
        {"left arm", "chest", Hanging, {-46, -58}, {28, 62}},
        {"left forearm", "left arm", Limb, {0, 52}, {24, 58}},
        {"left hand", "left forearm", Flipbook, {0, 52}, {26, 26}},
        {"left thumb", "left hand", Hanging, {10, 0}, {8, 16}},
        {"left finger", "left hand", Hanging, {2, 8}, {8, 20}},
        {"left little finger", "left hand", Hanging, {-7, 8}, {8, 16}},
        {"left shoulder pad", "left arm", Centred, {0, 2}, {38, 30}},
        {"shield", "left hand", Centred, {-6, 0}, {64, 80}},
        {"right arm", "chest", Hanging, {46, -58}, {28, 62}},
        {"right forearm", "right arm", Limb, {0, 52}, {24, 58}},
        {"right hand", "right forearm", Flipbook, {0, 52}, {26, 26}},
        {"right thumb", "right hand", Hanging, {-10, 0}, {8, 16}},
        {"right finger", "right hand", Hanging, {-2, 8}, {8, 20}},
        {"right little finger", "right hand", Hanging, {7, 8}, {8, 16}},
        {"right shoulder pad", "right arm", Centred, {0, 2}, {38, 30}},
        {"sword", "right hand", Upright, {0, 6}, {16, 120}},
    });
}();
static_assert(body.size() == 60);

/// Pixels from the end of a part to the joint there.
inline constexpr double jointInset = 5;

inline Vec2 pivotOf(const BodyPart &part)
{
    const double height = part.size.height();
    const bool isCentred = part.role == Role::Centred || part.role == Role::Flipbook;
    const double joint = part.role == Role::Upright ? height - jointInset : jointInset;
    return {part.size.width() / 2.0, isCentred ? height / 2 : joint};
}

/// Shaded, outlined and speckled, so that it compresses as painted art does.
inline void paintPart(QPainter &painter, const QRect &rect, int hue, std::mt19937 &random)
{
    const QRectF shape = QRectF(rect).adjusted(2, 2, -2, -2);
    QLinearGradient shading(shape.topLeft(), shape.bottomRight());
    shading.setColorAt(0, QColor::fromHsv(hue, 110, 240));
    shading.setColorAt(1, QColor::fromHsv((hue + 30) % 360, 200, 130));
    painter.setPen(QPen(QColor::fromHsv(hue, 200, 50), 1.5));
    painter.setBrush(shading);
    painter.drawRoundedRect(shape, 70, 70, Qt::RelativeSize);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(255, 255, 255, 70));
    const auto share = [&] { return 0.2 + static_cast<double>(random() % 600) / 1000; };
    for (int i = 0; i < rect.width() * rect.height() / 200; ++i)
        painter.drawEllipse(QPointF{shape.x() + shape.width() * share(), shape.y() + shape.height() * share()}, 2, 2);
}

/// Gives the project its sheet, with ten drawings of each part and twenty of a flipbook, its clips and its nodes.
inline void addBody(Project &project)
{
    std::mt19937 random(1);
    QImage image(2048, 1024, QImage::Format_ARGB32);
    image.fill(0);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    std::vector<Frame> frames;
    QPoint corner;
    int shelf = 0;
    for (const BodyPart &part : body) {
        Node node{project.newId<Node>(), part.name};
        if (const Node *parent = findByName(project.nodes, part.parent))
            node.parent = parent->id;
        node.rest[Property::X] = part.at.x;
        node.rest[Property::Y] = part.at.y;
        const Vec2 tip{0, part.size.height() - 2 * jointInset};
        if (part.role == Role::Limb)
            node.reach = Reach{findByName(project.nodes, node.name + " target")->id, tip};
        if (part.role == Role::Swinging)
            node.swing = Swing{tip, {TimedSpring{0.4, 0.4}}};

        std::vector<ClipFrame> drawings;
        const int count = part.role == Role::Flipbook ? 20 : 10;
        for (int i = 0; part.role != Role::Empty && i < count; ++i) {
            if (corner.x() + part.size.width() > image.width())
                corner = {0, std::exchange(shelf, 0) + corner.y()};
            paintPart(painter, {corner, part.size}, static_cast<int>(project.nodes.size() * 37 % 300) + 3 * i, random);
            frames.push_back({.id = project.newId<Frame>(),
                              .name = node.name + ' ' + std::to_string(i),
                              .rect = {corner.x(), corner.y(), part.size.width(), part.size.height()},
                              .pivot = pivotOf(part)});
            drawings.push_back({frames.back().id, 0.075});
            corner.rx() += part.size.width();
            shelf = std::max(shelf, part.size.height());
        }
        if (!drawings.empty())
            node.rest.frame = drawings.front().frame;
        if (part.role == Role::Flipbook)
            project.clips.push_back({.id = project.newId<Clip>(), .name = node.name, .frames = std::move(drawings)});
        project.nodes.push_back(std::move(node));
    }
    painter.end();
    project.sheets.push_back({.id = project.newId<Sheet>(),
                              .name = "character",
                              .image = "character.png",
                              .frames = std::move(frames),
                              .madeImage = encodeMadeImage(image)});
}

/// Seconds.
inline constexpr double animationLength = 1.5;

/// Seven keys within `range` of the rest value. The last repeats the first, so that a loop is seamless.
inline Track keyedTrack(Project &project, const Node &node, Property property, double range, std::mt19937 &random)
{
    constexpr int segments = 6;
    std::vector<Key> keys;
    for (int i = 0; i <= segments; ++i) {
        const double value = node.rest[property] + range * (static_cast<double>(random() % 201) / 100 - 1);
        keys.push_back({project.newId<Key>(), animationLength * i / segments, i < segments ? value : keys[0].number()});
    }
    return {project.newId<Track>(), node.id, property, Curve{KeyedCurve{std::move(keys)}}};
}

/// Keys move the hips and the limbs' targets, and turn every part that neither reaches nor swings.
inline void addAnimation(Project &project)
{
    const std::size_t number = project.animations.size() + 1;
    std::mt19937 random(static_cast<unsigned>(number));
    Animation animation{project.newId<Animation>(), "move " + std::to_string(number), animationLength,
                        number % 4 == 0 ? LoopMode::Once : LoopMode::Loop};
    animation.events = {{{project.newId<Marker>(), 0.25, "step"}, {project.newId<Marker>(), 1, "step"}}};
    for (std::size_t i = 1; i < body.size(); ++i) {
        const Node &node = project.nodes[i];
        const Role role = body.at(i).role;
        if (role == Role::Empty || node.name == "hips") {
            animation.tracks.push_back(keyedTrack(project, node, Property::X, 16, random));
            animation.tracks.push_back(keyedTrack(project, node, Property::Y, 10, random));
        }
        if (role == Role::Flipbook)
            animation.tracks.push_back(
                {project.newId<Track>(), node.id, Property::Frame, findByName(project.clips, node.name)->id});
        if (role != Role::Empty && role != Role::Limb && role != Role::Swinging)
            animation.tracks.push_back(keyedTrack(project, node, Property::Rotation, 8, random));
    }
    project.animations.push_back(std::move(animation));
}

} // namespace usual

/// A cut-out figure about 400 pixels tall, with its art: 60 nodes, of which 4 reach and 10 swing, and 600 frames. Each
/// animation has 56 tracks and lasts 45 pictures, so a sheet of 40 has 1,800. The first animations are the same
/// whatever their number.
inline Project usualCharacter(int animations = 40)
{
    Project project;
    project.stage = {512, 512, {256, 470}, 30, false, {}};
    usual::addBody(project);
    for (int i = 0; i < animations; ++i)
        usual::addAnimation(project);
    return project;
}

} // namespace fliptween::bench
