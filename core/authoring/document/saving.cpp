#include "authoring/document/saving.h"

#include "authoring/files/text.h"

#include <QFileInfo>

namespace fliptween {

OpenedProject openProjectFile(const QString &file, const Progress &progress)
{
    OpenedProject opened;
    opened.project = loadProject(file, &opened.stored);
    for (std::size_t i = 0; i < opened.project.sheets.size(); ++i) {
        progress.report(i, opened.project.sheets.size());
        opened.images.get(opened.project.sheets[i]);
    }
    return opened;
}

void saveDocument(Document &document, const QString &file, IfChangedOnDisk ifChanged, const SaveHandlers &handlers)
{
    document.cancel();
    const auto prepare = [=, &document]() -> Jobs::Work {
        return [=, &document, project = document.committed(),
                before = document.stored()](const Progress &) -> Jobs::Finish {
            if (ifChanged == IfChangedOnDisk::Ask && before.path == file && before.wasChanged())
                return handlers.conflicts;
            StoredFile stored = before;
            const Project saved = saveProject(project, file, &stored);
            const ImageStore moved;
            for (std::size_t i = 0; i < saved.sheets.size(); ++i) {
                if (saved.sheets[i].madeImage.empty() && saved.sheets[i].image != project.sheets[i].image)
                    moved.get(saved.sheets[i]);
            }
            return [=, &document, relocation = Relocation(project, saved)] {
                document.markSaved(project, stored, relocation, moved);
                handlers.saved();
            };
        };
    };
    document.editJobs().start({.title = Text::tr("Saving %1").arg(QFileInfo(file).fileName()),
                               .failed = handlers.failed,
                               .prepare = prepare,
                               .kind = Jobs::Kind::Save});
}

} // namespace fliptween
