//! Points and boxes in Bevy's coordinates. They are worked out when they are asked for, so unread ones cost nothing.

use bevy::math::DVec2;
use bevy::prelude::*;
use fliptween::{Matrix, Player};

use crate::FliptweenPlayer;

/// A point of a frame that shows, in the coordinates of the character's entity.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FramePoint<'a> {
    /// As the editor shows it.
    pub name: &'a str,
    /// The node that shows the frame.
    pub node: &'a str,
    /// Which copy of that node, from 0.
    pub copy: u32,
    /// With y up.
    pub position: Vec2,
    /// The way that it faces, with a length of 1, or of 0 if it is scaled to nothing.
    pub direction: Vec2,
}

impl FramePoint<'_> {
    /// Where it is in the world, given the character's transform.
    pub fn in_world(&self, character: &GlobalTransform) -> Vec2 {
        place(self.position, character)
    }
}

/// A box of a frame that shows, in the coordinates of the character's entity. It may be turned and skewed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FrameBox<'a> {
    /// As the editor shows it.
    pub name: &'a str,
    /// The node that shows the frame.
    pub node: &'a str,
    /// Which copy of that node, from 0.
    pub copy: u32,
    /// With y up: the upright box's top left, and then the others, clockwise unless it is mirrored.
    pub corners: [Vec2; 4],
}

impl FrameBox<'_> {
    /// The least upright rectangle of the world that holds it, given the character's transform.
    pub fn bounds(&self, character: &GlobalTransform) -> Rect {
        self.corners.iter().fold(Rect::EMPTY, |bounds, &corner| bounds.union_point(place(corner, character)))
    }
}

impl FliptweenPlayer {
    /// The points of the frames that show.
    pub fn points(&self) -> impl Iterator<Item = FramePoint<'_>> {
        Player::points(self, Matrix::Y_UP).expect(FINITE).map(|point| FramePoint {
            name: point.name,
            node: point.node,
            copy: point.copy,
            position: vector(point.position),
            direction: vector(point.direction),
        })
    }

    /// The first of those that has this name.
    pub fn point(&self, name: &str) -> Option<FramePoint<'_>> {
        self.points().find(|point| point.name == name)
    }

    /// The boxes of the frames that show.
    pub fn boxes(&self) -> impl Iterator<Item = FrameBox<'_>> {
        Player::boxes(self, Matrix::Y_UP).expect(FINITE).map(|shown| FrameBox {
            name: shown.name,
            node: shown.node,
            copy: shown.copy,
            corners: shown.corners.map(vector),
        })
    }
}

const FINITE: &str = "with a finite placement, only a lack of memory can fail";

fn vector(pair: [f64; 2]) -> Vec2 {
    DVec2::from(pair).as_vec2()
}

fn place(position: Vec2, character: &GlobalTransform) -> Vec2 {
    character.transform_point(position.extend(0.0)).truncate()
}
