#pragma once

#include "authoring/edit/tracks/track_shape.h"

// Tracks that vary among a node's copies.

namespace fliptween::edit {

/// One of the three numbers that can vary.
struct VariedNumber {
    double Track::*own;
    std::optional<Interval> Vary::*interval;

    /// Null unless it varies.
    const Interval *intervalIn(const Track &track) const
    {
        return track.vary && (*track.vary).*interval ? &*((*track.vary).*interval) : nullptr;
    }
};

inline constexpr VariedNumber variedGain{&Track::gain, &Vary::gain};
inline constexpr VariedNumber variedOffset{&Track::offset, &Vary::offset};
inline constexpr VariedNumber variedSpeed{&Track::speed, &Vary::speed};
inline constexpr std::array variedNumbers{variedGain, variedOffset, variedSpeed};

/// Every edit sets these numbers this way, as copies ignore one that varies. Its interval goes along: an offset's is
/// shifted, and the others' are scaled.
void setOwnNumber(Track &track, VariedNumber number, double value);

/// Starts it varying about the track's own number, with a seed that the node's other tracks lack, or stops it.
void setVaries(Project &project, TrackId id, VariedNumber number, bool varies);

/// Throws Error if the track varies, for an edit that would rewrite it as one curve.
void requireUnvaried(const Track &track);

/// Whether anything about the nodes, or those below them, is left to chance in the animation.
bool hasSeeds(const Project &project, AnimationId animation, const std::vector<NodeId> &nodes);
/// Gives all of that new seeds. Tracks that had the same seed still do, and so stay in step.
void rollSeeds(Project &project, AnimationId animation, const std::vector<NodeId> &nodes);

/// The least and the greatest value that a copy could have at one time, before any `follow`.
struct BandEdge {
    double value = 0;
    /// How far along its interval each number of that copy lies.
    Reading shares = {};
};
struct Band {
    BandEdge lower;
    BandEdge upper;
};
/// For a track that varies.
Band bandAt(const TrackShape &shape, double time);

} // namespace fliptween::edit
