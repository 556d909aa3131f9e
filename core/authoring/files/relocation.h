#pragma once

#include "runtime/model/project.h"

#include <map>

namespace fliptween {

/// The paths that saving has changed, as when it copies an example's images beside the project.
class Relocation {
public:
    /// `saved` is `project` as `saveProject` returned it.
    Relocation(const Project &project, const Project &saved)
    {
        for (std::size_t i = 0; i < project.sheets.size(); ++i) {
            const Sheet &from = project.sheets[i];
            const Sheet &to = saved.sheets[i];
            add(from.id, from.image, to.image);
            for (std::size_t file = 0; from.source && file < from.source->files.size(); ++file)
                add(from.id, from.source->files[file], to.source->files[file]);
        }
        for (std::size_t i = 0; i < project.sounds.size(); ++i)
            add({}, project.sounds[i].file, saved.sounds[i].file);
    }

    bool isEmpty() const { return m_paths.empty(); }

    /// Makes the same changes in any version of the project.
    void applyTo(Project &project) const
    {
        for (Sheet &sheet : project.sheets) {
            move(sheet.id, sheet.image);
            for (std::size_t file = 0; sheet.source && file < sheet.source->files.size(); ++file)
                move(sheet.id, sheet.source->files[file]);
        }
        for (Sound &sound : project.sounds)
            move({}, sound.file);
    }

private:
    void add(SheetId sheet, const std::string &from, const std::string &to)
    {
        if (from != to)
            m_paths[{sheet, from}] = to;
    }

    void move(SheetId sheet, std::string &path) const
    {
        if (const auto found = m_paths.find({sheet, path}); found != m_paths.end())
            path = found->second;
    }

    /// Those of sounds have no sheet.
    std::map<std::pair<SheetId, std::string>, std::string> m_paths;
};

} // namespace fliptween
