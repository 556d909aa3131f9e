#include "authoring/import/import_art.h"

#include "authoring/files/text.h"
#include "authoring/import/bare_sheet.h"
#include "authoring/import/feet.h"
#include "authoring/import/formats/picture.h"
#include "authoring/import/formats/read_art.h"
#include "authoring/import/gather.h"
#include "authoring/import/import_parts.h"
#include "authoring/slice/cut.h"
#include "authoring/slice/islands.h"

#include <QFileInfo>
#include <QSet>

namespace fliptween {
namespace {

using Item = std::variant<BareSheet, Art>;

QString fileOf(const Item &item)
{
    const auto *sheet = std::get_if<BareSheet>(&item);
    return sheet ? sheet->file() : qString(std::get<Art>(item).source.files.front());
}

bool hasMarks(const Frame &frame)
{
    return frame.pivot || !frame.points.empty() || !frame.boxes.empty();
}

/// Whether a one-frame source is plainly a sheet: its grid is sure, and blank pixels part the figures.
/// A scene that was built of tiles has a sure grid too, and a source's marks describe one sprite.
bool isPlainlySheet(const Frame &whole, const BareSheet &sheet)
{
    if (hasMarks(whole) || !sheet.detection().isSure || !sheet.detectedCell())
        return false;
    const PixelPair cell = sheet.detectedCell().value_or(PixelPair{});
    const std::vector<PixelRect> figures = findIslands(sheet.pixels(), {}, toPixelRect(sheet.pixels().rect()));
    const auto fits = [cell](PixelRect figure) { return figure.width <= cell.x && figure.height <= cell.y; };
    return 4 * std::ranges::count_if(figures, fits) >= std::ptrdiff_t{3} * sheet.detection().guesses.front().frames;
}

class ArtImporter {
public:
    explicit ArtImporter(const ImportOptions &options) : m_options(options) {}

    void read(const QStringList &paths, const Progress &progress)
    {
        QStringList files;
        for (const QString &path : paths) {
            if (m_options.needsEveryPath)
                m_needed << QFileInfo(path).absoluteFilePath();
            attempt(path, [&] {
                const Gathered gathered = gatherFiles(path, progress);
                files << gathered.paths;
                m_imported.warnings << gathered.warnings;
            });
        }
        files.removeDuplicates();

        // Data files first, as the images that they describe are no sheets of their own.
        std::map<qsizetype, Item> sources;
        QStringList pictures;
        const qsizetype steps = files.size() + 1;
        qsizetype step = 0;
        for (qsizetype i = 0; i < files.size(); ++i) {
            const std::optional<SourceKind> kind = sourceKindOf(files[i]);
            if (!kind) {
                pictures << files[i];
                continue;
            }
            attempt(files[i], [&] {
                if (auto item = readSource({*kind, {files[i].toStdString()}}, progress.part(step++, steps)))
                    sources.emplace(i, std::move(*item));
            });
        }
        pictures.removeIf(
            [this](const QString &file) { return m_pages.contains(QFileInfo(file).canonicalFilePath()); });
        const QHash<QString, QStringList> runs = runsOfImages(pictures);
        for (qsizetype i = 0; i < files.size(); ++i) {
            if (const auto source = sources.extract(i)) {
                m_items.push_back(std::move(source.mapped()));
            } else if (const QStringList run = runs.value(files[i]); !run.isEmpty()) {
                readRun(run, progress.part(step, steps));
                step += run.size();
            }
        }
        agreeOnCell(progress.part(steps - 1, steps));
    }

    ImportedArt finish(const Progress &progress)
    {
        for (const Item &item : m_items) {
            progress.report(0, 0);
            attempt(fileOf(item), [&] { std::visit([this](const auto &art) { this->add(art); }, item); });
        }
        if (m_imported.project.sheets.empty())
            fail(m_errors.isEmpty() ? Text::tr("there is no art to import")
                                    : (m_errors + m_imported.warnings).join('\n'));
        if (m_lacksNeeded)
            fail(m_errors.join('\n') + '\n' + Text::tr("Nothing was imported. --skip-bad-files imports the rest."));
        // They go first, as a file that is missing matters most.
        for (qsizetype i = 0; i < m_errors.size(); ++i)
            m_imported.warnings.insert(i, Text::tr("Left out %1").arg(m_errors[i]));
        placeFeet(m_imported.project, m_imported.images, m_imported.guessedPivots);
        return std::move(m_imported);
    }

private:
    /// Keeps the error of a file that cannot be used, so that the others are still imported.
    template<class Work>
    bool attempt(const QString &file, const Work &work)
    {
        try {
            work();
            return true;
        } catch (const Error &error) {
            m_errors << qString(error.what());
            m_lacksNeeded = m_lacksNeeded || m_needed.contains(QFileInfo(file).absoluteFilePath());
            return false;
        }
    }

    /// Nothing for a part of a multi-pack that has been read.
    std::optional<Item> readSource(const Source &source, const Progress &progress)
    {
        Art art = readArt(source, progress.part(0, 2));
        const QString file = qString(source.files.front());
        if (art.sprites.size() == 1 && isStillPicture(file)) {
            if (auto sheet = readAsSheet(file, art.sprites.front().frame, progress.part(1, 2)))
                return std::move(*sheet);
        }
        bool isNew = art.source.kind != SourceKind::Atlas;
        for (const Art::Page &page : art.pages) {
            if (!page.file.isEmpty())
                m_pages << QFileInfo(page.file).canonicalFilePath();
        }
        for (const std::string &read : art.source.files)
            m_pages << QFileInfo(qString(read)).canonicalFilePath();
        for (const Art::Sprite &sprite : art.sprites)
            isNew = m_sprites.emplace(art.pages[sprite.page].file, sprite.frame.name).second || isNew;
        return isNew ? std::optional<Item>(std::move(art)) : std::nullopt;
    }

    /// For a GIF or an Aseprite file whose only frame is `whole`. Nothing if that is one sprite.
    std::optional<BareSheet> readAsSheet(const QString &file, const Frame &whole, const Progress &progress)
    {
        try {
            BareSheet sheet(file, m_options, progress);
            if (!hasGivenCut())
                return isPlainlySheet(whole, sheet) ? std::optional(std::move(sheet)) : std::nullopt;
            const std::vector<Frame> frames = sheet.cut().frames;
            if (frames.size() == 1 && frames.front().fullSize() == whole.fullSize())
                return std::nullopt;
            if (hasMarks(whole)) {
                m_imported.warnings << Text::tr("%1: It was cut as a sheet, so its slices were not used.")
                                           .arg(QFileInfo(file).fileName());
            }
            return sheet;
        } catch (const Error &error) {
            if (hasGivenCut())
                m_imported.warnings << Text::tr("%1. It was kept as one frame.").arg(qString(error.what()));
            return std::nullopt;
        }
    }

    bool hasGivenCut() const { return m_options.method || m_options.region; }

    /// `Attack1.png` and `Attack2.png` may be two frames or two strips. They are strips if each looks like one.
    void readRun(const QStringList &files, const Progress &progress)
    {
        std::vector<BareSheet> sheets;
        QStringList readable = files;
        for (qsizetype i = 0; i < files.size(); ++i) {
            if (!attempt(files[i],
                         [&] { sheets.emplace_back(files[i], m_options, progress.part(i, 2 * files.size())); })) {
                readable.removeOne(files[i]);
                continue;
            }
            const Detection &found = sheets.back().detection();
            const bool isStrip = sheets.back().detectedCell() && (found.isSure || found.guesses.front().frames > 2);
            if (readable.size() > 1 && !m_options.method && !isStrip) {
                readFrames(readable, progress.part(1, 2));
                return;
            }
        }
        std::ranges::move(sheets, std::back_inserter(m_items));
    }

    /// Numbered images, without those that cannot be read.
    void readFrames(QStringList files, const Progress &progress)
    {
        const auto readAll = [&] {
            Source source{SourceKind::Images};
            std::ranges::transform(files, std::back_inserter(source.files), &QString::toStdString);
            m_items.emplace_back(readArt(source, progress));
        };
        try {
            readAll();
        } catch (const Error &) {
            files.removeIf([&](const QString &file) {
                progress.report(0, 0);
                return !attempt(file, [&] { readPicture(file); });
            });
            if (!files.isEmpty())
                attempt(files.front(), readAll);
        }
    }

    /// A strip of two frames says little alone, so the cell that most sheets have is a hint for the rest.
    void agreeOnCell(const Progress &progress)
    {
        std::map<std::pair<int, int>, int> votes;
        for (const Item &item : m_items) {
            const auto *sheet = std::get_if<BareSheet>(&item);
            if (const auto cell = sheet ? sheet->detectedCell() : std::nullopt)
                votes[{cell->x, cell->y}] += sheet->detection().isSure ? 3 : 1;
        }
        if (votes.empty())
            return;
        const auto [width, height] =
            std::ranges::max_element(votes, {}, [](const auto &vote) { return vote.second; })->first;
        const PixelPair usual{width, height};
        for (std::size_t i = 0; m_items.size() > 1 && i < m_items.size(); ++i) {
            if (auto *sheet = std::get_if<BareSheet>(&m_items[i]);
                sheet && (sheet->detectedCell() != usual || !sheet->detection().isSure))
                sheet->detect(usual, progress.part(i, m_items.size()));
        }
    }

    void add(const BareSheet &bare)
    {
        auto [sheet, frames, warnings] = bare.cut();
        m_imported.add(std::move(sheet), bare.pixels(), std::move(frames));
        m_imported.warnings << warnings;
        if (!bare.detection().isSure)
            m_imported.guessedCuts.push_back(m_imported.project.sheets.back().id);
    }

    void add(const Art &art)
    {
        std::vector<Sheet> &sheets = m_imported.project.sheets;
        const std::size_t first = sheets.size();
        m_imported.add(art);
        for (std::size_t i = first; i < sheets.size(); ++i)
            sheets[i].colorKey = m_options.colorKey;
        if (hasGivenCut() && art.sprites.size() > 1)
            m_imported.warnings << Text::tr("%1: It has frames of its own, so it was not cut.").arg(qString(art.name));
    }

    const ImportOptions &m_options;
    std::vector<Item> m_items;
    /// The images of the atlases that were read, and their frames by image and name.
    QSet<QString> m_pages;
    std::set<std::pair<QString, std::string>> m_sprites;
    /// Each names a file that was left out.
    QStringList m_errors;
    /// The absolute paths that must not be left out, and whether one was.
    QSet<QString> m_needed;
    bool m_lacksNeeded = false;
    ImportedArt m_imported;
};

/// What its sheets' names start with, as `hero` for `hero_run` and `hero_jump`; or else its folder.
std::string characterName(const std::vector<Sheet> &sheets, const QStringList &paths)
{
    const QString first = qString(sheets.front().name);
    for (qsizetype end = first.size() - 1; sheets.size() > 1 && end > 0; --end) {
        const std::string start = first.first(end + 1).toStdString();
        if (QStringView(u" _-.").contains(first[end])
            && std::ranges::all_of(sheets, [&](const Sheet &sheet) { return sheet.name.starts_with(start); }))
            return first.first(end).toStdString();
    }
    const QString folder = QFileInfo(QFileInfo(paths.front()).canonicalFilePath()).fileName();
    return (paths.size() == 1 && QFileInfo(paths.front()).isDir() && !folder.isEmpty() ? folder : first).toStdString();
}

} // namespace

ImportedArt importArt(const QStringList &paths, const ImportOptions &options, const Progress &progress)
{
    if (options.asParts)
        return importParts(paths, options, progress);
    ArtImporter reader(options);
    reader.read(paths, progress);
    ImportedArt imported = reader.finish(progress);
    imported.name = characterName(imported.project.sheets, paths);
    return imported;
}

ImportedArt importArt(const Source &source, const Progress &progress)
{
    ImportedArt imported;
    imported.add(readArt(source, progress));
    if (source.kind == SourceKind::Parts)
        centrePivots(imported);
    else
        placeFeet(imported.project, imported.images, imported.guessedPivots);
    return imported;
}

} // namespace fliptween
