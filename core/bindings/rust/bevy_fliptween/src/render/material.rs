//! The material, and the vertex attributes that its shader reads.

use bevy::asset::{AssetPath, embedded_path};
use bevy::mesh::{MeshVertexAttribute, MeshVertexBufferLayoutRef, VertexFormat};
use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, BlendState, RenderPipelineDescriptor, SpecializedMeshPipelineError};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{AlphaMode2d, Material2d, Material2dKey};

/// u and v in pixels, and the texture's layer, which is -1 for a shape. Bevy asks for ids that are large and unusual.
pub(super) const TEXEL: MeshVertexAttribute =
    MeshVertexAttribute::new("Fliptween_Texel", 0x666c_6970_0001, VertexFormat::Float32x3);
/// The flash's colour, and then 1 for art that covers what lies behind it, or 0 for added light.
pub(super) const LIGHT: MeshVertexAttribute =
    MeshVertexAttribute::new("Fliptween_Light", 0x666c_6970_0002, VertexFormat::Float32x4);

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
            Mesh::ATTRIBUTE_COLOR.at_shader_location(2),
            LIGHT.at_shader_location(3),
        ])?];
        // A premultiplied colour with an alpha of 0 is added, so one blend state serves both kinds of art.
        for target in descriptor.fragment.iter_mut().flat_map(|fragment| &mut fragment.targets).flatten() {
            target.blend = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        }
        Ok(())
    }
}
