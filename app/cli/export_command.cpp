#include "app/cli/export_command.h"

#include "app/cli/scanned_option.h"
#include "app/cli/watch.h"
#include "authoring/export/depfile.h"
#include "authoring/export/export_cache.h"
#include "authoring/files/project_file.h"
#include "authoring/files/text.h"
#include "runtime/model/names.h"

#include <QDateTime>
#include <QFileInfo>

#include <iostream>
#include <thread>

namespace fliptween {
namespace {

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

CLI::Option *addAnimationOption(CLI::App &sub, ExportOptions &options)
{
    const auto add = [&options](const std::string &name) {
        if (options.animation)
            options.followedBy.push_back(name);
        else
            options.animation = name;
    };
    return sub
        .add_option_function<std::string>("--animation", add, "The one to export; repeat it for several in a row")
        ->type_name("NAME")
        ->trigger_on_parse();
}

/// Each with the flag of the formats that read it.
std::vector<std::pair<CLI::Option *, ExportOption>> addExportOptions(CLI::App &sub, ExportOptions &options)
{
    using enum ExportOption;
    AtlasOptions &atlas = options.atlas;
    const auto setBackground = [&](const std::string &text) {
        options.background = parseColorArgument(text);
        if (!options.background)
            throw CLI::ValidationError("--background", inQuotes(text) + ": expected a colour as #rrggbb or #rgb");
    };
    CLI::Option *transparent =
        sub.add_flag_callback("--transparent", [&] { options.transparent = true; }, "Leave out the stage's background");
    return {
        {addAnimationOption(sub, options), Animation},
        {addRanged(sub, "--fps", "Frames a second; the stage's by default", options.fps, exportRange::fps), Fps},
        {addRanged(sub, "--scale", "Enlarge this many times; 1 by default", options.scale, exportRange::scale), Scale},
        {sub.add_option("--skin", options.skins, "A skin to put on; repeat it for several")
             ->type_name("NAME")
             ->allow_extra_args(false),
         Skins},
        {transparent, Transparent},
        {sub.add_option_function<std::string>("--background", setBackground, "In place of the stage's, as #rrggbb")
             ->type_name("COLOR")
             ->excludes(transparent),
         Transparent},
        {sub.add_flag_callback(
             "--crop", [&] { options.crop = true; }, "Keep only the part of the stage that the motion uses"),
         Sharing},
        {sub.add_flag_callback(
             "--loop", [&] { options.loop = true; }, "Play for ever, even an animation that plays once"),
         Sharing},
        {addRanged(sub, "--pause", "Loop, holding the last picture for this many seconds", options.pause,
                   exportRange::pause),
         Sharing},
        {addRanged(sub, "--tolerance", "Largest error, in pixels and degrees; 0.05 by default", options.tolerance,
                   exportRange::tolerance),
         Tolerance},
        {sub.add_flag_callback(
             "--fitted", [&] { options.isFitted = true; }, "Bake to Béziers, for a much smaller file"),
         Fitted},
        {sub.add_flag_callback(
             "--no-autoplay", [&] { options.autoplays = false; }, "Do not start the first animation by itself"),
         Autoplay},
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

/// Tells that a file has changed, or has come or gone.
using FileStamps = QHash<QString, std::pair<qint64, QDateTime>>;

FileStamps stampsOf(const QStringList &files)
{
    FileStamps stamps;
    for (const QString &file : files) {
        const QFileInfo info(file);
        stamps[file] = {info.size(), info.lastModified()};
    }
    return stamps;
}

void exportOnce(const ExportCommand &command, const ExportJob &job)
{
    QStringList warnings;
    runWatched(job.progress, [&] { warnings = exportProject(*findExportFormat(command.format), job); });
    for (const QString &warning : std::as_const(warnings))
        std::cerr << "warning: " << warning.toStdString() << '\n';
    if (!command.depfile.empty())
        writeDepfile(qString(command.depfile), job);
}

/// It looks at the files and is not told of changes, which also works across shared folders and containers.
[[noreturn]] void exportAfterEachChange(const ExportCommand &command)
{
    constexpr std::chrono::milliseconds pause(50);
    ExportJob job{{}, qString(command.project), qString(command.output), command.options};
    job.cache = std::make_shared<ExportCache>();
    FileStamps art;
    const auto noteArt = [&] {
        if (const FileStamps now = stampsOf(filesReadBy(job).mid(1)); std::exchange(art, now) != now)
            job.images = {};
    };
    for (;;) {
        // Each stamp is taken before its file is read, so no change is missed.
        const FileStamps project = stampsOf({job.projectFile});
        try {
            noteArt(); // In case the project cannot be read.
            job.project = loadProject(job.projectFile);
            noteArt();
            job.images.readAll(job.project);
            exportOnce(command, job);
            std::cerr << "exported " << command.output << '\n';
        } catch (const Error &error) {
            std::cerr << error.what() << '\n';
        }
        while (stampsOf(project.keys()) == project && stampsOf(art.keys()) == art)
            std::this_thread::sleep_for(pause);
    }
}

} // namespace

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
    sub.add_flag("--watch", command.watches, "Export again whenever the project, its images or its sounds change");
    sub.add_option("--depfile", command.depfile, "Also write the files that were read, as a rule for Make or Ninja")
        ->type_name("PATH")
        ->check(isNamed);
    sub.footer(formats);
    sub.callback([&command, options] {
        for (const auto &[option, flag] : options) {
            if (option->count() > 0 && !findExportFormat(command.format)->options.testFlag(flag))
                throw CLI::ValidationError(option->get_name(), "does not apply to " + command.format + ", only to "
                                                                   + formatsThatRead(flag));
        }
        if (!command.options.followedBy.empty()
            && !findExportFormat(command.format)->options.testFlag(ExportOption::Sharing)) {
            throw CLI::ValidationError("--animation", "can be given more than once only for "
                                                          + formatsThatRead(ExportOption::Sharing));
        }
        command.run();
    });
}

void ExportCommand::run() const
{
    if (watches)
        exportAfterEachChange(*this);
    exportOnce(*this, {loadProject(qString(project)), qString(project), qString(output), options});
    // An output that was up to date is not written, but a build system goes by its time.
    std::error_code cannotTouch;
    std::filesystem::last_write_time(QFileInfo(qString(output)).filesystemFilePath(),
                                     std::filesystem::file_time_type::clock::now(), cannotTouch);
}

} // namespace fliptween
