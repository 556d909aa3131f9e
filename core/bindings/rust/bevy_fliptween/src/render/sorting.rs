//! Keeping each character in its place among the game's sprites.

use bevy::prelude::*;

/// The z in the world at which the mesh was last sorted.
#[derive(Component, PartialEq)]
pub(super) struct SortedAt(pub f32);

/// Bevy 0.19 reads a 2D mesh's z only when the mesh changes, so a still character would keep its old place.
pub(super) fn sort_again(mut moved: Query<(&GlobalTransform, &mut SortedAt, &mut Mesh2d), Changed<GlobalTransform>>) {
    for (transform, mut sorted_at, mut mesh) in &mut moved {
        if sorted_at.set_if_neq(SortedAt(transform.translation().z)) {
            mesh.set_changed();
        }
    }
}
