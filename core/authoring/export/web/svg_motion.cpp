#include "authoring/export/web/svg_motion.h"

#include "authoring/export/web/web_text.h"

namespace fliptween::web {
namespace {

/// Browsers measure a path to half a unit, so it is written this many times too large.
constexpr double pathZoom = 64;

std::string motionPathData(const PathOutline &outline, Vec2 origin)
{
    const auto point = [&](double x, double y) { return pairText((Vec2{x, y} - origin) * pathZoom, 2); };
    std::string data;
    std::string end;
    for (const auto &[x, y, isLine] : outline.segments) {
        if (point(x.p0, y.p0) != end)
            data += 'M' + point(x.p0, y.p0);
        end = point(x.p3, y.p3);
        data += isLine ? 'L' + end : 'C' + point(x.p1, y.p1) + ' ' + point(x.p2, y.p2) + ' ' + end;
    }
    return data;
}

class GroupOpener {
public:
    GroupOpener(SvgMarkup &svg, const Play &play) : m_svg(svg), m_play(play), m_scene(*play.scene) {}

    void openNode(const NodeInstance &instance)
    {
        using enum Channel;
        const Lanes &lanes = m_play.nodes[instance.node];
        const double lag = instance.lag;
        const double parentLag = instance.parent == noIndex ? 0 : m_scene.instances()[instance.parent].lag;
        const auto between = [](const char *before, const char *after) {
            return [=](const KeyValue &value) { return before + decimal(std::get<double>(value)) + after; };
        };

        if (!lanes[Visible].isAlways(true)) {
            m_svg.open("g");
            m_svg.driveDisplay(lanes[Visible], lag);
        }
        if (instance.offset != Vec2{})
            addFixed("translate(" + pairText(instance.offset) + ')');
        openTransform("translate", lanes[RideX], parentLag, between("", " 0"));
        openTransform("translate", lanes[RideY], parentLag, between("0 ", ""));
        openTransform("translate", lanes[X], lag, between("", " 0"));
        openTransform("translate", lanes[Y], lag, between("0 ", ""));
        if (lanes[Channel::Progress].varies())
            openMotion(*m_scene.nodes()[instance.node].path, lanes[Channel::Progress], lag);
        openTransform("rotate", lanes[Channel::Rotation], lag, between("", ""));
        const bool isUniform = lanes[ScaleX].keys == lanes[ScaleY].keys;
        const auto bothAxes = [](const KeyValue &value) { return pairText(Vec2{1, 1} * std::get<double>(value)); };
        openTransform("scale", lanes[ScaleX], lag, isUniform ? ValueText(bothAxes) : between("", " 1"));
        if (!isUniform)
            openTransform("scale", lanes[ScaleY], lag, between("1 ", ""));

        m_svg.open("g");
        m_svg.setName("data-node", m_scene.project().nodes[instance.node].name);
        if (!m_fixed.empty())
            m_svg.set("transform", std::exchange(m_fixed, {}));
        if (!lanes[Opacity].isAlways(1.0))
            m_svg.drive("opacity", lanes[Opacity], lag, between("", ""));
    }

private:
    void openFixedTransforms()
    {
        if (!m_fixed.empty())
            m_svg.open("g", {{"transform", std::exchange(m_fixed, {})}});
    }

    void addFixed(const std::string &transform) { m_fixed += (m_fixed.empty() ? "" : " ") + transform; }

    /// Each channel has easings of its own, so each that varies has a group.
    void openTransform(const std::string &type, const Lane &lane, double lag, const ValueText &text)
    {
        const std::string first = type + '(' + text(lane.first()) + ')';
        if (!lane.varies()) {
            if (!lane.isAlways(type == "scale" ? 1.0 : 0.0))
                addFixed(first);
            return;
        }
        openFixedTransforms();
        m_svg.open("g", {{"transform", first}});
        m_svg.animate("animateTransform", {{"attributeName", "transform"}, {"type", type}}, lane, lag, text);
    }

    void openMotion(const MotionPath &path, const Lane &progress, double lag)
    {
        const Vec2 start = path.at(std::get<double>(progress.first())).position;
        addFixed("translate(" + pairText(start) + ") scale(" + decimal(1 / pathZoom) + ')');
        openFixedTransforms();
        m_svg.open("g");
        m_svg.animate(
            "animateMotion", {{"path", motionPathData(path.outline(), start)}}, progress, lag,
            [](const KeyValue &share) { return decimal(std::get<double>(share), 9); }, "keyPoints");
        addFixed("scale(" + decimal(pathZoom) + ')');
    }

    SvgMarkup &m_svg;
    const Play &m_play;
    const CompiledProject &m_scene;
    /// Transforms that never change, which wait to share the next group.
    std::string m_fixed;
};

} // namespace

void openNodeGroups(SvgMarkup &svg, const Play &play, const NodeInstance &instance)
{
    GroupOpener(svg, play).openNode(instance);
}

} // namespace fliptween::web
