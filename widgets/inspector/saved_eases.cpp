#include "widgets/inspector/saved_eases.h"

#include <fliptween/error.h>

#include <QInputDialog>
#include <QMenu>
#include <QSettings>

namespace fliptween {

SavedEases::SavedEases(Workspace &workspace) : EaseGallery(workspace, tr("Saved easings"))
{
    load();
    setToolTip(tr("Your saved easings. Right-click one to rename or delete it."));
    connect(this, &EaseGallery::menuRequested, this, [this](std::size_t index, QPoint at) {
        QMenu menu(this);
        menu.addAction(tr("Rename Preset…"), this, [this, index] {
            std::vector<Tile> saved = tiles();
            saved[index].name = QInputDialog::getText(this, tr("Rename Easing"), tr("Name of the preset"),
                                                      QLineEdit::Normal, saved[index].name)
                                    .trimmed();
            if (!saved[index].name.isEmpty())
                store(saved);
        });
        menu.addAction(tr("Delete Preset"), this, [this, index] {
            std::vector<Tile> saved = tiles();
            saved.erase(saved.begin() + static_cast<std::ptrdiff_t>(index));
            store(saved);
        });
        menu.exec(at);
    });
}

void SavedEases::load()
{
    QSettings settings;
    std::vector<Tile> saved;
    for (int i = 0, count = settings.beginReadArray("easings"); i < count; ++i) {
        settings.setArrayIndex(i);
        try {
            saved.push_back(
                {settings.value("name").toString(), parseEase(settings.value("ease").toString().toStdString())});
        } catch (const Error &error) {
            qWarning("A saved easing was passed over: %s", error.what());
        }
    }
    setTiles(std::move(saved));
}

void SavedEases::store(const std::vector<Tile> &saved)
{
    QSettings settings;
    settings.remove("easings");
    settings.beginWriteArray("easings");
    int index = 0;
    for (const Tile &tile : saved) {
        settings.setArrayIndex(index++);
        settings.setValue("name", tile.name);
        settings.setValue("ease", QString::fromStdString(easeText(tile.ease)));
    }
    settings.endArray();
    setTiles(saved);
}

void SavedEases::askToSave(const Ease &ease)
{
    const QString name = QInputDialog::getText(this, tr("Save Easing"), tr("Name of the preset")).trimmed();
    if (name.isEmpty())
        return;
    load(); // Another window may have saved some.
    std::vector<Tile> saved = tiles();
    std::erase_if(saved, [&](const Tile &tile) { return tile.name == name; });
    saved.push_back({name, ease});
    store(saved);
}

} // namespace fliptween
