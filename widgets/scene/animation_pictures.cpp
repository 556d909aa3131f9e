#include "widgets/scene/animation_pictures.h"

#include "authoring/document/document.h"
#include "authoring/edit/names.h"
#include "authoring/edit/tree.h"
#include "authoring/render/paint.h"
#include "authoring/render/pixels.h"
#include "fliptween/draw_list.h"
#include "widgets/common/theme.h"
#include "widgets/common/thumbnail.h"

#include <QPainter>

namespace fliptween {

namespace {

/// More would take too long after each edit, and be too small to see.
constexpr std::size_t mostPicturedInstances = 2000;

/// A frame that stands for the animation, if it shows any.
FrameId emblemOf(const Project &project, const Animation &animation)
{
    for (const Track &track : animation.tracks) {
        if (const Clip *clip = project.clipOf(track))
            return clip->frames.front().frame;
    }
    return animation.tracks.empty() ? FrameId{} : edit::partOf(project.nodes, animation.tracks.front().node).rest.frame;
}

/// The names of all nodes of the characters that an animation moves. Without tracks, of all nodes.
std::set<std::string_view> castOf(const Project &project, const Animation &animation)
{
    std::set<NodeId> moved;
    std::ranges::transform(animation.tracks, std::inserter(moved, moved.end()), &Track::node);
    for (const Node &node : project.nodes) {
        if (animation.tracks.empty() || (node.reach && moved.contains(node.reach->target)))
            moved.insert(node.id);
    }
    std::set<std::string_view> names;
    std::vector<std::string_view> family;
    bool isMoved = false;
    for (const auto &[node, depth] : edit::treeOrder(project)) {
        if (depth == 0) {
            family.clear();
            isMoved = false;
        }
        family.push_back(node->name);
        isMoved = isMoved || moved.contains(node->id);
        if (isMoved) {
            names.insert(family.begin(), family.end());
            family.clear();
        }
    }
    return names;
}

} // namespace

QImage AnimationPictures::pictureOfPose(const Animation &animation, QSize size) const
{
    const CompiledProject &scene = m_document.committedScene();
    if (scene.instances().size() > mostPicturedInstances)
        return {};
    // Not the start, which is the rest pose in many animations.
    Pose pose(scene.scene());
    pose.sample(animation.name, 0.4 * scene.scene().duration(animation.name));
    DrawList list;
    list.build(pose);

    std::set<std::string_view> cast = castOf(scene.project(), animation);
    // Rows of scenery and clouds of particles would leave the character a speck.
    const auto isRepeated = [&](std::string_view node) { return scene.scene().copyCount(node) > 1; };
    if (!std::ranges::all_of(cast, isRepeated))
        std::erase_if(cast, isRepeated);
    const auto isCast = [&](const DrawItem &item, std::size_t = 0) { return cast.contains(item.node); };
    QRectF bounds;
    for (const DrawItem &item : list.items()) {
        if (isCast(item))
            bounds |= toQTransform(item.transform).mapRect(QRectF(0, 0, item.size.x, item.size.y));
    }
    if (bounds.isEmpty())
        return {};

    // Drawn larger and then shrunk, as pixel art is never smoothed.
    QImage picture(size * 4, QImage::Format_ARGB32_Premultiplied);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    const double scale = std::min(picture.width() / bounds.width(), picture.height() / bounds.height());
    painter.translate(QRectF(picture.rect()).center());
    painter.scale(scale, scale);
    painter.translate(-bounds.center());
    paintDrawList(painter, list, scene.project(), m_document.images(), isCast);
    painter.end();
    const QRect drawn = visibleBounds(picture);
    if (drawn.isEmpty())
        return {};
    const int side = std::max(drawn.width(), drawn.height());
    const QRect square(drawn.x() - (side - drawn.width()) / 2, drawn.y() - (side - drawn.height()) / 2, side, side);
    return picture.copy(square).scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
}

QString AnimationPictures::keyOf(AnimationId id) const
{
    const auto found = m_revision == m_document.revision() ? m_pictures.find(id) : m_pictures.end();
    const bool showsStandIn =
        found == m_pictures.end() ? m_document.committedScene().indexOf(id) == noIndex : found->second.isNull();
    return showsStandIn ? QString() : QString::number(m_document.revision());
}

void AnimationPictures::paint(QPainter &painter, const QRectF &box, AnimationId id)
{
    if (std::exchange(m_revision, m_document.revision()) != m_revision)
        m_pictures.clear();
    if (const Animation *committed = findById(m_document.committed().animations, id);
        committed && !m_pictures.contains(id))
        m_pictures[id] = pictureOfPose(*committed, (box.size() * painter.device()->devicePixelRatioF()).toSize());

    const Animation *animation = findById(m_document.project().animations, id);
    if (const auto found = m_pictures.find(id); found != m_pictures.end() && !found->second.isNull())
        painter.drawImage(box, found->second);
    else if (const FrameId frame = animation ? emblemOf(m_document.project(), *animation) : FrameId{})
        paintThumbnail(painter, box, m_document, frame);
    else
        theme::icon("motion").paint(&painter, box.toRect().adjusted(3, 3, -3, -3));
}

} // namespace fliptween
