#pragma once

#include "authoring/export/godot/text/syntax.h"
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
/// For Godot 4, frames keep the places that they have on the pages that these replace.
SpritePages writeSpritePages(ExportJob &job, const QString &stem, const Dialect &dialect, OutputBatch &batch,
                             const Progress &progress);

/// Adds an AtlasTexture to a file for each frame that is asked for. Its margin puts the frame's
/// pivot in its middle, so that a centred sprite needs no offset, whichever frame it shows.
class Textures {
public:
    /// What keeps pixel art sharp in Godot 4: the node that draws it, or the pages, in whichever node.
    enum class Filter { OfNode, OfPages };

    Textures(const SpritePages &pages, ResourceFile &file, Filter filter)
        : m_pages(pages), m_file(file), m_filter(filter)
    {}

    /// The literal that refers to it.
    std::string of(FrameId id);

private:
    std::string imageOf(std::size_t page);

    const SpritePages &m_pages;
    ResourceFile &m_file;
    Filter m_filter;
    std::map<std::size_t, std::string> m_images;
    std::map<FrameId, std::string> m_textures;
};

} // namespace fliptween::godot
