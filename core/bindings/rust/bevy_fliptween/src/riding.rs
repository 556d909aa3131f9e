//! A game's own entities on a character's points.

use bevy::prelude::*;

use crate::{FliptweenPlayer, FramePoint};

/// Keeps a child of a character on one of its points, with its x axis the way that the point faces.
///
/// It sets the child's x, y and rotation, and makes its y scale negative while the frame is mirrored. Its z and its
/// size are the game's. While no frame shows the point, the child stays where it was, in sight unless it is `hiding`.
#[derive(Component, Clone, Debug, PartialEq, Eq)]
#[require(Transform)]
pub struct RidesPoint {
    point: String,
    owner: Option<(String, u32)>,
    #[cfg(feature = "render")]
    hides: bool,
}

impl RidesPoint {
    /// Rides the first point that has this name.
    pub fn new(point: impl Into<String>) -> Self {
        Self {
            point: point.into(),
            owner: None,
            #[cfg(feature = "render")]
            hides: false,
        }
    }

    /// Rides only the point of this node. Its copies count from 0.
    pub fn of(self, node: impl Into<String>, copy: u32) -> Self {
        Self { owner: Some((node.into(), copy)), ..self }
    }

    /// Takes over the child's `Visibility`, and hides it while no frame shows the point.
    #[cfg(feature = "render")]
    pub fn hiding(self) -> Self {
        Self { hides: true, ..self }
    }

    fn find<'a>(&self, player: &'a FliptweenPlayer) -> Option<FramePoint<'a>> {
        player.points().find(|point| {
            point.name == self.point
                && self.owner.as_ref().is_none_or(|(node, copy)| point.node == node && point.copy == *copy)
        })
    }
}

pub(crate) fn place_riders(
    players: Query<&FliptweenPlayer>,
    mut riders: Query<(&RidesPoint, &ChildOf, &mut Transform)>,
) {
    for (rides, child_of, mut transform) in &mut riders {
        let Ok(player) = players.get(child_of.parent()) else { continue };
        let Some(point) = rides.find(player) else { continue };
        let is_mirrored = player.node(point.node, point.copy).is_ok_and(|node| {
            let [a, b, c, d, ..] = node.world.0;
            a * d < b * c
        });
        let height = transform.scale.y.abs();
        transform.set_if_neq(Transform {
            translation: point.position.extend(transform.translation.z),
            rotation: Quat::from_rotation_z(point.direction.to_angle()),
            scale: transform.scale.with_y(if is_mirrored { -height } else { height }),
        });
    }
}

#[cfg(feature = "render")]
pub(crate) fn hide_riders(
    players: Query<&FliptweenPlayer>,
    mut riders: Query<(&RidesPoint, &ChildOf, &mut Visibility)>,
) {
    for (rides, child_of, mut visibility) in riders.iter_mut().filter(|(rides, ..)| rides.hides) {
        let is_shown = players.get(child_of.parent()).is_ok_and(|player| rides.find(player).is_some());
        visibility.set_if_neq(if is_shown { Visibility::Inherited } else { Visibility::Hidden });
    }
}
