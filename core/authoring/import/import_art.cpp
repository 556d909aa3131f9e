#include "authoring/import/import_art.h"

#include "authoring/files/text.h"
#include "authoring/import/feet.h"
#include "authoring/import/formats/read_art.h"
#include "authoring/import/gather.h"
#include "authoring/slice/background.h"
#include "authoring/slice/cut.h"
#include "authoring/slice/detect.h"

#include <QFileInfo>

namespace fliptween {
namespace {

/// A picture that is to be cut.
struct BareSheet {
    QString file;
    /// With the colour key applied.
    QImage pixels;
    /// With no more than its colour key yet.
    Sheet keyed;
    Detection detection;

    /// Of the best guess, if that is a grid of several frames.
    std::optional<PixelPair> cell() const
    {
        const Guess *best = detection.guesses.empty() ? nullptr : &detection.guesses.front();
        const Grid *grid = best && best->frames > 1 ? std::get_if<Grid>(&best->method) : nullptr;
        return grid ? std::optional(grid->cell) : std::nullopt;
    }
};

using Item = std::variant<BareSheet, Art>;

class ArtImporter {
public:
    explicit ArtImporter(const ImportOptions &options) : m_options(options) {}

    void read(const Gathered &files, const Progress &progress)
    {
        // Data files first, as the images that they describe are no sheets of their own.
        std::map<qsizetype, Art> sources;
        const qsizetype steps = files.paths.size() + 1;
        qsizetype step = 0;
        for (qsizetype i = 0; i < files.paths.size(); ++i) {
            if (const auto kind = sourceKindOf(files.paths[i])) {
                if (auto art = readSource(*kind, files.paths[i], files.found.contains(files.paths[i]),
                                          progress.part(step++, steps)))
                    sources.emplace(i, std::move(*art));
            }
        }
        QStringList pictures = files.paths;
        pictures.removeIf([this](const QString &file) {
            return sourceKindOf(file) || m_pages.contains(QFileInfo(file).canonicalFilePath());
        });
        const QHash<QString, QStringList> runs = runsOfImages(pictures);
        for (qsizetype i = 0; i < files.paths.size(); ++i) {
            if (const auto source = sources.extract(i)) {
                m_items.emplace_back(std::move(source.mapped()));
            } else if (const QStringList run = runs.value(files.paths[i]); !run.isEmpty()) {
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
            if (const auto *sheet = std::get_if<BareSheet>(&item))
                add(*sheet);
            else
                m_imported.add(std::get<Art>(item));
        }
        if (m_items.empty())
            fail((m_imported.warnings + QStringList(Text::tr("there is no art to import"))).join('\n'));
        placeFeet(m_imported.project, m_imported.images, m_imported.guessedPivots);
        return std::move(m_imported);
    }

private:
    /// Nothing for a part of a multi-pack that has been read, or for a folder's stray data file.
    std::optional<Art> readSource(SourceKind kind, const QString &file, bool mayBeStray, const Progress &progress)
    {
        try {
            Art art = readArt({kind, {file.toStdString()}}, progress);
            bool isNew = kind != SourceKind::Atlas;
            for (const Art::Page &page : art.pages)
                m_pages << QFileInfo(page.file).canonicalFilePath();
            for (const Art::Sprite &sprite : art.sprites) {
                const QString page = art.pages[sprite.page].file;
                isNew = m_sprites.emplace(page, sprite.frame.name).second || isNew;
            }
            return isNew ? std::optional(std::move(art)) : std::nullopt;
        } catch (const Error &error) {
            if (!mayBeStray || kind != SourceKind::Atlas)
                throw;
            m_imported.warnings << Text::tr("Left out %1").arg(qString(error.what()));
            return std::nullopt;
        }
    }

    /// `Attack1.png` and `Attack2.png` may be two frames or two strips: their pixels tell.
    void readRun(const QStringList &files, const Progress &progress)
    {
        std::vector<BareSheet> sheets;
        for (qsizetype i = 0; i < files.size(); ++i) {
            const BareSheet &sheet = sheets.emplace_back(readSheet(files[i], progress.part(i, 2 * files.size())));
            const bool isStrip = sheet.cell() && (sheet.detection.isSure || sheet.detection.guesses.front().frames > 2);
            if (files.size() > 1 && !m_options.method && !isStrip) {
                Source source{SourceKind::Images};
                std::ranges::transform(files, std::back_inserter(source.files), &QString::toStdString);
                m_items.emplace_back(readArt(source, progress.part(1, 2)));
                return;
            }
        }
        std::ranges::move(sheets, std::back_inserter(m_items));
    }

    BareSheet readSheet(const QString &file, const Progress &progress) const
    {
        BareSheet sheet{file, readImage(file), {}, {}};
        if (const auto background = findBackground(sheet.pixels))
            sheet.keyed = {.colorKey = toColor(QColor(background->color)), .colorKeyTolerance = background->noise};
        applyColorKey(sheet.pixels, sheet.keyed);
        if (m_options.region && !sheet.pixels.rect().contains(toQRect(*m_options.region))) {
            fail(file, Text::tr("the region reaches outside the image, which is %1 × %2")
                           .arg(sheet.pixels.width())
                           .arg(sheet.pixels.height()));
        }
        if (!m_options.method)
            detect(sheet, m_options.usualCell, progress);
        return sheet;
    }

    void detect(BareSheet &sheet, std::optional<PixelPair> cell, const Progress &progress) const
    {
        sheet.detection = detectCuts(sheet.pixels, regionOf({.region = m_options.region}, sheet.pixels.size()),
                                     {QFileInfo(sheet.file).fileName(), cell}, progress);
    }

    /// A strip of two frames says little alone, so the cell that most sheets have is a hint for the rest.
    void agreeOnCell(const Progress &progress)
    {
        std::map<std::pair<int, int>, int> votes;
        for (const Item &item : m_items) {
            const auto *sheet = std::get_if<BareSheet>(&item);
            if (const auto cell = sheet ? sheet->cell() : std::nullopt)
                votes[{cell->x, cell->y}] += sheet->detection.isSure ? 3 : 1;
        }
        if (votes.empty())
            return;
        const auto [width, height] =
            std::ranges::max_element(votes, {}, [](const auto &vote) { return vote.second; })->first;
        const PixelPair usual{width, height};
        for (std::size_t i = 0; m_items.size() > 1 && i < m_items.size(); ++i) {
            if (auto *sheet = std::get_if<BareSheet>(&m_items[i]);
                sheet && (sheet->cell() != usual || !sheet->detection.isSure))
                detect(*sheet, usual, progress.part(i, m_items.size()));
        }
    }

    void add(const BareSheet &bare)
    {
        const QFileInfo file(bare.file);
        Sheet sheet = bare.keyed;
        sheet.name = file.completeBaseName().isEmpty() ? "sheet" : file.completeBaseName().toStdString();
        sheet.image = file.canonicalFilePath().toStdString();
        if (m_options.method || !bare.detection.guesses.empty())
            sheet.slice = {
                {m_options.method ? *m_options.method : bare.detection.guesses.front().method, m_options.region}};
        std::vector<Frame> frames;
        try {
            frames = cutFrames(bare.pixels, sheet.slice);
        } catch (const Error &error) {
            fail(bare.file, qString(error.what()));
        }
        if (frames.empty())
            fail(bare.file, Text::tr("every cell is transparent"));
        m_imported.add(std::move(sheet), bare.pixels, std::move(frames));
        if (!bare.detection.isSure)
            m_imported.guessedCuts.push_back(m_imported.project.sheets.back().id);
    }

    const ImportOptions &m_options;
    std::vector<Item> m_items;
    QSet<QString> m_pages;
    std::set<std::pair<QString, std::string>> m_sprites;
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
    ArtImporter reader(options);
    reader.read(gatherFiles(paths, progress), progress);
    ImportedArt imported = reader.finish(progress);
    imported.name = characterName(imported.project.sheets, paths);
    return imported;
}

ImportedArt importArt(const Source &source, const Progress &progress)
{
    ImportedArt imported;
    imported.add(readArt(source, progress));
    placeFeet(imported.project, imported.images, imported.guessedPivots);
    return imported;
}

} // namespace fliptween
