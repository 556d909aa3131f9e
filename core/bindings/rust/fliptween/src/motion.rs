//! Curves and springs, for motion that the game applies itself.

use std::sync::Arc;

use fliptween_sys as sys;

use crate::boundary::{Handle, with_c_text};
use crate::error::{Result, check};

/// A shared curve or an ease. It is cheap to clone, and many threads may sample it at once.
#[derive(Clone, Debug)]
pub struct Curve(Arc<Handle>);

impl Curve {
    pub(crate) fn new(handle: Handle) -> Self {
        Self(Arc::new(handle))
    }

    /// Any ease of the file format, such as `easeOutBack(2.5)`, as a function of progress from 0 to 1.
    pub fn ease(ease: &str) -> Result<Self> {
        // SAFETY: `ease` ends with a zero byte.
        with_c_text(ease, |ease| Handle::new(|curve| unsafe { sys::fliptween_curve_ease(ease, curve) })).map(Self::new)
    }

    /// The value at `time`, which must be within 1e15 of 0.
    pub fn sample(&self, time: f64) -> Result<f64> {
        let mut value = [time];
        self.sample_in_place(&mut value)?;
        Ok(value[0])
    }

    /// Replaces each time by its value. It is quicker than `sample` for many times.
    pub fn sample_in_place(&self, times: &mut [f64]) -> Result<()> {
        times.chunks_mut(u32::MAX as usize).try_for_each(|chunk| {
            let (numbers, count) = (chunk.as_mut_ptr(), chunk.len() as u32);
            // SAFETY: There are `count` numbers, and the values may take the place of the times.
            check(unsafe { sys::fliptween_curve_sample(self.0.0, numbers, numbers, count) })
        })
    }
}

/// A number that follows a target. It is solved, not stepped, so the frame rate has no effect.
#[derive(Debug)]
pub struct Spring {
    handle: Handle,
    value: f64,
    velocity: f64,
}

impl Spring {
    /// It starts at rest on `value`. `duration`, above 0, is its undamped period. `bounce` is above -1 and at most 1,
    /// and 0 is critical damping.
    pub fn new(duration: f64, bounce: f64, value: f64) -> Result<Self> {
        // SAFETY: `spring` is a place for the handle.
        let handle = Handle::new(|spring| unsafe { sys::fliptween_spring_create(duration, bounce, value, spring) })?;
        Ok(Self { handle, value, velocity: 0.0 })
    }

    /// Pulls it towards `target` for `seconds`, from 0, and gives its new value.
    pub fn advance(&mut self, target: f64, seconds: f64) -> Result<f64> {
        let Self { handle, value, velocity } = self;
        // SAFETY: `&mut self` keeps other threads out.
        check(unsafe { sys::fliptween_spring_advance(handle.0, target, seconds, value, velocity) })?;
        Ok(*value)
    }

    /// Where it is now.
    pub fn value(&self) -> f64 {
        self.value
    }

    /// In its units per second.
    pub fn velocity(&self) -> f64 {
        self.velocity
    }
}
