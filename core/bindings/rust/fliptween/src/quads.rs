//! A crowd's picture.

use std::ops::Range;

use fliptween_sys as sys;

use crate::boundary::buffer_over;
use crate::crowd::Crowd;
use crate::drawing::Blend;
use crate::error::{Error, Result, check};
use crate::membership::Member;

/// As a [`Vertex`](crate::Vertex), but with 255 for 1. The alpha of `flash` is 0. Across a shape, `u` and `v` go from
/// 0 to 1.
pub type Corner = sys::fliptween_corner;

/// The top left, top right, bottom right and bottom left of its art. They may wind either way, so cull none.
pub type Quad = sys::fliptween_quad;

/// What the quads of a batch show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum QuadArt {
    /// Parts of the image that has this index in `Scene::images`.
    Image(usize),
    /// Their own colour.
    Rectangle,
    /// Their own colour, within 0.5 of (`u`, `v`) = (0.5, 0.5).
    Ellipse,
}

/// Quads in a row that are drawn alike.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct QuadBatch {
    /// Its part of [`Quads::quads`].
    pub quads: Range<usize>,
    /// What they show.
    pub art: QuadArt,
    /// How they cover what lies behind them.
    pub blend: Blend,
}

/// What [`Crowd::draw`] fills. Keep it from frame to frame, and drawing allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Quads {
    /// These two only grow. `ends` and `batch_count` say how much of them is in use.
    quads: Vec<Quad>,
    batches: Vec<sys::fliptween_quad_batch>,
    batch_count: usize,
    /// For each member, how many quads there are up to its last.
    ends: Vec<u32>,
}

impl Quads {
    /// Those of all members, from back to front.
    pub fn quads(&self) -> &[Quad] {
        &self.quads[..self.start_of(self.ends.len())]
    }

    /// From back to front. A batch may run through many members.
    pub fn batches(&self) -> impl Iterator<Item = QuadBatch> {
        self.batches_within(0..self.quads().len())
    }

    /// Those of one member, by its position in the list that was drawn. It panics if the list was shorter.
    pub fn quads_of(&self, position: usize) -> &[Quad] {
        &self.quads[self.start_of(position)..self.ends[position] as usize]
    }

    /// The batches, cut down to those quads.
    pub fn batches_of(&self, position: usize) -> impl Iterator<Item = QuadBatch> {
        self.batches_within(self.start_of(position)..self.ends[position] as usize)
    }

    fn start_of(&self, position: usize) -> usize {
        self.ends[..position].last().map_or(0, |&end| end as usize)
    }

    fn batches_within(&self, Range { start, end }: Range<usize>) -> impl Iterator<Item = QuadBatch> {
        let end_of = |raw: &sys::fliptween_quad_batch| raw.first as usize + raw.count as usize;
        let batches = &self.batches[..self.batch_count];
        let cut = batches[batches.partition_point(|raw| end_of(raw) <= start)..].iter().map(move |raw| QuadBatch {
            quads: start.max(raw.first as usize)..end.min(end_of(raw)),
            art: match raw.image.try_into() {
                Ok(image) => QuadArt::Image(image),
                Err(_) if raw.kind == sys::FLIPTWEEN_ELLIPSE => QuadArt::Ellipse,
                Err(_) => QuadArt::Rectangle,
            },
            blend: Blend::from_raw(raw.blend),
        });
        cut.take_while(|batch| !batch.quads.is_empty())
    }
}

impl Crowd {
    /// Poses these members, such as those on screen from back to front, and replaces `quads` with what to draw.
    pub fn draw(&mut self, members: &[Member], quads: &mut Quads) -> Result<()> {
        let count = members.len().try_into().map_err(|_| Error::bad_input("there are too many members".into()))?;
        let roster = self.roster.write();
        self.indexes.clear();
        for &member in members {
            self.indexes.push(roster.index_of(member)?);
        }
        quads.ends.resize(members.len(), 0);
        loop {
            let (mut room, mut batches) = (buffer_over(&mut quads.quads), buffer_over(&mut quads.batches));
            let (indexes, ends) = (self.indexes.as_ptr(), quads.ends.as_mut_ptr());
            // SAFETY: The buffers hold quads and batches, both lists have `count` items, and the lock keeps all other
            // calls out.
            let status =
                unsafe { sys::fliptween_crowd_draw(roster.crowd.0, 0, count, indexes, &mut room, &mut batches, ends) };
            if status != sys::FLIPTWEEN_TOO_SMALL {
                quads.batch_count = batches.count as usize;
                return check(status).inspect_err(|_| *quads = Quads::default());
            }
            quads.quads.resize(room.count.max(room.capacity) as usize, Default::default());
            // Finding that the batches do not fit takes a whole drawing, so they get room to spare.
            quads.batches.resize((2 * batches.count as usize).max(batches.capacity as usize), Default::default());
        }
    }
}
