#include "widgets/workspace/keymap.h"

#include <QMetaEnum>
#include <QSettings>

namespace fliptween {
namespace {

/// By the command's name in the code, which neither a translation nor a new command changes.
QString settingOf(Command command)
{
    return QString("shortcuts/") + QMetaEnum::fromType<Command>().valueToKey(static_cast<int>(command));
}

/// A key that two commands share would run neither, so the others lose it. Returns those.
std::vector<Command> giveShortcuts(Commands &commands, Command command, const QList<QKeySequence> &keys)
{
    std::vector<Command> losers;
    for (const Command other : commands.all()) {
        QList<QKeySequence> kept = commands[other]->shortcuts();
        if (other != command && kept.removeIf([&](const QKeySequence &key) { return keys.contains(key); }) > 0) {
            commands.setShortcuts(other, kept);
            losers.push_back(other);
        }
    }
    commands.setShortcuts(command, keys);
    return losers;
}

/// Only differences are stored, so that the defaults of a later release come through.
void storeShortcuts(const Commands &commands, Command command)
{
    QStringList texts;
    for (const QKeySequence &key : commands[command]->shortcuts())
        texts << key.toString();
    if (commands[command]->shortcuts() == commands.defaultShortcuts(command))
        QSettings().remove(settingOf(command));
    else
        QSettings().setValue(settingOf(command), texts);
}

} // namespace

void applyKeymap(Commands &commands)
{
    for (const Command command : commands.all())
        commands.setShortcuts(command, commands.defaultShortcuts(command));
    const QSettings settings;
    for (const Command command : commands.all()) {
        if (!settings.contains(settingOf(command)))
            continue;
        QList<QKeySequence> keys;
        for (const QString &text : settings.value(settingOf(command)).toStringList())
            keys << QKeySequence::fromString(text);
        keys.removeAll(QKeySequence());
        giveShortcuts(commands, command, keys);
    }
}

std::vector<Command> assignShortcuts(Commands &commands, Command command, const QList<QKeySequence> &keys)
{
    std::vector<Command> losers = giveShortcuts(commands, command, keys);
    storeShortcuts(commands, command);
    for (const Command loser : losers)
        storeShortcuts(commands, loser);
    return losers;
}

} // namespace fliptween
