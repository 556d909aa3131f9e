#include "authoring/export/web/css_page.h"

#include "authoring/export/web/css_keyframes.h"
#include "authoring/export/web/css_motion.h"
#include "authoring/files/text.h"
#include "runtime/model/names.h"

#include <QUrl>

namespace fliptween::web {
namespace {

/// A small stage is enlarged by a whole factor, up to this many pixels.
constexpr int roomySide = 480;

std::string htmlText(std::string_view name)
{
    return markupText(name).toHtmlEscaped().toStdString();
}

/// The rest pose, which the node's class adds to.
std::string restStyle(const Play &play, const NodeInstance &instance)
{
    using enum Channel;
    const Lanes &lanes = play.nodes[instance.node];
    const auto rest = [&](Channel channel) { return std::get<double>(lanes[channel].rest); };
    const Vec2 origin = instance.parent == noIndex ? play.scene->project().stage.origin : Vec2{};
    const Vec2 position = origin + instance.offset + Vec2{rest(X) + rest(RideX), rest(Y) + rest(RideY)};
    const Vec2 scale{baseScale(lanes[ScaleX]), baseScale(lanes[ScaleY])};
    std::string style = "translate: " + pixels(position.x) + ' ' + pixels(position.y);
    if (rest(Rotation) != 0)
        style += "; rotate: " + decimal(rest(Rotation)) + "deg";
    if (scale != Vec2{1, 1})
        style += "; scale: " + decimal(scale.x) + ' ' + decimal(scale.y);
    if (rest(Opacity) != 1)
        style += "; opacity: " + decimal(rest(Opacity));
    if (!std::get<bool>(lanes[Visible].rest))
        style += "; visibility: hidden";

    // Custom properties are inherited.
    const double parentLag = instance.parent == noIndex ? 0 : play.scene->instances()[instance.parent].lag;
    if (instance.lag != parentLag)
        style += std::string("; ") + timingProperty + ": " + timingText(play, instance.lag);
    if (lanes[RideX].varies() || lanes[RideY].varies())
        style += std::string("; ") + parentTimingProperty + ": " + timingText(play, parentLag);
    return style;
}

std::string figureOf(const Play &play, const std::string &artClass, const std::vector<std::string> &nodeClasses,
                     const Progress &progress)
{
    std::string html = "<figure>\n  <div class=\"stage\">";
    std::size_t open = 0;
    const auto closeDownTo = [&](std::size_t depth) {
        for (; open > depth; --open)
            html += "</div>";
    };
    for (const Element &element : elementsOf(play)) {
        progress.report(0, 0);
        const std::size_t node = element.instance->node;
        closeDownTo(element.depth);
        html += '\n' + std::string(2 * (++open + 1), ' ') + "<div data-node=\""
                + htmlText(play.scene->project().nodes[node].name) + "\" class=\"" + nodeClasses[node]
                + (element.draws ? ' ' + artClass : "") + "\" style=\"" + restStyle(play, *element.instance) + "\">";
    }
    closeDownTo(0);
    return html + "\n  </div>\n  <figcaption>" + htmlText(play.name) + "</figcaption>\n</figure>\n";
}

std::string pageStyle(const StageInfo &stage)
{
    const int zoom = std::max(1, roomySide / std::max(stage.width, stage.height));
    return ":root { color-scheme: light dark; --zoom: " + std::to_string(zoom) + "; }\n"
           + R"(body { display: flex; flex-wrap: wrap; gap: 24px; margin: 24px; font: 14px system-ui, sans-serif; }
figure { margin: 0; }
figcaption { padding-top: 8px; }
body > p { flex-basis: 100%; margin: 0; opacity: 0.7; }
.stage { position: relative; overflow: hidden; transform-origin: 0 0; scale: var(--zoom); )"
           + "--width: " + std::to_string(stage.width) + "px; --height: " + std::to_string(stage.height) + "px;"
           + (stage.background ? " background: " + colorText(*stage.background) + ';' : "") + R"(
  width: var(--width); height: var(--height);
  margin: 0 calc((var(--zoom) - 1) * var(--width)) calc((var(--zoom) - 1) * var(--height)) 0; }
.stage div[data-node] { position: absolute; width: 0; height: 0; }
.stage:active div, .stage:active div::before { animation: none !important; }
@media (prefers-reduced-motion: reduce) { .playing { display: none; } }
@media (prefers-reduced-motion: no-preference) { .still { display: none; } }
)";
}

} // namespace

std::string cssPage(std::span<const Play> plays, const CssClasses &classes, const QString &styleSheet,
                    const Progress &progress)
{
    std::string html = "<!doctype html>\n<meta charset=\"utf-8\">\n"
                       "<meta name=\"viewport\" content=\"width=device-width\">\n<title>"
                       + htmlText(styleSheet.toStdString()) + "</title>\n<link rel=\"stylesheet\" href=\""
                       + QUrl::toPercentEncoding(styleSheet).toStdString() + "\">\n<style>\n"
                       + pageStyle(plays.front().scene->project().stage) + "</style>\n";
    for (std::size_t i = 0; i < plays.size(); ++i)
        html += figureOf(plays[i], classes.art, classes.ofNodes[i], progress.part(i, plays.size()));
    return html + "<p class=\"playing\">" + Text::tr("Click a stage to start it again.").toHtmlEscaped().toStdString()
           + "</p>\n<p class=\"still\">"
           + Text::tr("Nothing moves, because your system asks for reduced motion.").toHtmlEscaped().toStdString()
           + "</p>\n";
}

} // namespace fliptween::web
