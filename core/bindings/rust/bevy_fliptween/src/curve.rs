//! Fliptween's curves as Bevy's.

use bevy::math::curve::Interval;
use bevy::prelude::*;

/// The runtime samples times up to this far from 0.
const FURTHEST_TIME: f64 = 1e15;

/// A shared curve or an ease, as a Bevy [`Curve`] that an `AnimationClip` can hold. It is cheap to clone.
#[derive(Clone, Debug, Reflect)]
#[reflect(opaque, Clone, Debug)]
pub struct FliptweenCurve {
    curve: fliptween::Curve,
    domain: Interval,
}

impl FliptweenCurve {
    /// Any ease of the file format, such as `easeOutBack(2.5)`, as a function of progress from 0 to 1.
    pub fn ease(ease: &str) -> fliptween::Result<Self> {
        Ok(Self { curve: fliptween::Curve::ease(ease)?, domain: Interval::UNIT })
    }

    /// Only this part of it. A shared curve has no end, and a clip takes its length from the ends of its curves.
    pub fn over(self, domain: Interval) -> Self {
        Self { domain, ..self }
    }
}

impl From<fliptween::Curve> for FliptweenCurve {
    fn from(curve: fliptween::Curve) -> Self {
        Self { curve, domain: Interval::EVERYWHERE }
    }
}

impl Curve<f32> for FliptweenCurve {
    fn domain(&self) -> Interval {
        self.domain
    }

    /// It gives NaN for a time of NaN.
    fn sample_unchecked(&self, time: f32) -> f32 {
        self.curve.sample(f64::from(time).clamp(-FURTHEST_TIME, FURTHEST_TIME)).map_or(f32::NAN, |value| value as f32)
    }
}
