#include "authoring/export/web/svg.h"

#include "authoring/export/pictures/film.h"
#include "authoring/export/web/smil.h"
#include "authoring/export/web/web_text.h"
#include "authoring/export/writers.h"
#include "authoring/files/text.h"
#include "runtime/model/names.h"

#include <QXmlStreamWriter>

#include <map>

namespace fliptween {
namespace {

using namespace web;

/// Each copy of a node repeats its keys, so a small project can ask for an absurd file.
constexpr qsizetype mostSvgBytes = 256 << 20;
/// Browsers measure a path to half a unit, so it is written this many times too large.
constexpr double pathZoom = 64;

std::string pairText(Vec2 pair, int decimals = 6)
{
    return decimal(pair.x, decimals) + ' ' + decimal(pair.y, decimals);
}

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

std::string tintMatrix(const KeyValue &value)
{
    const Color tint = std::get<Color>(value);
    return decimal(tint.red, 4) + " 0 0 0 0 0 " + decimal(tint.green, 4) + " 0 0 0 0 0 " + decimal(tint.blue, 4)
           + " 0 0 0 0 0 1 0";
}

/// A lane of switches for each frame that `frames` shows, in the order of their first showing.
std::vector<std::pair<FrameId, Lane>> showingsOf(const Lane &frames)
{
    std::vector<std::pair<FrameId, Lane>> lanes;
    std::map<FrameId, std::size_t> places;
    for (std::size_t i = 0; i < frames.keys.size(); ++i) {
        const FrameId id = std::get<FrameId>(frames.keys[i].value);
        const auto [place, isNew] = places.try_emplace(id, lanes.size());
        if (isNew)
            lanes.emplace_back(id, Lane{false, {}});
        std::vector<Key> &keys = lanes[place->second].second.keys;
        if (isNew && i > 0)
            keys.push_back({{}, 0, false, ease::Hold{}});
        keys.push_back({{}, frames.keys[i].time, true, ease::Hold{}});
        if (i + 1 < frames.keys.size())
            keys.push_back({{}, frames.keys[i + 1].time, false, ease::Hold{}});
    }
    for (auto &[id, lane] : lanes) {
        if (lane.keys.back().time < frames.keys.back().time)
            lane.keys.push_back({{}, frames.keys.back().time, false, ease::Hold{}});
    }
    return lanes;
}

/// Every attribute that is animated also has its first value, for programs that show SVG still.
class SvgWriter {
public:
    SvgWriter(const Play &play, ExportJob &job) : m_play(play), m_scene(*play.scene), m_job(job), m_xml(&m_bytes) {}

    QByteArray run(const Progress &progress)
    {
        const std::vector<Element> elements = elementsOf(m_play);
        m_xml.setAutoFormatting(true);
        m_xml.setAutoFormattingIndent(1);
        m_xml.writeStartDocument();
        openStage();
        writeImages(progress.part(0, 2));
        const Progress drawing = progress.part(1, 2);
        // For each open element, how many tags are open outside it.
        std::vector<std::size_t> outside;
        for (std::size_t i = 0; i < elements.size(); ++i) {
            drawing.report(i, elements.size());
            if (elements[i].depth < outside.size())
                closeDownTo(outside[elements[i].depth]);
            outside.resize(elements[i].depth);
            outside.push_back(m_openTags);
            openNode(elements[i]);
            if (m_bytes.size() > mostSvgBytes)
                fail(Text::tr("The SVG would be over %1 MB: use fewer copies, or raise the tolerance.")
                         .arg(mostSvgBytes >> 20));
        }
        m_xml.writeEndDocument();
        return m_bytes;
    }

private:
    using Attributes = std::initializer_list<std::pair<const char *, std::string>>;

    void set(const char *name, const std::string &value) { m_xml.writeAttribute(name, qString(value)); }

    void open(const char *tag, Attributes attributes = {})
    {
        m_xml.writeStartElement(tag);
        ++m_openTags;
        for (const auto &[name, value] : attributes)
            set(name, value);
    }

    void closeDownTo(std::size_t count)
    {
        for (; m_openTags > count; --m_openTags)
            m_xml.writeEndElement();
    }

    void close() { closeDownTo(m_openTags - 1); }

    /// Gives the open tag an attribute that follows a lane. No other can be added after it.
    void drive(const char *attribute, const Lane &lane, double lag, const ValueText &text)
    {
        set(attribute, text(lane.first()));
        if (!lane.varies())
            return;
        open("animate", {{"attributeName", attribute}});
        writeTimeline(m_xml, m_play, lane, lag, text);
        close();
    }

    void driveDisplay(const Lane &lane, double lag)
    {
        if (!lane.isAlways(true))
            drive("display", lane, lag,
                  [](const KeyValue &shows) { return std::get<bool>(shows) ? "inline" : "none"; });
    }

    void openStage()
    {
        const StageInfo &stage = m_scene.project.stage;
        const Vec2 corner = stage.origin * -1;
        const Vec2 size = PixelPair{stage.width, stage.height}.toVec2();
        open("svg", {{"xmlns", "http://www.w3.org/2000/svg"},
                     {"xmlns:xlink", "http://www.w3.org/1999/xlink"},
                     {"width", decimal(size.x * m_job.options.scale)},
                     {"height", decimal(size.y * m_job.options.scale)},
                     {"viewBox", pairText(corner) + ' ' + pairText(size)}});
        if (stage.pixelArt) {
            set("image-rendering", "optimizeSpeed");
            set("style", "image-rendering: pixelated");
        }
        m_xml.writeTextElement("title", markupText(m_play.name));
        const auto addStageRect = [&](const std::string &fill) {
            open("rect", {{"x", decimal(corner.x)},
                          {"y", decimal(corner.y)},
                          {"width", decimal(size.x)},
                          {"height", decimal(size.y)},
                          {"fill", fill}});
            close();
        };
        // Or a window of another shape would show what lies beside the stage.
        open("clipPath", {{"id", "stage"}});
        addStageRect("none");
        close();
        open("g", {{"clip-path", "url(#stage)"}});
        if (stage.background)
            addStageRect(colorText(*stage.background));
    }

    void writeImages(const Progress &progress)
    {
        std::vector<FrameId> frames;
        for (const Lanes &lanes : m_play.nodes) {
            for (const Key &key : lanes[Channel::Frame].keys) {
                const FrameId id = std::get<FrameId>(key.value);
                if (id && m_imageIds.try_emplace(id, "frame" + std::to_string(frames.size())).second)
                    frames.push_back(id);
            }
        }
        open("defs");
        for (std::size_t i = 0; i < frames.size(); ++i) {
            progress.report(i, frames.size());
            const detail::SceneData::PlacedFrame &placed = *m_scene.frame(frames[i]);
            const Frame &frame = *placed.frame;
            // A browser smooths an image's own edge, which would leave seams between tiles of pixel art.
            const int border = m_scene.project.stage.pixelArt ? 1 : 0;
            const PixelPair size = frame.uprightSize();
            const Frame bordered{
                frame.id,        {}, frame.rect, frame.rotated, PixelPair{size.x + 2 * border, size.y + 2 * border},
                {border, border}};
            const Vec2 corner = frame.offset.toVec2() - bordered.offset.toVec2() - frame.pivotOrCentre();
            const QImage picture = frameImage(m_job.images.get(m_scene.project.sheets[placed.sheet]).exact, bordered);
            open("image", {{"id", m_imageIds.at(frame.id)},
                           {"x", decimal(corner.x)},
                           {"y", decimal(corner.y)},
                           {"width", decimal(picture.width())},
                           {"height", decimal(picture.height())}});
            m_xml.writeAttribute("data-frame", markupText(frame.name));
            set("xlink:href", pngAddress(picture));
            close();
        }
        close();
    }

    void openFixedTransforms()
    {
        if (!m_fixed.empty())
            open("g", {{"transform", std::exchange(m_fixed, {})}});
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
        open("g", {{"transform", first}});
        open("animateTransform", {{"attributeName", "transform"}, {"type", type}});
        writeTimeline(m_xml, m_play, lane, lag, text);
        close();
    }

    void openMotion(const MotionPath &path, const Lane &progress, double lag)
    {
        const Vec2 start = path.at(std::get<double>(progress.first())).position;
        addFixed("translate(" + pairText(start) + ") scale(" + decimal(1 / pathZoom) + ')');
        openFixedTransforms();
        open("g");
        open("animateMotion", {{"path", motionPathData(path.outline(), start)}});
        writeTimeline(
            m_xml, m_play, progress, lag, [](const KeyValue &share) { return decimal(std::get<double>(share), 9); },
            "keyPoints");
        close();
        addFixed("scale(" + decimal(pathZoom) + ')');
    }

    void openNode(const Element &element)
    {
        using enum Channel;
        const detail::SceneData::Instance &instance = *element.instance;
        const Lanes &lanes = m_play.nodes[instance.node];
        const double lag = instance.lag;
        const double parentLag = instance.parent == noIndex ? 0 : m_scene.instances[instance.parent].lag;
        const auto between = [](const char *before, const char *after) {
            return [=](const KeyValue &value) { return before + decimal(std::get<double>(value)) + after; };
        };

        if (!lanes[Visible].isAlways(true)) {
            open("g");
            driveDisplay(lanes[Visible], lag);
        }
        if (instance.offset != Vec2{})
            addFixed("translate(" + pairText(instance.offset) + ')');
        openTransform("translate", lanes[RideX], parentLag, between("", " 0"));
        openTransform("translate", lanes[RideY], parentLag, between("0 ", ""));
        openTransform("translate", lanes[X], lag, between("", " 0"));
        openTransform("translate", lanes[Y], lag, between("0 ", ""));
        if (lanes[Channel::Progress].varies())
            openMotion(*m_scene.nodes[instance.node].path, lanes[Channel::Progress], lag);
        openTransform("rotate", lanes[Channel::Rotation], lag, between("", ""));
        const bool isUniform = lanes[ScaleX].keys == lanes[ScaleY].keys;
        const auto bothAxes = [](const KeyValue &value) { return pairText(Vec2{1, 1} * std::get<double>(value)); };
        openTransform("scale", lanes[ScaleX], lag, isUniform ? ValueText(bothAxes) : between("", " 1"));
        if (!isUniform)
            openTransform("scale", lanes[ScaleY], lag, between("1 ", ""));

        open("g");
        m_xml.writeAttribute("data-node", markupText(m_scene.project.nodes[instance.node].name));
        if (!m_fixed.empty())
            set("transform", std::exchange(m_fixed, {}));
        if (!lanes[Opacity].isAlways(1.0))
            drive("opacity", lanes[Opacity], lag, between("", ""));
        if (element.draws && m_play.showsFrames(instance.node))
            writeSprite(lanes, lag);
        else if (element.draws)
            writeShape(instance.node, lag);
    }

    void writeSprite(const Lanes &lanes, double lag)
    {
        const std::size_t outside = m_openTags;
        if (!lanes[Channel::Tint].isAlways(Color{})) {
            const std::string id = "tint" + std::to_string(m_filterCount++);
            open("filter", {{"id", id}, {"color-interpolation-filters", "sRGB"}});
            open("feColorMatrix");
            drive("values", lanes[Channel::Tint], lag, tintMatrix);
            closeDownTo(outside);
            open("g", {{"filter", "url(#" + id + ')'}});
        }
        for (const auto &[frame, showing] : showingsOf(lanes[Channel::Frame])) {
            open("use", {{"xlink:href", '#' + m_imageIds.at(frame)}});
            driveDisplay(showing, lag);
            close();
        }
        closeDownTo(outside);
    }

    void writeShape(std::size_t node, double lag)
    {
        const Shape &shape = *m_scene.project.nodes[node].shape;
        const Vec2 half = shape.size * 0.5;
        const Vec2 corner = shape.pivot.value_or(half) * -1;
        if (shape.kind == ShapeKind::Ellipse) {
            open("ellipse", {{"cx", decimal(corner.x + half.x)},
                             {"cy", decimal(corner.y + half.y)},
                             {"rx", decimal(half.x)},
                             {"ry", decimal(half.y)}});
        } else {
            open("rect", {{"x", decimal(corner.x)},
                          {"y", decimal(corner.y)},
                          {"width", decimal(shape.size.x)},
                          {"height", decimal(shape.size.y)}});
        }
        drive("fill", m_play.nodes[node][Channel::Tint], lag,
              [&](const KeyValue &tint) { return colorText(m_play.fillOf(node, tint)); });
        close();
    }

    const Play &m_play;
    const detail::SceneData &m_scene;
    ExportJob &m_job;
    QByteArray m_bytes;
    QXmlStreamWriter m_xml;
    std::size_t m_openTags = 0;
    std::size_t m_filterCount = 0;
    std::map<FrameId, std::string> m_imageIds;
    /// Transforms that never change, which wait to share the next group.
    std::string m_fixed;
};

QByteArray svgOf(ExportJob &job)
{
    const Scene compiled = Film::sceneOf(job);
    const detail::SceneData &scene = detail::Access::data(compiled);
    const std::optional<std::string> &named = job.options.animation;
    const std::size_t first = scene.animations.empty() ? noIndex : 0;
    const std::size_t animation = named ? scene.animationNames.indexOf(*named, "animation") : first;

    baking::Context context{job.options.tolerance, job.progress.part(0, 2)};
    const Play play = planPlay(compiled, animation, Dialect::Smil, context);
    if (!named && scene.animations.size() > 1)
        job.warnings << Text::tr("An SVG plays one animation, and this is the first: “%1”.").arg(qString(play.name));
    job.warnings << omissionsOf(scene, animation) << context.warnings;
    return SvgWriter(play, job).run(job.progress.part(1, 2));
}

} // namespace

void writeSvg(ExportJob &job)
{
    QByteArray svg;
    try {
        svg = svgOf(job);
    } catch (const Error &error) {
        refuse(job, qString(error.what()));
    }
    const QFileInfo output(job.output);
    OutputBatch batch(output.path(), protectedFiles(job));
    batch.add(output.fileName(), svg);
    job.progress.report(1, 1);
    batch.commit();
}

} // namespace fliptween
