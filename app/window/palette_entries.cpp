#include "app/window/palette_entries.h"

#include "authoring/document/document.h"
#include "authoring/files/text.h"

#include <QMenuBar>

#include <map>

namespace fliptween {
namespace {

/// Without the mark of its mnemonic, and without the dots that announce a dialog.
QString plainTitle(const QAction &action)
{
    QString title = action.text();
    for (qsizetype at = title.indexOf('&'); at >= 0; at = title.indexOf('&', at + 1))
        title.remove(at, 1);
    return title.remove(u'…');
}

void addMenuEntries(const QList<QAction *> &actions, const QString &place, std::vector<PaletteEntry> &entries)
{
    for (QAction *action : actions) {
        const QString title = plainTitle(*action);
        if (const QMenu *menu = action->menu())
            addMenuEntries(menu->actions(), place.isEmpty() ? title : place + " › " + title, entries);
        else if (!action->isSeparator() && std::ranges::count(entries, action, &PaletteEntry::action) == 0)
            entries.push_back({title, place, action, [action] { action->trigger(); }});
    }
}

/// Best first.
enum class Match { WholeTitle, StartOfTitle, StartsOfWords, InTitle, Elsewhere, None };

Match matchOf(const PaletteEntry &entry, const QStringList &words)
{
    const QString title = entry.title.toCaseFolded();
    const auto hasAll = [&words](const QString &text, const QString &before = {}) {
        return std::ranges::all_of(words, [&](const QString &word) { return text.contains(before + word); });
    };
    if (title.startsWith(words.join(' ')))
        return title == words.join(' ') ? Match::WholeTitle : Match::StartOfTitle;
    if (hasAll(title))
        return hasAll(' ' + title, " ") ? Match::StartsOfWords : Match::InTitle;
    const QString tip = entry.action ? entry.action->toolTip() : QString();
    return hasAll((title + ' ' + entry.place + ' ' + tip).toCaseFolded()) ? Match::Elsewhere : Match::None;
}

} // namespace

bool PaletteEntry::isEnabled() const
{
    return !action || action->isEnabled();
}

std::vector<PaletteEntry> paletteEntries(const QMenuBar &menus, Document &document)
{
    std::vector<PaletteEntry> entries;
    addMenuEntries(menus.actions(), {}, entries);
    for (const Node &node : document.project().nodes) {
        entries.push_back({qString(node.name), Text::tr("Node"), nullptr, [&document, id = node.id] {
                               document.select([&](Selection &picked) { picked.pickNode(document.project(), id); });
                           }});
    }
    for (const Animation &animation : document.project().animations) {
        entries.push_back({qString(animation.name), Text::tr("Animation"), nullptr, [&document, id = animation.id] {
                               document.select(
                                   [&](Selection &picked) { picked.pickAnimation(document.project(), id); });
                           }});
    }
    return entries;
}

std::vector<const PaletteEntry *> findEntries(const std::vector<PaletteEntry> &entries, const QString &query)
{
    const QStringList words = query.toCaseFolded().split(' ', Qt::SkipEmptyParts);
    std::multimap<std::pair<bool, Match>, const PaletteEntry *> ranking;
    for (const PaletteEntry &entry : entries) {
        if (const Match match = matchOf(entry, words); match != Match::None)
            ranking.emplace(std::pair(!entry.isEnabled(), match), &entry);
    }
    std::vector<const PaletteEntry *> found;
    found.reserve(ranking.size());
    for (const auto &[rank, entry] : ranking)
        found.push_back(entry);
    return found;
}

} // namespace fliptween
