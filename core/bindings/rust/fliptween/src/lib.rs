//! Plays Fliptween's 2D character animations, with the same runtime as the editor.
//!
//! A [`Scene`] is a loaded file, and a [`Player`] is one character in it. A [`Crowd`] advances and draws many
//! players together. Units are seconds, pixels and clockwise degrees, with y down.
//! Colours are sRGB, from 0 to 1. A call that fails changes nothing.

mod boundary;
mod crowd;
mod drawing;
mod error;
mod event;
mod membership;
mod motion;
mod player;
mod pose;
mod quads;
mod scene;

pub use crowd::{Crowd, CrowdStep};
pub use drawing::{Art, Batch, Blend, Item, Triangles, Vertex};
pub use error::{Error, ErrorKind, Result};
pub use event::{Event, Events};
pub use membership::Member;
pub use motion::{Curve, Spring};
pub use player::{Play, PlayInfo, PlayOptions, Player};
pub use pose::{HitBox, Matrix, NodePose, Point};
pub use quads::{Corner, Quad, QuadArt, QuadBatch, Quads};
pub use scene::{AnimationInfo, ImageInfo, InputInfo, InputKind, NodeInfo, Scene, SoundInfo, Stage};

/// The runtime's major, minor and patch version.
pub fn version() -> [u32; 3] {
    // SAFETY: The call has no conditions.
    let number = unsafe { fliptween_sys::fliptween_version() };
    [number / 1_000_000, number / 1000 % 1000, number % 1000]
}
