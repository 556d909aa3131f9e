#include "app/cli/command_line.h"

#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/export_command.h"
#include "app/cli/import_command.h"
#include "app/cli/scanned_option.h"
#include "authoring/files/text.h"

#include <CLI/CLI.hpp>

#include <QFileInfo>

#include <iostream>
#include <tuple>

namespace fliptween {
namespace {

void define(CLI::App &app, CheckCommand &command)
{
    CLI::App &sub = *app.add_subcommand("check", "Report every problem in a project and its images");
    sub.add_option("PROJECT", command.project, "The project to check")->required();
    sub.callback([&] { command.run(); });
}

void define(CLI::App &app, AddonCommand &command)
{
    CLI::App &sub = *app.add_subcommand("addon", "Put Fliptween's add-on in a Godot 4 project, or update it there");
    sub.add_option("FOLDER", command.godotProject, "The folder that has project.godot")->required();
    sub.callback([&] { command.run(); });
}

TimedInput readTimedInput(const std::string &text)
{
    TimedInput input{};
    scanArgument("--input", text, [&](Scanner &in) {
        input.time = in.expectNumber();
        if (input.time < 0)
            in.fail("expected a time of 0 or more");
        in.expect(':');
        // A name may hold any character, so the value is what follows the last "=".
        const std::size_t equals = text.rfind('=');
        input.name = text.substr(in.position(), equals - in.position());
        if (input.name.empty())
            in.fail("expected a name");
        in.take(input.name);
        if (in.take('='))
            input.value = in.take("true") ? 1 : in.take("false") ? 0 : in.expectNumber();
    });
    return input;
}

void define(CLI::App &app, SampleCommand &command)
{
    CLI::App &sub = *app.add_subcommand("sample", "Print poses as JSON");
    sub.add_option("PROJECT", command.project, "A project or a JSON export")->required();
    auto *animation = sub.add_option_function<std::string>(
                             "--animation", [&](const std::string &name) { command.choice.animation = name; },
                             "By default the first, or with --steps the project's machines")
                          ->type_name("NAME");
    sub.add_option("--skin", command.choice.skins, "A skin to put on; repeat it for several, and the later wins")
        ->type_name("NAME")
        ->allow_extra_args(false);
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
    sub.add_option_function<std::vector<std::string>>(
           "--input",
           [&](const std::vector<std::string> &texts) {
               std::ranges::transform(texts, std::back_inserter(command.choice.inputs), readTimedInput);
           },
           "Set an input, or fire a trigger, at that total of the steps; repeat it for several")
        ->type_name("TIME:NAME[=VALUE]")
        ->allow_extra_args(false)
        ->excludes(at, animation);
    sub.callback([&] {
        if (command.times.empty())
            throw CLI::RequiredError("--at or --steps");
        command.run();
    });
}

} // namespace

std::variant<ExitStatus, OpenEditor> runCommandLine(const QStringList &arguments)
{
    prepareConsole();
    CLI::App app("Fliptween: sprite animation with curves and springs, for 2D games.", "fliptween");
    app.set_version_flag("--version", "fliptween " FLIPTWEEN_VERSION);
    app.require_subcommand(0, 1);
    app.allow_windows_style_options(false); // Or a path that starts with "/" would be an option there.
    app.footer("Exit status: 0, 1 for bad input, 2 for bad usage.");
    std::vector<std::string> files;
    app.add_option("FILE", files, "Open the editor on a project or on sprite sheets");
    std::tuple<ImportCommand, CheckCommand, SampleCommand, ExportCommand, AddonCommand> commands;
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
            // Where no message would be seen, the editor gives its own.
            const bool isRefused = !info.exists() && canPrint();
            if (isRefused && info.suffix().isEmpty())
                throw CLI::ValidationError(inQuotes(file) + " is neither a command nor a file");
            if (isRefused)
                fail(info.filePath(), Text::tr("there is no such file"));
            editor.files << info.filePath();
        }
        closeOwnConsole();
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
