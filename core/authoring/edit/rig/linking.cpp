#include "authoring/edit/rig/linking.h"

#include "authoring/edit/names.h"
#include "authoring/edit/rig/bones.h"
#include "authoring/edit/rig/pivots.h"
#include "authoring/edit/rig/reaching.h"
#include "authoring/edit/scene/nodes.h"
#include "runtime/editing/compiled_project.h"
#include "runtime/motion/two_bones.h"

#include <cmath>

namespace fliptween::edit {

namespace {

/// A node's frame at rest, to look at its pixels.
class PartPixels {
public:
    PartPixels(const Project &project, const ImageStore &images, const Frame &frame)
        : m_sheet(images.get(*project.sheetOf(frame.id)).exact), m_rect(toQRect(frame.rect)),
          m_toNode(Matrix::translation(frame.pivotOrCentre() * -1) * frame.toUpright())
    {}

    /// `point` is in the node's coordinates.
    bool covers(Vec2 point) const
    {
        const Vec2 at = unmap(m_toNode, point).value_or(Vec2{-1, -1});
        return QRectF({}, m_rect.size()).contains(at.x, at.y)
               && isSolid({static_cast<int>(at.x), static_cast<int>(at.y)});
    }

    /// The middles of its pixels, or of some of them if they are many.
    std::vector<Vec2> points() const
    {
        const int stride = std::max(m_rect.width(), m_rect.height()) / 200 + 1;
        std::vector<Vec2> all;
        for (int y = 0; y < m_rect.height(); y += stride) {
            for (int x = 0; x < m_rect.width(); x += stride) {
                if (isSolid({x, y}))
                    all.push_back(m_toNode.map({x + 0.5, y + 0.5}));
            }
        }
        return all;
    }

private:
    bool isSolid(QPoint inFrame) const
    {
        const QPoint at = inFrame + m_rect.topLeft();
        return m_rect.contains(at) && m_sheet.valid(at) && qAlpha(m_sheet.pixel(at)) > 32;
    }

    QImage m_sheet;
    QRect m_rect;
    Matrix m_toNode;
};

Vec2 meanOf(const std::vector<Vec2> &points)
{
    Vec2 sum;
    for (const Vec2 point : points)
        sum = sum + point;
    return sum * (1 / static_cast<double>(points.size()));
}

/// The bar that has the same middle and spread as a cloud of points.
struct Bar {
    explicit Bar(const std::vector<Vec2> &points) : middle(meanOf(points))
    {
        double xx = 0;
        double xy = 0;
        double yy = 0;
        for (const Vec2 point : points) {
            const Vec2 off = (point - middle) * (1 / std::sqrt(static_cast<double>(points.size())));
            xx += off.x * off.x;
            xy += off.x * off.y;
            yy += off.y * off.y;
        }
        const double angle = std::atan2(2 * xy, xx - yy) / 2;
        const double apart = std::hypot(xx - yy, 2 * xy);
        along = {std::cos(angle), std::sin(angle)};
        halfLength = std::max(0.5, std::sqrt(1.5 * (xx + yy + apart)));
        halfWidth = std::sqrt(1.5 * std::max(0.0, xx + yy - apart));
    }

    /// From -1 at one end to 1 at the other.
    double placeOf(Vec2 point) const
    {
        return ((point.x - middle.x) * along.x + (point.y - middle.y) * along.y) / halfLength;
    }

    Vec2 middle;
    Vec2 along;
    double halfLength;
    double halfWidth;
};

/// All in the child's coordinates. `shared` are those of its `pixels` that the parent covers too.
Vec2 jointOf(const std::vector<Vec2> &pixels, const std::vector<Vec2> &shared, Vec2 dropped)
{
    const Bar bar(pixels);
    const double place = shared.empty() ? 0 : bar.placeOf(meanOf(shared));
    const bool isLong = bar.halfLength > 1.6 * bar.halfWidth;
    if (!shared.empty() && (!isLong || (std::abs(place) > 0.45 && 5 * shared.size() < 2 * pixels.size())))
        return meanOf(shared);
    // It lies along its parent, as an arm on the body, or apart from it.
    const double side = std::abs(place) > 0.25 ? place : bar.placeOf(dropped);
    return bar.middle + bar.along * std::copysign(bar.halfLength - (shared.empty() ? 0 : bar.halfWidth), side);
}

/// A group of layers that has lost its last one, and does nothing else.
bool isSpentGroup(const Project &project, NodeId id)
{
    const Node *node = findById(project.nodes, id);
    const auto moves = [id](const Animation &animation) {
        return std::ranges::count(animation.tracks, id, &Track::node) > 0;
    };
    return node && artBounds(project, *node).isEmpty() && node->extras.empty() && childrenOf(project, id).empty()
           && !limbOf(project, id) && std::ranges::none_of(project.animations, moves);
}

} // namespace

void linkPart(Project &project, const ImageStore &images, NodeId child, NodeId parent, Vec2 dropped)
{
    const Pose rest(CompiledProject::withoutSwings(project).scene());
    const NodeId former = partOf(project.nodes, child).parent;
    reparentNode(project, child, parent);
    if (isSpentGroup(project, former))
        removeNode(project, former);
    const Node &node = partOf(project.nodes, child);
    const Frame *frame = project.frame(node.rest.frame);
    const Frame *parentFrame = parent ? project.frame(partOf(project.nodes, parent).rest.frame) : nullptr;
    if (!frame || !parentFrame || !project.sheetOf(frame->id)->isOfParts() || frame->pivot != middleOfArt(*frame))
        return;

    const Matrix &world = rest.node(node.name).world;
    const Matrix &parentWorld = rest.node(partOf(project.nodes, parent).name).world;
    const PartPixels behind(project, images, *parentFrame);
    const std::vector<Vec2> pixels = PartPixels(project, images, *frame).points();
    std::vector<Vec2> shared;
    std::ranges::copy_if(pixels, std::back_inserter(shared), [&](Vec2 pixel) {
        const std::optional<Vec2> there = unmap(parentWorld, world.map(pixel));
        return there && behind.covers(*there);
    });
    if (pixels.empty())
        return;
    const Vec2 joint = jointOf(pixels, shared, unmap(world, dropped).value_or(Vec2{}));
    movePivot(project, child, {std::round(joint.x), std::round(joint.y)});
}

} // namespace fliptween::edit
