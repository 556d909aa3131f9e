//! How far from its origin a character's art may lie, in pixels. It stands in for the bounds of one that is not posed.

use bevy::camera::primitives::Aabb;
use bevy::prelude::*;
use fliptween::{Matrix, PlayOptions, Player, Scene, Triangles};

/// Each animation is posed at this many times. One more than a power of two would meet a swing only at its middle.
const SAMPLES: u32 = 24;
/// Allows for mixes, skins, and what lies between the samples.
const MARGIN: f32 = 1.5;
/// Layers and restored chases can pass any margin. So a character that seems out of sight is posed once in this many
/// frames, and cannot stay lost.
const FRAMES_BETWEEN_CHECKS: u32 = 64;

/// What a character's own poses have shown.
#[derive(Component, Default)]
pub(super) struct Reach {
    /// Of its last pose.
    farthest: f32,
    frames: u32,
}

impl Reach {
    pub fn note(&mut self, bounds: &Aabb) {
        self.farthest = (bounds.center.abs() + bounds.half_extents).length();
    }

    /// The radius to judge this frame by, given its file's. `None` is any distance.
    pub fn next_radius(&mut self, entity: Entity, of_file: Option<f32>) -> Option<f32> {
        self.frames = self.frames.wrapping_add(1);
        // The entity's number spreads the checks over the frames.
        let is_checked = self.frames.wrapping_add(entity.index_u32()).is_multiple_of(FRAMES_BETWEEN_CHECKS);
        of_file.filter(|_| !is_checked).map(|of_file| MARGIN * of_file.max(self.farthest))
    }
}

/// The farthest that art lies in the rest pose and in the samples of each animation.
pub(crate) fn reach_of(scene: &Scene) -> fliptween::Result<f32> {
    let (mut player, mut triangles) = (Player::new(scene), Triangles::default());
    let mut measure = |player: &Player| {
        player.draw(Matrix::IDENTITY, &mut triangles)?;
        let squares = triangles.vertices().iter().map(|vertex| Vec2::new(vertex.x, vertex.y).length_squared());
        Ok(squares.fold(0.0, f32::max).sqrt())
    };
    player.stop_machines();
    let mut farthest: f32 = measure(&player)?;
    for animation in scene.animations() {
        let mut player = player.clone();
        let play = player.play_with(animation.name, PlayOptions { fade: Some(0.0), ..default() })?;
        for sample in 0..SAMPLES {
            player.seek(play, animation.duration * f64::from(sample) / f64::from(SAMPLES - 1))?;
            farthest = farthest.max(measure(&player)?);
        }
    }
    Ok(farthest)
}
