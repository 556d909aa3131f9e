#include "runtime/model/format_version.h"

namespace fliptween {
namespace {

int versionOf(SourceKind kind)
{
    switch (kind) {
    case SourceKind::Atlas:
    case SourceKind::Aseprite:
    case SourceKind::Gif:
    case SourceKind::Images: return 1;
    case SourceKind::Apng:
    case SourceKind::WebP:
    case SourceKind::Picture: return 2;
    }
    return newestFormatVersion;
}

class VersionFinder {
public:
    const NeededVersion &result() const { return m_needed; }

    void visit(const Place &place, const Sheet &sheet)
    {
        if (sheet.source)
            need(versionOf(sheet.source->kind), {Place(place, "source"), "kind"});
        for (std::size_t i = 0; i < sheet.slice.size(); ++i) {
            if (const auto *grid = std::get_if<Grid>(&sheet.slice[i].method); grid && grid->count)
                need(2, {Place(Place(place, "slice", i), "grid"), "count"});
        }
    }

private:
    void need(int version, const Place &place)
    {
        if (version > m_needed.version)
            m_needed = {version, place.text()};
    }

    NeededVersion m_needed;
};

} // namespace

NeededVersion neededVersion(const Project &project)
{
    const Place top;
    VersionFinder finder;
    for (std::size_t i = 0; i < project.sheets.size(); ++i)
        finder.visit({top, "sheets", i}, project.sheets[i]);
    return finder.result();
}

} // namespace fliptween
