#pragma once

#include "authoring/actions/adding_art.h"
#include "authoring/document/saving.h"
#include "tests/authoring/pictures.h"
#include "tests/authoring/projects.h"

namespace fliptween::test {

/// A document with no window, and a folder for its files.
struct OpenDocument : Document {
    OpenDocument()
    {
        connect(this, &Document::refused, this, [this](const QString &cause) { refusals << cause; });
        connect(this, &Document::notice, this, [this](const QString &text) { notices << text; });
        reset(blankProject());
    }

    /// With the image imported as `s.png`, and no undo steps.
    explicit OpenDocument(const QImage &image) : OpenDocument()
    {
        const ImportedArt art = importArt({folder.write("s.png", image)});
        Project imported = blankProject();
        addImportedArt(imported, art);
        reset(imported, {}, art.images);
    }

    void settle()
    {
        if (!QTest::qWaitFor([this] { return !isBusy(); }, 60'000))
            throw std::runtime_error("a job never ended");
    }

    /// Starts saving. `saves` then gets "saved", "conflicts" or the cause of the failure.
    void save(const QString &path, IfChangedOnDisk ifChanged = IfChangedOnDisk::Ask)
    {
        saveDocument(*this, path, ifChanged,
                     {[this] { saves << "saved"; }, [this] { saves << "conflicts"; },
                      [this](const QString &cause) { saves << cause; }});
    }

    void setWidth(int width)
    {
        apply("Width", [width](Project &edited, Selection &) { edited.stage.width = width; });
    }

    int steps() { return undoStack().index(); }
    QRgb pixel(int x, int y) const { return images().get(project().sheets.front()).exact.pixel(x, y); }
    QString report() const { return selection().losses.join(' '); }

    Scratch folder;
    QStringList refusals;
    QStringList notices;
    QStringList saves;
};

} // namespace fliptween::test
