//! Keeps the mesh of each character that a camera sees equal to its pose. It needs no renderer.

mod geometry;
mod reach;
mod sight;

use bevy::asset::{AssetEventSystems, RenderAssetUsages};
use bevy::camera::primitives::Aabb;
use bevy::camera::visibility::{NoAutoAabb, VisibilitySystems};
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;
use fliptween::Quads;

use crate::crowds::{Chosen, Crowds};
use crate::{Fliptween, FliptweenAsset, FliptweenPlayer, FliptweenSystems};
use geometry::{Geometry, Shown};
use reach::Reach;
use sight::{Cameras, Subject};

#[cfg(feature = "render")]
pub(crate) use geometry::{COLOR, LIGHT, TEXEL};
pub(crate) use reach::reach_of;

/// So many characters are posed at once. Their quads are still in a near cache when their meshes are written.
const POSED_AT_ONCE: usize = 128;

type MeshParts = (Shown, Reach, Mesh2d, Aabb, NoAutoAabb);

/// Gives whether the app has meshes. If it has none, nothing is added.
pub(crate) fn install(app: &mut App) -> bool {
    if !app.world().contains_resource::<Assets<Mesh>>() {
        return false;
    }
    // Sight is judged from this frame's transforms and cameras, in time for the renderer to hear of the new meshes.
    let draw = FliptweenSystems::Draw
        .after(VisibilitySystems::UpdateFrusta)
        .after(VisibilitySystems::VisibilityPropagate)
        .before(AssetEventSystems)
        .before(VisibilitySystems::CalculateBounds);
    let add = add_meshes.after(FliptweenSystems::Ride).before(TransformSystems::Propagate);
    app.add_observer(remove_mesh)
        .configure_sets(PostUpdate, draw)
        .add_systems(PostUpdate, (add, write_meshes.in_set(FliptweenSystems::Draw)));
    true
}

fn add_meshes(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    characters: Query<Entity, Added<FliptweenPlayer>>,
) {
    for entity in &characters {
        let mut mesh = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default());
        let bounds = Geometry::write(&mut mesh, &Shown::default());
        let parts: MeshParts = (default(), default(), Mesh2d(meshes.add(mesh)), bounds, NoAutoAabb);
        commands.entity(entity).try_insert(parts);
    }
}

fn remove_mesh(event: On<Remove, FliptweenPlayer>, mut commands: Commands) {
    commands.entity(event.entity).try_remove::<MeshParts>();
}

type Character = (Entity, &'static Fliptween, &'static mut FliptweenPlayer, Subject);

/// Bevy uploads a mesh again whenever it is touched, so only those that look different are.
fn write_meshes(
    (assets, mut meshes): (Res<Assets<FliptweenAsset>>, ResMut<Assets<Mesh>>),
    mut crowds: ResMut<Crowds>,
    cameras: Cameras,
    mut characters: Query<Character>,
    mut parts: Query<(&Mesh2d, &mut Shown, &mut Aabb, &mut Reach)>,
    (mut seen, mut quads): (Local<Chosen>, Local<Quads>),
) -> Result {
    seen.clear();
    for (entity, character, mut player, subject) in &mut characters {
        let Ok((.., mut reach)) = parts.get_mut(entity) else { continue };
        let player = player.bypass_change_detection();
        let of_file = assets.get(character.asset()).filter(|_| !player.has_chased).map(|asset| asset.reach);
        if cameras.may_see(&subject, reach.next_radius(entity, of_file)) {
            seen.add(&mut crowds, entity, player)?;
        }
    }
    for (crowd, group) in seen.groups(&mut crowds) {
        for (members, entities) in group.members.chunks(POSED_AT_ONCE).zip(group.entities.chunks(POSED_AT_ONCE)) {
            crowd.draw(members, &mut quads)?;
            for (position, &entity) in entities.iter().enumerate() {
                let (handle, mut shown, mut bounds, mut reach) = parts.get_mut(entity)?;
                if shown.update(&quads, position)
                    && let Some(mut mesh) = meshes.get_mut(handle)
                {
                    bounds.set_if_neq(Geometry::write(&mut mesh, &shown));
                    reach.note(&bounds);
                }
            }
        }
    }
    Ok(())
}
