//! Keeping each character's mesh equal to its pose.

use bevy::asset::RenderAssetUsages;
use bevy::camera::primitives::Aabb;
use bevy::camera::visibility::NoAutoAabb;
use bevy::mesh::{MeshVertexAttribute, PrimitiveTopology, VertexAttributeValues};
use bevy::prelude::*;
use fliptween::{Batch, Blend, Matrix, Triangles, Vertex};

use super::material::{CharacterMaterial, LIGHT, TEXEL};
use super::sorting::SortedAt;
use crate::{Fliptween, FliptweenAsset, FliptweenPlayer};

/// What the mesh was last written from.
#[derive(Component, Default)]
pub(super) struct Shown(Triangles);

type MeshParts = (Shown, SortedAt, Mesh2d, MeshMaterial2d<CharacterMaterial>, Aabb, NoAutoAabb);

pub(super) fn add_meshes(
    mut commands: Commands,
    assets: Res<Assets<FliptweenAsset>>,
    mut meshes: ResMut<Assets<Mesh>>,
    characters: Query<(Entity, &Fliptween, &GlobalTransform), Added<FliptweenPlayer>>,
) {
    for (entity, character, transform) in &characters {
        let Some(material) = assets.get(character.asset()).and_then(|asset| asset.material.clone()) else { continue };
        let mut mesh = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default());
        let bounds = write(&mut mesh, &Triangles::default());
        let sorted_at = SortedAt(transform.translation().z);
        let parts: MeshParts =
            (default(), sorted_at, Mesh2d(meshes.add(mesh)), MeshMaterial2d(material), bounds, NoAutoAabb);
        commands.entity(entity).try_insert(parts);
    }
}

pub(super) fn remove_mesh(event: On<Remove, FliptweenPlayer>, mut commands: Commands) {
    commands.entity(event.entity).try_remove::<MeshParts>();
}

/// Bevy uploads a mesh again whenever it is touched, so only those that look different are.
pub(super) fn write_meshes(
    mut meshes: ResMut<Assets<Mesh>>,
    mut characters: Query<(&FliptweenPlayer, &Mesh2d, &mut Shown, &mut Aabb)>,
    mut drawn: Local<Triangles>,
) -> Result {
    for (player, handle, mut shown, mut bounds) in &mut characters {
        player.draw(Matrix::Y_UP, &mut drawn)?;
        if *drawn != shown.0
            && let Some(mut mesh) = meshes.get_mut(handle)
        {
            bounds.set_if_neq(write(&mut mesh, &drawn));
            std::mem::swap(&mut shown.0, &mut drawn);
        }
    }
    Ok(())
}

/// Gives the bounds of what it wrote.
fn write(mesh: &mut Mesh, triangles: &Triangles) -> Aabb {
    fill(mesh, Mesh::ATTRIBUTE_POSITION, triangles, |vertex, _| [vertex.x, vertex.y, 0.0]);
    fill(mesh, Mesh::ATTRIBUTE_COLOR, triangles, |vertex, _| vertex.color);
    fill(mesh, TEXEL, triangles, |vertex, batch| [vertex.u, vertex.v, batch.image.map_or(-1.0, |layer| layer as f32)]);
    fill(mesh, LIGHT, triangles, |&Vertex { flash: [red, green, blue], .. }, batch| {
        [red, green, blue, if batch.blend == Blend::Add { 0.0 } else { 1.0 }]
    });
    Aabb::enclosing(triangles.vertices().iter().map(|vertex| Vec3::new(vertex.x, vertex.y, 0.0))).unwrap_or_default()
}

/// Replaces one attribute's values, in the memory of the old ones.
fn fill<T>(mesh: &mut Mesh, attribute: MeshVertexAttribute, triangles: &Triangles, value: impl Fn(&Vertex, &Batch) -> T)
where
    T: Copy + Default,
    Vec<T>: TryFrom<VertexAttributeValues> + Into<VertexAttributeValues>,
{
    let mut values = mesh.remove_attribute(attribute).and_then(|old| Vec::try_from(old).ok()).unwrap_or_default();
    values.clear();
    for batch in triangles.batches() {
        values.extend(triangles.vertices()[batch.vertices.clone()].iter().map(|vertex| value(vertex, &batch)));
    }
    // Bevy cannot upload an empty mesh, so that gets a triangle with no area.
    values.resize(values.len().max(3), T::default());
    mesh.insert_attribute(attribute, values);
}
