#include "app/cli/import_command.h"

#include "app/cli/scanned_option.h"
#include "app/cli/watch.h"
#include "authoring/files/project_file.h"
#include "authoring/files/text.h"
#include "authoring/import/add_art.h"
#include "runtime/model/limits.h"
#include "runtime/model/names.h"
#include "runtime/model/validate.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <iostream>

namespace fliptween {
namespace {

int readWhole(Scanner &in, int least, int most = limits::pixels)
{
    const double value = in.expectNumber();
    if (value != std::floor(value) || value < least || value > most)
        throw Error("expected whole numbers from " + std::to_string(least) + " to " + std::to_string(most));
    return static_cast<int>(value);
}

/// `N` or `WxH`.
PixelPair readPixels(Scanner &in, int least)
{
    const int x = readWhole(in, least);
    return {x, in.take('x') || in.take('X') ? readWhole(in, least) : x};
}

/// `COLUMNSxROWS`. One number alone could mean a row or a square, so it is refused.
PixelPair readCount(Scanner &in)
{
    const int columns = readWhole(in, 1);
    if (!in.take('x') && !in.take('X'))
        in.fail("expected COLUMNSxROWS");
    return {columns, readWhole(in, 1)};
}

/// `X,Y,W,H`.
PixelRect readRegion(Scanner &in)
{
    std::array<int, 4> numbers{};
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        if (i > 0 && !in.take(','))
            in.fail("expected X,Y,W,H");
        numbers[i] = readWhole(in, i < 2 ? 0 : 1);
    }
    return {numbers[0], numbers[1], numbers[2], numbers[3]};
}

template<class Method>
Method &methodAs(ImportOptions &options)
{
    if (!options.method || !std::holds_alternative<Method>(*options.method))
        options.method = Method{};
    return std::get<Method>(*options.method);
}

void defineCut(CLI::App &sub, ImportOptions &options)
{
    const auto grid = [&options]() -> Grid & { return methodAs<Grid>(options); };
    auto *cell = addScanned(sub, "--cell", "Size of a cell; detected if not given",
                            [grid](Scanner &in) { grid().cell = readPixels(in, 1); });
    cell->type_name("WxH");
    auto *count = addScanned(sub, "--count", "Columns and rows that fill the sheet, at a pitch that need not be whole",
                             [grid](Scanner &in) { grid().count = readCount(in); });
    count->type_name("COLUMNSxROWS")->excludes(cell);
    addScanned(sub, "--margin", "Pixels before the first cell; needs --cell or --count", [grid](Scanner &in) {
        grid().margin = readPixels(in, 0);
    })->type_name("N|XxY");
    addScanned(sub, "--spacing", "Pixels between cells; needs --cell or --count", [grid](Scanner &in) {
        grid().spacing = readPixels(in, 0);
    })->type_name("N|XxY");
    const auto islands = [&options]() -> Islands & { return methodAs<Islands>(options); };
    auto *flag =
        sub.add_flag_callback("--islands", islands, "Make a frame of each patch of pixels")->excludes(cell, count);
    addScanned(sub, "--threshold", "Alpha, 0 to 254, above which a pixel is in a patch",
               [islands](Scanner &in) { islands().threshold = readWhole(in, 0, 254); })
        ->type_name("N")
        ->needs(flag);
    addScanned(sub, "--join", "Blank pixels across which patches are one frame",
               [islands](Scanner &in) { islands().join = readWhole(in, 0, limits::islandJoin); })
        ->type_name("N")
        ->needs(flag);
    addScanned(sub, "--region", "Cut only this part of a sheet", [&options](Scanner &in) {
        options.region = readRegion(in);
    })->type_name("X,Y,W,H");
}

void defineColorKey(CLI::App &sub, ImportOptions &options)
{
    const auto read = [&options](const std::string &text) {
        options.findsColorKey = false;
        options.colorKey = parseColorArgument(text);
        if (!options.colorKey && text != "none")
            throw CLI::ValidationError("--color-key", inQuotes(text) + ": expected a colour such as ff00ff, or none");
    };
    sub.add_option_function<std::string>("--color-key", read, "The colour to make transparent; detected if not given")
        ->type_name("COLOR|none");
}

} // namespace

void define(CLI::App &app, ImportCommand &command)
{
    CLI::App &sub = *app.add_subcommand("import", "Make a project from sprite sheets and other art");
    sub.add_option("FILE", command.files,
                   "Sheets, atlases, Aseprite files, GIFs, numbered images or folders; several are one character")
        ->required();
    sub.add_option("-o,--output", command.output, "The project to write, NAME.flip.json")
        ->required()
        ->type_name("PROJECT");
    defineCut(sub, command.options);
    defineColorKey(sub, command.options);
    sub.add_flag("--parts", command.options.asParts,
                 "Make a node of each layer of an Aseprite or Photoshop file, or of each image")
        ->excludes("--cell", "--count", "--islands", "--region");
    command.options.needsEveryPath = true;
    sub.add_flag_callback(
        "--skip-bad-files", [&command] { command.options.needsEveryPath = false; },
        "Leave out a FILE that cannot be used, with a warning");
    sub.callback([&sub, &command] {
        for (const char *gap : {"--margin", "--spacing"}) {
            if (sub.count(gap) > 0 && sub.count("--cell") + sub.count("--count") == 0)
                throw CLI::RequiresError(gap, "--cell or --count");
        }
        command.run();
    });
}

void ImportCommand::run() const
{
    QStringList paths;
    for (const std::string &file : files)
        paths << qString(file);
    const Progress progress;
    ImportedArt imported;
    runWatched(progress, [&] { imported = importArt(paths, options, progress); });
    Project project = blankProject();
    addImportedArt(project, imported);
    if (auto problems = validate(project); !problems.empty())
        throw ProjectError(std::move(problems), files.front());
    saveProject(project, qString(output));

    if (const auto count = std::ranges::count_if(imported.parts, [](const auto &part) { return !part.frames.empty(); }))
        std::cerr << imported.name << ": " << count << (count == 1 ? " part\n" : " parts\n");
    for (const Sheet &sheet :
         std::span(imported.project.sheets).first(options.asParts ? 0 : imported.project.sheets.size())) {
        const PixelPair size = sheet.frames.front().fullSize();
        std::cerr << sheet.name << ": " << sheet.frames.size() << (sheet.frames.size() == 1 ? " frame" : " frames");
        if (std::ranges::all_of(sheet.frames, [size](const Frame &frame) { return frame.fullSize() == size; }))
            std::cerr << " of " << size.x << 'x' << size.y;
        if (std::ranges::count(imported.guessedCuts, sheet.id) > 0)
            std::cerr << ", but that is a guess; --cell, --count or --islands overrides it";
        std::cerr << '\n';
    }
    for (const QString &warning : std::as_const(imported.warnings))
        std::cerr << "warning: " << warning.toStdString() << '\n';
}

} // namespace fliptween
