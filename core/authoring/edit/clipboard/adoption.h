#pragma once

#include "runtime/model/project.h"

#include <map>

namespace fliptween::edit {

/// Brings parts of another project into this one. Art, clips and shared curves that are here already are used, and the
/// others are added under free names.
class Adoption {
public:
    Adoption(Project &project, const Project &from) : m_project(project), m_from(from) {}

    /// The null id stays null.
    FrameId frame(FrameId id);
    /// A track for `node` with new ids, which is in no animation yet.
    Track track(Track track, NodeId node);

private:
    void addSheet(const Sheet &sheet);
    Curve curve(Curve curve);
    CurveId sharedCurve(CurveId id);
    ClipId clip(ClipId id);

    Project &m_project;
    const Project &m_from;
    std::map<FrameId, FrameId> m_frames;
};

} // namespace fliptween::edit
