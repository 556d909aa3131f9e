#include "authoring/import/formats/common/parts_maker.h"

#include "authoring/edit/sprites/frame_uses.h"
#include "authoring/files/text.h"
#include "authoring/import/formats/common/reading.h"
#include "authoring/render/pixels.h"

#include <QHash>

namespace fliptween {

namespace {

/// Of one file, groups included.
constexpr std::size_t mostLayers = 4096;

void addTags(Art &art, const Timeline &timeline)
{
    Art whole;
    whole.sprites.resize(timeline.moments.size());
    Timeline unsliced = timeline;
    unsliced.slices.clear();
    unsliced.applyTo(whole);
    art.warnings << whole.warnings;
    if (whole.tags.empty())
        whole.tags.push_back(timeline.whole(art.name));

    edit::UniqueNames animations;
    std::size_t entries = 0;
    for (Art::Tag &tag : whole.tags) {
        const std::string animation = animations.claim(tag.name);
        for (const Art::Part &part : art.parts) {
            if (part.sprites.size() < 2)
                continue;
            checkTagEntries(entries += tag.steps.size());
            Art::Tag &own = art.tags.emplace_back(tag);
            own.name = animation + ' ' + part.name;
            own.animation = animation;
            for (Art::Step &step : own.steps)
                step.sprite = part.sprites[step.sprite];
            // The first layer fires the events, or each would come once for every layer.
            for (Art::Step &step : tag.steps)
                step.events.clear();
        }
    }
}

/// Takes out the parts for which `isKept` is false. No part that stays has one of those as its parent.
void keepParts(std::vector<Art::Part> &parts, const std::vector<bool> &isKept)
{
    std::vector<std::size_t> newIndexes;
    std::vector<Art::Part> kept;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        newIndexes.push_back(kept.size());
        if (!isKept[i])
            continue;
        if (std::optional<std::size_t> &parent = kept.emplace_back(std::move(parts[i])).parent)
            parent = newIndexes[*parent];
    }
    parts = std::move(kept);
}

} // namespace

std::size_t PartsMaker::addGroup(const QString &name, std::optional<std::size_t> parent)
{
    addLayer({name, parent, {}, 0, {}});
    return m_layers.size() - 1;
}

void PartsMaker::addLayer(Layer layer)
{
    if (m_layers.size() >= mostLayers)
        fail(Text::tr("it has more than %1 layers").arg(mostLayers));
    m_layers.push_back(std::move(layer));
}

std::vector<std::string> PartsMaker::partNames() const
{
    QHash<QString, int> uses;
    for (const Layer &layer : m_layers)
        uses[layer.name] += layer.draw ? 1 : 0;
    std::vector<std::string> names(m_layers.size());
    edit::UniqueNames taken;
    // Layers choose first, as games and reloads know them by their names.
    for (const bool isLayer : {true, false}) {
        for (std::size_t i = 0; i < m_layers.size(); ++i) {
            const Layer &layer = m_layers[i];
            if (static_cast<bool>(layer.draw) != isLayer)
                continue;
            QString name = layer.name.isEmpty() ? "layer" : layer.name;
            if (!isLayer && uses[layer.name] > 0)
                name += " group";
            else if (layer.parent && uses[layer.name] > 1)
                name = m_layers[*layer.parent].name + ' ' + name;
            names[i] = taken.claim(name.toStdString());
        }
    }
    return names;
}

Art PartsMaker::finish(const std::string &name, const Timeline &timeline, const Progress &progress) const
{
    const std::vector<std::string> names = partNames();
    Art art;
    art.name = name;
    PageMaker pages;
    std::size_t sprites = 0;
    std::vector<bool> isKept(m_layers.size());
    QStringList blank;
    for (std::size_t i = 0; i < m_layers.size(); ++i) {
        const Layer &layer = m_layers[i];
        Art::Part &part = art.parts.emplace_back(Art::Part{names[i], layer.parent});
        const auto add = [&](const Cel &cel) {
            const std::size_t frame = part.sprites.size();
            pages.add(frame == 0 ? part.name : part.name + '_' + std::to_string(frame), cel.pixels, cel.position,
                      layer.canvas);
            part.sprites.push_back(sprites++);
        };
        for (std::size_t frame = 0; frame < layer.frames; ++frame) {
            progress.report(i, m_layers.size());
            const Cel cel = readingIn(Text::tr("the layer \"%1\"").arg(layer.name), [&] { return layer.draw(frame); });
            if (part.sprites.empty() && visibleBounds(cel.pixels).isNull())
                continue;
            part.firstDrawn = part.sprites.empty() ? frame : part.firstDrawn;
            while (part.sprites.size() < frame)
                add({});
            add(cel);
        }
        if (layer.draw && part.sprites.empty())
            blank << layer.name;
        for (std::optional at = i; !part.sprites.empty() && at; at = m_layers[*at].parent)
            isKept[*at] = true;
    }
    if (sprites == 0)
        fail(Text::tr("none of its visible layers shows anything"));
    keepParts(art.parts, isKept);
    pages.finish(art);
    warnOfLayers(art.warnings, Text::tr("Empty layers were left out: %1."), blank);
    if (timeline.moments.size() > 1)
        addTags(art, timeline);
    return art;
}

void warnOfLayers(QStringList &warnings, const QString &sentence, const QStringList &names)
{
    if (!names.isEmpty())
        warnings << sentence.arg('"' + names.join("\", \"") + '"');
}

} // namespace fliptween
