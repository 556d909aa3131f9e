//! Reading where a player's nodes, points and boxes are.

use fliptween_sys as sys;

use crate::boundary::{borrow_text, read_short_list, read_struct, with_c_text};
use crate::error::Result;
use crate::player::Player;

/// `[a, b, c, d, e, f]`, which takes (x, y) to (a x + c y + e, b x + d y + f).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Matrix(pub [f64; 6]);

impl Matrix {
    /// Keeps the scene's own coordinates.
    pub const IDENTITY: Self = Self([1.0, 0.0, 0.0, 1.0, 0.0, 0.0]);
    /// For an engine with y up.
    pub const Y_UP: Self = Self([1.0, 0.0, 0.0, -1.0, 0.0, 0.0]);

    pub(crate) fn from_raw(sys::fliptween_matrix { a, b, c, d, e, f }: sys::fliptween_matrix) -> Self {
        Self([a, b, c, d, e, f])
    }

    pub(crate) fn to_raw(self) -> sys::fliptween_matrix {
        let [a, b, c, d, e, f] = self.0;
        sys::fliptween_matrix { a, b, c, d, e, f }
    }
}

/// One copy of a node.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NodePose<'a> {
    /// From the node's coordinates to the scene's.
    pub world: Matrix,
    /// In its parent.
    pub position: [f64; 2],
    /// Clockwise degrees, in its parent.
    pub rotation: f64,
    /// In its parent.
    pub scale: [f64; 2],
    /// Its own, from 0 to 1.
    pub opacity: f64,
    /// Its own switch.
    pub visible: bool,
    /// The frame that it shows, if any.
    pub frame: Option<&'a str>,
}

/// A point of a frame that shows.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Point<'a> {
    /// As the editor shows it.
    pub name: &'a str,
    /// The node that shows the frame.
    pub node: &'a str,
    /// Which copy of that node, from 0.
    pub copy: u32,
    /// Under the placement.
    pub position: [f64; 2],
    /// The way that it faces, with a length of 1, or of 0 if it is scaled to nothing.
    pub direction: [f64; 2],
}

/// A box of a frame that shows.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct HitBox<'a> {
    /// As the editor shows it.
    pub name: &'a str,
    /// The node that shows the frame.
    pub node: &'a str,
    /// Which copy of that node, from 0.
    pub copy: u32,
    /// The upright box's top left, and then the other corners: clockwise, unless it is mirrored.
    pub corners: [[f64; 2]; 4],
}

/// A `placement` maps the scene's coordinates to the caller's, and must be finite. Giving the same one to each call
/// between two steps saves work.
impl Player {
    /// One copy of a node, from 0.
    pub fn node(&self, name: &str, copy: u32) -> Result<NodePose<'_>> {
        let raw = with_c_text(name, |name| {
            self.locked(|player| {
                // SAFETY: `name` ends with a zero byte, and `read_struct` gives a place of that size.
                read_struct(|to, size| unsafe { sys::fliptween_player_node(player, name, copy, to, size) })
            })
        })?;
        Ok(NodePose {
            world: Matrix::from_raw(raw.world),
            position: [raw.x, raw.y],
            rotation: raw.rotation,
            scale: [raw.scale_x, raw.scale_y],
            opacity: raw.opacity,
            visible: raw.visible != 0,
            // SAFETY: The text is the scene's.
            frame: Some(unsafe { borrow_text(raw.frame) }).filter(|frame| !frame.is_empty()),
        })
    }

    /// The points of the frames that show.
    pub fn points(&self, placement: Matrix) -> Result<impl Iterator<Item = Point<'_>>> {
        let list = read_short_list(move |buffer| {
            // SAFETY: The buffer holds points.
            self.locked(|player| unsafe { sys::fliptween_player_points(player, &placement.to_raw(), buffer) })
        })?;
        Ok(list.map(|raw: sys::fliptween_point| {
            // SAFETY: The text is the scene's.
            let (name, node) = unsafe { (borrow_text(raw.name), borrow_text(raw.node)) };
            Point {
                name,
                node,
                copy: raw.copy,
                position: [raw.x, raw.y],
                direction: [raw.direction_x, raw.direction_y],
            }
        }))
    }

    /// The boxes of the frames that show.
    pub fn boxes(&self, placement: Matrix) -> Result<impl Iterator<Item = HitBox<'_>>> {
        let list = read_short_list(move |buffer| {
            // SAFETY: The buffer holds boxes.
            self.locked(|player| unsafe { sys::fliptween_player_boxes(player, &placement.to_raw(), buffer) })
        })?;
        Ok(list.map(|raw: sys::fliptween_box| {
            // SAFETY: The text is the scene's.
            let (name, node) = unsafe { (borrow_text(raw.name), borrow_text(raw.node)) };
            let corners = [0, 2, 4, 6].map(|at| [raw.corners[at], raw.corners[at + 1]]);
            HitBox { name, node, copy: raw.copy, corners }
        }))
    }
}
