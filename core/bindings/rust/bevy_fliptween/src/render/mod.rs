//! Draws each character as one mesh with one material, so that Bevy sorts it as one thing.

mod images;
mod material;
mod sorting;

use bevy::asset::{LoadContext, embedded_asset};
use bevy::prelude::*;
use bevy::sprite_render::{Material2dPlugin, check_entities_needing_specialization};
use fliptween::Scene;

use crate::{FliptweenSystems, LoadError};

pub(crate) use material::CharacterMaterial;

/// Gives whether the app can draw. If it cannot, nothing is added.
pub(crate) fn install(app: &mut App) -> bool {
    if !app.world().contains_resource::<Assets<Mesh>>() || !app.world().contains_resource::<Assets<Image>>() {
        return false;
    }
    embedded_asset!(app, "character.wgsl");
    let add = material::add_materials.after(FliptweenSystems::Ride).before(TransformSystems::Propagate);
    let sort = sorting::sort_again.after(TransformSystems::Propagate);
    app.add_plugins(Material2dPlugin::<CharacterMaterial>::default())
        .add_observer(material::remove_material)
        .add_systems(PostUpdate, add)
        .add_systems(PostUpdate, sort.before(check_entities_needing_specialization::<CharacterMaterial>));
    true
}

/// The material and its texture are parts of the scene's asset, so all three reload in the same frame.
pub(crate) async fn load_material(
    scene: &Scene,
    context: &mut LoadContext<'_>,
) -> Result<Handle<CharacterMaterial>, LoadError> {
    let texture = images::load_texture(scene, context).await?;
    let texture = context.add_labeled_asset("Texture", texture);
    Ok(context.add_labeled_asset("Material", CharacterMaterial { texture }))
}
