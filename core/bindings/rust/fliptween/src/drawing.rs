//! A player's picture, as triangles or as items.

use std::ops::Range;

use fliptween_sys as sys;

use crate::boundary::{borrow_text, buffer_over, read_short_list};
use crate::error::{Result, check};
use crate::player::Player;
use crate::pose::Matrix;

/// With t the image's pixel at (`u`, `v`), or white without an image, the colour to draw is t.rgb * `color`.rgb +
/// `flash`, and its alpha is t.a * `color`.a. Neither is premultiplied. `u` and `v` are in the image's pixels.
pub type Vertex = sys::fliptween_vertex;

/// How art covers what lies behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Blend {
    /// By its alpha.
    Normal,
    /// It adds its colour times its alpha.
    Add,
}

impl Blend {
    pub(crate) fn from_raw(blend: i32) -> Self {
        if blend == sys::FLIPTWEEN_ADD { Self::Add } else { Self::Normal }
    }
}

/// A run of triangles, of three vertices each. They may wind either way, so cull none.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Batch {
    /// Its part of `Triangles::vertices`.
    pub vertices: Range<usize>,
    /// An index into `Scene::images`, or `None` for shapes.
    pub image: Option<usize>,
    /// How it covers what lies behind it.
    pub blend: Blend,
}

/// What `Player::draw` fills. Keep it from frame to frame, and drawing allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Triangles {
    /// These two only grow. The counts say how much of them is in use.
    vertices: Vec<Vertex>,
    batches: Vec<sys::fliptween_batch>,
    vertex_count: usize,
    batch_count: usize,
}

impl Triangles {
    /// The vertices of all batches.
    pub fn vertices(&self) -> &[Vertex] {
        &self.vertices[..self.vertex_count]
    }

    /// From back to front.
    pub fn batches(&self) -> impl ExactSizeIterator<Item = Batch> {
        self.batches[..self.batch_count].iter().map(|raw| Batch {
            vertices: raw.first as usize..raw.first as usize + raw.count as usize,
            image: raw.image.try_into().ok(),
            blend: Blend::from_raw(raw.blend),
        })
    }
}

impl PartialEq for Triangles {
    fn eq(&self, other: &Self) -> bool {
        self.vertices() == other.vertices() && self.batches[..self.batch_count] == other.batches[..other.batch_count]
    }
}

/// What an [`Item`] shows.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Art {
    /// A part of an image.
    Sprite {
        /// An index into `Scene::images`.
        image: usize,
        /// Its pixels in the image: x, y, width and height.
        source: [i32; 4],
    },
    /// A rectangle of this colour.
    Rectangle([f64; 3]),
    /// An ellipse of this colour.
    Ellipse([f64; 3]),
}

/// Art to draw. A pixel's colour is lerp(art * `tint`, `flash_color`, `flash`).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Item<'a> {
    /// The node that shows it.
    pub node: &'a str,
    /// Which copy of that node, from 0.
    pub copy: u32,
    /// It fills the rectangle from (0, 0) to `size`.
    pub art: Art,
    /// That rectangle's width and height.
    pub size: [f64; 2],
    /// From that rectangle to the caller's coordinates.
    pub transform: Matrix,
    /// It multiplies the art's colour.
    pub tint: [f64; 3],
    /// The colour at a `flash` of 1.
    pub flash_color: [f64; 3],
    /// From 0 to 1.
    pub flash: f64,
    /// It multiplies the art's alpha.
    pub opacity: f64,
    /// How it covers what lies behind it.
    pub blend: Blend,
}

impl Player {
    /// Replaces `triangles` with what to draw. `placement` maps the scene's coordinates to the caller's.
    pub fn draw(&self, placement: Matrix, triangles: &mut Triangles) -> Result<()> {
        let placement = placement.to_raw();
        loop {
            let (mut vertices, mut batches) =
                (buffer_over(&mut triangles.vertices), buffer_over(&mut triangles.batches));
            // SAFETY: The buffers hold vertices and batches.
            let status = self.locked(|player| unsafe {
                sys::fliptween_player_draw(player, &placement, &mut vertices, &mut batches)
            });
            if status != sys::FLIPTWEEN_TOO_SMALL {
                check(status)?;
                (triangles.vertex_count, triangles.batch_count) = (vertices.count as usize, batches.count as usize);
                return Ok(());
            }
            triangles.vertices.resize(vertices.count.max(vertices.capacity) as usize, Default::default());
            triangles.batches.resize(batches.count.max(batches.capacity) as usize, Default::default());
        }
    }

    /// The same picture from back to front, for an engine that draws with sprites of its own.
    pub fn items(&self, placement: Matrix) -> Result<impl Iterator<Item = Item<'_>>> {
        let list = read_short_list(move |buffer| {
            // SAFETY: The buffer holds items.
            self.locked(|player| unsafe { sys::fliptween_player_items(player, &placement.to_raw(), buffer) })
        })?;
        Ok(list.filter_map(|raw: sys::fliptween_item| {
            let art = match raw.kind {
                sys::FLIPTWEEN_SPRITE => Art::Sprite { image: raw.image.try_into().ok()?, source: raw.source },
                sys::FLIPTWEEN_RECTANGLE => Art::Rectangle(raw.color),
                sys::FLIPTWEEN_ELLIPSE => Art::Ellipse(raw.color),
                _ => return None,
            };
            Some(Item {
                // SAFETY: The text is the scene's.
                node: unsafe { borrow_text(raw.node) },
                copy: raw.copy,
                art,
                size: [raw.width, raw.height],
                transform: Matrix::from_raw(raw.transform),
                tint: raw.tint,
                flash_color: raw.flash_color,
                flash: raw.flash,
                opacity: raw.opacity,
                blend: Blend::from_raw(raw.blend),
            })
        }))
    }
}
