//! The material, and how characters get it.

use bevy::asset::{AssetPath, embedded_path};
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, BlendState, RenderPipelineDescriptor, SpecializedMeshPipelineError};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{AlphaMode2d, Material2d, Material2dKey};

use super::sorting::SortedAt;
use crate::meshes::{COLOR, LIGHT, TEXEL};
use crate::{Fliptween, FliptweenAsset, FliptweenPlayer};

/// All characters of one scene share it.
#[derive(Asset, AsBindGroup, TypePath, Clone, Debug)]
pub(crate) struct CharacterMaterial {
    #[texture(0, dimension = "2d_array")]
    #[sampler(1)]
    pub texture: Handle<Image>,
}

impl Material2d for CharacterMaterial {
    fn vertex_shader() -> ShaderRef {
        AssetPath::from_path_buf(embedded_path!("character.wgsl")).with_source("embedded").into()
    }

    fn fragment_shader() -> ShaderRef {
        Self::vertex_shader()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }

    fn specialize(
        descriptor: &mut RenderPipelineDescriptor,
        layout: &MeshVertexBufferLayoutRef,
        _: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        descriptor.vertex.buffers = vec![layout.0.get_layout(&[
            Mesh::ATTRIBUTE_POSITION.at_shader_location(0),
            TEXEL.at_shader_location(1),
            COLOR.at_shader_location(2),
            LIGHT.at_shader_location(3),
        ])?];
        // A premultiplied colour with an alpha of 0 is added, so one blend state serves both kinds of art.
        for target in descriptor.fragment.iter_mut().flat_map(|fragment| &mut fragment.targets).flatten() {
            target.blend = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        }
        Ok(())
    }
}

pub(super) fn add_materials(
    mut commands: Commands,
    assets: Res<Assets<FliptweenAsset>>,
    characters: Query<(Entity, &Fliptween, &GlobalTransform), Added<FliptweenPlayer>>,
) {
    for (entity, character, transform) in &characters {
        let Some(material) = assets.get(character.asset()).and_then(|asset| asset.material.clone()) else { continue };
        commands.entity(entity).try_insert((MeshMaterial2d(material), SortedAt(transform.translation().z)));
    }
}

pub(super) fn remove_material(event: On<Remove, FliptweenPlayer>, mut commands: Commands) {
    commands.entity(event.entity).try_remove::<(MeshMaterial2d<CharacterMaterial>, SortedAt)>();
}
