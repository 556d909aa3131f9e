#include "app/cli/command_line.h"

#include "app/cli/commands.h"
#include "authoring/export/export.h"
#include "authoring/files/text.h"
#include "runtime/model/limits.h"
#include "runtime/motion/scanner.h"

#include <CLI/CLI.hpp>

#include <QFileInfo>

namespace fliptween {
namespace {

/// Adds an option whose text `read` takes from a Scanner, and reports its errors as bad usage.
template<class Read>
CLI::Option *addScanned(CLI::App &command, const std::string &name, const std::string &help, Read read)
{
    const auto parse = [name, read](const std::string &text) {
        try {
            Scanner in(text);
            read(in);
            if (!in.atEnd())
                in.fail("unexpected text");
        } catch (const Error &error) {
            throw CLI::ValidationError(name, inQuotes(text) + ": " + error.what());
        }
    };
    return command.add_option_function<std::string>(name, parse, help);
}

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
    addScanned(sub, "--margin", "Pixels before the first cell",
               [grid](Scanner &in) { grid().margin = readPixels(in, 0); })
        ->type_name("N|XxY")
        ->needs(cell);
    addScanned(sub, "--spacing", "Pixels between cells", [grid](Scanner &in) { grid().spacing = readPixels(in, 0); })
        ->type_name("N|XxY")
        ->needs(cell);
    const auto islands = [&options]() -> Islands & { return methodAs<Islands>(options); };
    auto *flag = sub.add_flag_callback("--islands", islands, "Make a frame of each patch of pixels")->excludes(cell);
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
    sub.callback([&] { command.run(); });
}

void define(CLI::App &app, CheckCommand &command)
{
    CLI::App &sub = *app.add_subcommand("check", "Report every problem in a project and its images");
    sub.add_option("PROJECT", command.project, "The project to check")->required();
    sub.callback([&] { command.run(); });
}

void define(CLI::App &app, SampleCommand &command)
{
    CLI::App &sub = *app.add_subcommand("sample", "Print poses as JSON");
    sub.add_option("PROJECT", command.project, "A project or a JSON export")->required();
    sub.add_option_function<std::string>(
           "--animation", [&](const std::string &name) { command.animation = name; }, "The first by default")
        ->type_name("NAME");
    const auto times = [&](SampleCommand::Mode mode) {
        return [&command, mode](Scanner &in) {
            command.mode = mode;
            command.times = {in.expectNumber()};
            while (in.take(','))
                command.times.push_back(in.expectNumber());
        };
    };
    auto *at = addScanned(sub, "--at", "Times, in seconds", times(SampleCommand::Mode::At))->type_name("T,T,...");
    addScanned(sub, "--steps", "Steps of a player that starts at 0; adds events", times(SampleCommand::Mode::Steps))
        ->type_name("DT,DT,...")
        ->excludes(at);
    sub.callback([&] {
        if (command.times.empty())
            throw CLI::RequiredError("--at or --steps");
        command.run();
    });
}

/// Adds an option that sets `target` to a number in `range`, a whole one if the range is.
template<class Target, class Number>
CLI::Option *addRanged(CLI::App &command, const std::string &name, const std::string &help, Target &target,
                       std::pair<Number, Number> range)
{
    const auto read = [&target, range](Scanner &in) {
        const double value = in.expectNumber();
        if (value < range.first || value > range.second || static_cast<Number>(value) != value)
            fail(QString(std::is_integral_v<Number> ? "expected a whole number from %1 to %2"
                                                    : "expected a number from %1 to %2")
                     .arg(range.first)
                     .arg(range.second));
        target = static_cast<Number>(value);
    };
    return addScanned(command, name, help, read)->type_name("N");
}

/// Each with the flag of the formats that read it.
std::vector<std::pair<CLI::Option *, ExportOption>> addExportOptions(CLI::App &sub, ExportOptions &options)
{
    using enum ExportOption;
    AtlasOptions &atlas = options.atlas;
    const auto setAnimation = [&](const std::string &name) { options.animation = name; };
    return {
        {sub.add_option_function<std::string>("--animation", setAnimation, "The one to export")->type_name("NAME"),
         Animation},
        {addRanged(sub, "--fps", "Frames a second; the stage's by default", options.fps, exportRange::fps), Fps},
        {addRanged(sub, "--scale", "Enlarge this many times; 1 by default", options.scale, exportRange::scale), Scale},
        {sub.add_flag_callback(
             "--transparent", [&] { options.transparent = true; }, "Leave out the stage's background"),
         Transparent},
        {addRanged(sub, "--tolerance", "Largest error, in pixels and degrees; 0.05 by default", options.tolerance,
                   exportRange::tolerance),
         Tolerance},
        {sub.add_flag_callback(
             "--no-trim", [&] { atlas.trim = false; }, "Keep the transparent borders of frames"),
         Atlas},
        {sub.add_flag_callback(
             "--no-merge", [&] { atlas.mergeDuplicates = false; }, "Pack equal frames separately"),
         Merge},
        {addRanged(sub, "--padding", "Pixels between frames; 2 by default", atlas.padding, exportRange::padding),
         Atlas},
        {addRanged(sub, "--extrude", "Repeat each frame's edge outwards by this many pixels", atlas.extrusion,
                   exportRange::extrusion),
         Atlas},
        {addRanged(sub, "--max-size", "Largest side of a page; 4096 by default", atlas.maxSize, exportRange::maxSize),
         Atlas},
    };
}

std::string formatsThatRead(ExportOption option)
{
    QStringList names;
    for (const ExportFormat &format : exportFormats()) {
        if (format.options.testFlag(option))
            names << format.name;
    }
    return names.join(", ").toStdString();
}

void define(CLI::App &app, ExportCommand &command)
{
    CLI::App &sub = *app.add_subcommand("export", "Write a project for a game, for the web or as pictures");
    std::vector<std::string> names;
    std::string formats = "Formats:";
    for (const ExportFormat &format : exportFormats()) {
        names.emplace_back(format.name);
        formats += "\n  " + (QString(format.name).leftJustified(11) + ' ' + format.description).toStdString();
    }
    sub.add_option("PROJECT", command.project, "The project to export")->required();
    sub.add_option("--format", command.format, "See below")->required()->check(CLI::IsMember(names));
    const auto isNamed = [](const std::string &path) { return path.empty() ? "the path is empty" : ""; };
    sub.add_option("-o,--output", command.output, "The file or folder to write")
        ->required()
        ->type_name("PATH")
        ->check(isNamed);
    const auto options = addExportOptions(sub, command.options);
    for (const auto &[option, flag] : options)
        option->description(option->get_description() + " (" + formatsThatRead(flag) + ')');
    sub.footer(formats);
    sub.callback([&command, options] {
        for (const auto &[option, flag] : options) {
            if (option->count() > 0 && !findExportFormat(command.format)->options.testFlag(flag))
                throw CLI::ValidationError(option->get_name(), "does not apply to " + command.format + ", only to "
                                                                   + formatsThatRead(flag));
        }
        command.run();
    });
}

} // namespace

std::variant<ExitStatus, OpenEditor> runCommandLine(const QStringList &arguments)
{
    CLI::App app("Fliptween: sprite animation with curves and springs, for 2D games.", "fliptween");
    app.set_version_flag("--version", "fliptween " FLIPTWEEN_VERSION);
    app.require_subcommand(0, 1);
    app.footer("Exit status: 0, 1 for bad input, 2 for bad usage.");
    std::vector<std::string> files;
    app.add_option("FILE", files, "Open the editor on a project or on sprite sheets");
    std::tuple<ImportCommand, CheckCommand, SampleCommand, ExportCommand> commands;
    std::apply([&](auto &...command) { (define(app, command), ...); }, commands);

    // Before any command runs, or the files would be ignored in silence.
    app.parse_complete_callback([&] {
        if (!files.empty() && !app.get_subcommands().empty())
            throw CLI::ValidationError(inQuotes(files.front()) + " comes before the command");
    });

    std::vector<std::string> reversed;
    for (qsizetype i = arguments.size() - 1; i > 0; --i)
        reversed.push_back(arguments[i].toStdString());
    try {
        app.parse(reversed);
        if (!app.get_subcommands().empty())
            return ExitStatus::Success;
        OpenEditor editor;
        for (const std::string &file : files) {
            const QFileInfo info(qString(file));
            if (!info.exists() && info.suffix().isEmpty())
                throw CLI::ValidationError(inQuotes(file) + " is neither a command nor a file");
            if (!info.exists())
                fail(info.filePath(), Text::tr("there is no such file"));
            editor.files << info.filePath();
        }
        return editor;
    } catch (const CLI::ParseError &error) {
        return app.exit(error) == 0 ? ExitStatus::Success : ExitStatus::BadUsage;
    } catch (const Error &error) {
        std::cerr << error.what() << '\n';
    } catch (const std::bad_alloc &) {
        std::cerr << "there is not enough memory\n";
    }
    return ExitStatus::BadInput;
}

} // namespace fliptween
