//! Turns a character's quads into a mesh.

use std::f32::consts::{PI, TAU};
use std::mem;

use bevy::camera::primitives::Aabb;
use bevy::mesh::{Indices, MeshVertexAttribute, VertexAttributeValues as Values, VertexFormat};
use bevy::prelude::*;
use fliptween::{Blend, Corner, Quad, QuadArt, Quads};

/// u and v in pixels, and the texture's layer, which is -1 for a shape. Bevy asks for ids that are large and unusual.
pub(crate) const TEXEL: MeshVertexAttribute =
    MeshVertexAttribute::new("Fliptween_Texel", 0x666c_6970_0001, VertexFormat::Float32x3);
/// The flash's colour, and then 1 for art that covers what lies behind it, or 0 for added light.
pub(crate) const LIGHT: MeshVertexAttribute =
    MeshVertexAttribute::new("Fliptween_Light", 0x666c_6970_0002, VertexFormat::Unorm8x4);
/// It multiplies the art's colour and alpha.
pub(crate) const COLOR: MeshVertexAttribute =
    MeshVertexAttribute::new("Fliptween_Color", 0x666c_6970_0003, VertexFormat::Unorm8x4);

/// The sides of an ellipse's polygon lie at most this many pixels inside it, if 256 of them are enough.
const ELLIPSE_TOLERANCE: f32 = 0.05;

/// What a character's mesh was last written from.
#[derive(Component, Default)]
pub(super) struct Shown {
    quads: Vec<Quad>,
    /// For each batch, how many of the quads it has, and how they are drawn.
    batches: Vec<(usize, QuadArt, Blend)>,
}

impl Shown {
    /// Takes the picture of the member at `position`, and gives whether that differs from the last.
    pub fn update(&mut self, drawn: &Quads, position: usize) -> bool {
        let batches = || drawn.batches_of(position).map(|batch| (batch.quads.len(), batch.art, batch.blend));
        let own = drawn.quads_of(position);
        if self.quads == own && batches().eq(self.batches.iter().copied()) {
            return false;
        }
        own.clone_into(&mut self.quads);
        self.batches.clear();
        self.batches.extend(batches());
        true
    }
}

/// A mesh's lists, while they are being filled.
#[derive(Default)]
pub(super) struct Geometry {
    positions: Vec<[f32; 3]>,
    texels: Vec<[f32; 3]>,
    lights: Vec<[u8; 4]>,
    colors: Vec<[u8; 4]>,
    indices: Vec<u32>,
}

impl Geometry {
    /// Replaces the mesh's triangles, in the memory of the old ones, and gives their bounds.
    pub fn write(mesh: &mut Mesh, shown: &Shown) -> Aabb {
        let mut geometry = Self::default();
        if mesh.indices().is_none() {
            mesh.insert_attribute(Mesh::ATTRIBUTE_POSITION, Values::Float32x3(Vec::new()));
            mesh.insert_attribute(TEXEL, Values::Float32x3(Vec::new()));
            mesh.insert_attribute(LIGHT, Values::Unorm8x4(Vec::new()));
            mesh.insert_attribute(COLOR, Values::Unorm8x4(Vec::new()));
            mesh.insert_indices(Indices::U32(Vec::new()));
        }
        geometry.swap_with(mesh);
        geometry.fill(shown);
        let bounds = geometry.bounds();
        geometry.swap_with(mesh);
        bounds
    }

    fn swap_with(&mut self, mesh: &mut Mesh) {
        for (attribute, values) in mesh.attributes_mut() {
            match values {
                Values::Float32x3(list) if attribute.id == Mesh::ATTRIBUTE_POSITION.id => {
                    mem::swap(list, &mut self.positions)
                }
                Values::Float32x3(list) if attribute.id == TEXEL.id => mem::swap(list, &mut self.texels),
                Values::Unorm8x4(list) if attribute.id == LIGHT.id => mem::swap(list, &mut self.lights),
                Values::Unorm8x4(list) if attribute.id == COLOR.id => mem::swap(list, &mut self.colors),
                _ => {}
            }
        }
        if let Some(Indices::U32(list)) = mesh.indices_mut() {
            mem::swap(list, &mut self.indices);
        }
    }

    fn fill(&mut self, shown: &Shown) {
        self.positions.clear();
        self.texels.clear();
        self.lights.clear();
        self.colors.clear();
        self.indices.clear();
        let mut quads = shown.quads.iter();
        for &(count, art, blend) in &shown.batches {
            for quad in quads.by_ref().take(count) {
                match art {
                    QuadArt::Image(layer) => self.add_polygon(&quad.corners, layer as f32, blend),
                    QuadArt::Ellipse => self.add_ellipse(quad, blend),
                    _ => self.add_polygon(&quad.corners, -1.0, blend),
                }
            }
        }
        // Bevy cannot upload an empty mesh, so that gets a triangle with no area.
        if self.positions.is_empty() {
            self.add_polygon(&[Corner::default(); 3], -1.0, Blend::Normal);
        }
    }

    /// It is convex. Inlined, its loops are unrolled for a quad.
    #[inline(always)]
    fn add_polygon(&mut self, corners: &[Corner], layer: f32, blend: Blend) {
        let (first, cover) = (self.positions.len() as u32, if blend == Blend::Add { 0 } else { u8::MAX });
        self.positions.extend(corners.iter().map(|corner| [corner.x, corner.y, 0.0]));
        self.texels.extend(corners.iter().map(|corner| [corner.u, corner.v, layer]));
        self.lights
            .extend(corners.iter().map(|&Corner { flash: [red, green, blue, _], .. }| [red, green, blue, cover]));
        self.colors.extend(corners.iter().map(|corner| corner.color));
        for corner in 2..corners.len() as u32 {
            self.indices.extend([first, first + corner - 1, first + corner]);
        }
    }

    /// A polygon's edge is smoothed by multisampling as a sprite's is. One that the shader cut out would not be.
    fn add_ellipse(&mut self, quad: &Quad, blend: Blend) {
        let [top_left, top_right, _, bottom_left] = quad.corners.map(|corner| Vec2::new(corner.x, corner.y));
        let (across, down) = ((top_right - top_left) / 2.0, (bottom_left - top_left) / 2.0);
        // A chord over the angle 2π / n lies radius × (π / n)² / 2 inside its arc.
        let sides = PI * (across.length().max(down.length()) / (2.0 * ELLIPSE_TOLERANCE)).sqrt();
        let mut room = [quad.corners[0]; 256];
        let corners = &mut room[..(sides.ceil() as usize).clamp(12, 256)];
        let (turn, mut direction) = (Vec2::from_angle(TAU / corners.len() as f32), Vec2::X);
        for corner in &mut *corners {
            [corner.x, corner.y] = (top_left + across * (1.0 + direction.x) + down * (1.0 + direction.y)).into();
            direction = turn.rotate(direction);
        }
        self.add_polygon(corners, -1.0, blend);
    }

    fn bounds(&self) -> Aabb {
        let points = self.positions.iter().map(|&position| Vec3A::from(position));
        let (least, most) = points.fold((Vec3A::MAX, Vec3A::MIN), |(least, most), at| (least.min(at), most.max(at)));
        Aabb::from_min_max(least.into(), most.into())
    }
}
