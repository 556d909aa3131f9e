#include "app/cli/export_command.h"

#include "app/cli/scanned_option.h"
#include "app/cli/watch.h"
#include "authoring/files/project_file.h"
#include "authoring/files/text.h"
#include "runtime/model/names.h"

#include <iostream>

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
    ExportJob job{loadProject(qString(project)), qString(project), qString(output), options};
    QStringList warnings;
    runWatched(job.progress, [&] { warnings = exportProject(*findExportFormat(format), job); });
    for (const QString &warning : std::as_const(warnings))
        std::cerr << "warning: " << warning.toStdString() << '\n';
}

} // namespace fliptween
