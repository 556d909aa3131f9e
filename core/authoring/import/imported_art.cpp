#include "authoring/import/imported_art.h"

#include "authoring/edit/sprites/clips.h"
#include "authoring/files/made_image.h"
#include "authoring/files/text.h"
#include "authoring/import/formats/common/art.h"
#include "authoring/import/formats/common/numbered_names.h"

#include <QCryptographicHash>

namespace fliptween {
namespace {

/// The first 48 bits, which a JSON number holds exactly.
std::int64_t digestOfWords(const QByteArrayList &words)
{
    return QCryptographicHash::hash(words.join('\n'), QCryptographicHash::Sha1)
        .first(6)
        .toHex()
        .toLongLong(nullptr, 16);
}

QByteArray wordOf(double number)
{
    return QByteArray::number(number, 'g', 12);
}

QByteArray wordOf(Vec2 pair)
{
    return wordOf(pair.x) + ' ' + wordOf(pair.y);
}

/// A clip for each stem that several names share; failing that, one of all the frames.
std::vector<Art::Tag> tagsFromNames(const Art &art)
{
    QStringList names;
    for (const Art::Sprite &sprite : art.sprites)
        names << qString(sprite.frame.name);
    std::vector<Art::Tag> tags;
    for (const NumberedRun &run : numberedRuns(names)) {
        Art::Tag &tag = tags.emplace_back(Art::Tag{run.stem.isEmpty() ? art.name : run.stem.toStdString(), {}});
        for (const qsizetype sprite : run.members)
            tag.steps.push_back({static_cast<std::size_t>(sprite)});
    }
    if (tags.empty()) {
        tags.push_back({art.name, {}});
        for (std::size_t i = 0; i < art.sprites.size(); ++i)
            tags.back().steps.push_back({i});
    }
    return tags;
}

} // namespace

const std::string &nameInSource(const Frame &frame)
{
    return frame.origin ? frame.origin->name : frame.name;
}

std::int64_t digestOf(const Frame &frame)
{
    QByteArrayList words;
    if (frame.pivot)
        words << wordOf(*frame.pivot);
    for (const NamedPoint &point : frame.points) {
        words << QByteArray::fromStdString(point.name) << wordOf(point.position);
        if (point.angle != 0)
            words << wordOf(point.angle);
    }
    for (const NamedBox &box : frame.boxes)
        words << QByteArray::fromStdString(box.name) << wordOf(box.position) << wordOf(box.size);
    return words.isEmpty() ? 0 : digestOfWords(words);
}

ClipDigests::ClipDigests(const Project &project)
{
    for (const Sheet &sheet : project.sheets) {
        for (const Frame &frame : sheet.frames)
            m_names[frame.id] = nameInSource(frame);
    }
}

std::int64_t ClipDigests::of(const Clip &clip) const
{
    QByteArrayList words{QByteArray::number(static_cast<int>(clip.direction)), QByteArray::number(clip.repeat)};
    for (const ClipFrame &entry : clip.frames)
        words << QByteArray::fromStdString(m_names.at(entry.frame)) << wordOf(entry.duration);
    return digestOfWords(words);
}

void ImportedArt::add(const Art &source)
{
    Project own;
    own.lastId = project.lastId;
    for (const Art::Page &page : source.pages) {
        Sheet &sheet = own.sheets.emplace_back(Sheet{own.newId<Sheet>(), source.name, page.file.toStdString()});
        if (page.file.isEmpty()) {
            sheet.image = source.source.files.front() + ".png"; // Until it is saved.
            sheet.madeImage = encodeMadeImage(page.pixels);
        }
        images.put(sheet, page.pixels);
    }

    edit::UniqueNames spriteNames;
    std::vector<FrameId> ids;
    std::set<FrameId> &guessed = guessedPivots.emplace_back();
    for (const Art::Sprite &sprite : source.sprites) {
        Frame frame = sprite.frame;
        frame.id = ids.emplace_back(own.newId<Frame>());
        frame.origin = {spriteNames.claim(frame.name), digestOf(frame)};
        frame.name = m_frameNames.claim(frame.name);
        if (!frame.pivot)
            guessed.insert(frame.id);
        own.sheets[sprite.page].frames.edit().push_back(std::move(frame));
    }

    const std::size_t firstPart = parts.size();
    std::map<std::size_t, std::size_t> partOfSprite;
    for (const Art::Part &layer : source.parts) {
        Part &part = parts.emplace_back(
            Part{layer.name, layer.parent ? std::optional(firstPart + *layer.parent) : std::nullopt});
        part.firstDrawn = layer.firstDrawn;
        for (const std::size_t sprite : layer.sprites) {
            part.frames.push_back(ids[sprite]);
            partOfSprite[sprite] = parts.size() - 1;
        }
    }

    const ClipDigests digests(own);
    edit::UniqueNames tagNames;
    Source record = source.source;
    record.clips.clear();
    for (const Art::Tag &tag : source.tags.empty() && source.parts.empty() ? tagsFromNames(source) : source.tags) {
        Clip clip{own.newId<Clip>(), m_clipNames.claim(tag.name), tag.direction, tag.repeat};
        for (const Art::Step &step : tag.steps)
            clip.frames.edit().push_back({ids[step.sprite], step.duration, step.events});
        clip.origin = {record.clips.emplace_back(tagNames.claim(tag.name)), digests.of(clip)};
        if (!source.parts.empty())
            parts[partOfSprite[tag.steps.front().sprite]].clips.emplace_back(tag.animation, clip.id);
        project.clips.push_back(std::move(clip));
    }
    for (Sheet &sheet : own.sheets) {
        sheet.source = record;
        sheet.name = edit::freeNameIn(project.sheets, sheet.name);
        if (!sheet.frames.empty())
            project.sheets.push_back(std::move(sheet));
    }
    project.lastId = own.lastId;
    for (const QString &warning : source.warnings)
        warnings << qString(source.name) + ": " + warning;
}

void ImportedArt::add(Sheet sheet, const QImage &pixels, std::vector<Frame> frames)
{
    Clip clip{project.newId<Clip>(), m_clipNames.claim(sheet.name)};
    sheet.id = project.newId<Sheet>();
    sheet.name = edit::freeNameIn(project.sheets, sheet.name);
    std::set<FrameId> &guessed = guessedPivots.emplace_back();
    // Islands are aligned on their pivots.
    const bool hasOwnPivots = !sheet.slice.empty() && std::holds_alternative<Islands>(sheet.slice.front().method);
    for (std::size_t i = 0; i < frames.size(); ++i) {
        frames[i].id = project.newId<Frame>();
        frames[i].name = m_frameNames.claimNumbered(sheet.name, i);
        if (!hasOwnPivots)
            guessed.insert(frames[i].id);
    }
    sheet.frames = std::move(frames);
    clip.frames = edit::evenFrames(edit::frameIds(sheet), edit::usualFrameDuration);
    images.put(sheet, pixels);
    project.sheets.push_back(std::move(sheet));
    project.clips.push_back(std::move(clip));
}

} // namespace fliptween
