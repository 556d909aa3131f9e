#pragma once

#include "authoring/export/godot/syntax.h"
#include "authoring/export/writers.h"

#include <map>

namespace fliptween::godot {

/// Every frame of a project, upright, on PNG pages.
struct SpritePages {
    struct Entry {
        const Frame *frame = nullptr;
        std::size_t page = 0;
        QRect region;
    };

    std::vector<std::string> files;
    std::map<FrameId, Entry> entries;
    bool isPixelArt = false;
};

/// The pages are `stem-sprites.png`, `stem-sprites-2.png` and so on. The result points into the job's project.
SpritePages writeSpritePages(ExportJob &job, const QString &stem, OutputBatch &batch, const Progress &progress);

/// Adds an AtlasTexture to a file for each frame that is asked for. Its margin puts the frame's
/// pivot in its middle, so that a centred sprite needs no offset, whichever frame it shows.
class Textures {
public:
    Textures(const SpritePages &pages, ResourceFile &file) : m_pages(pages), m_file(file) {}

    /// The literal that refers to it.
    std::string of(FrameId id);

private:
    const SpritePages &m_pages;
    ResourceFile &m_file;
    std::map<std::size_t, std::string> m_images;
    std::map<FrameId, std::string> m_textures;
};

} // namespace fliptween::godot
