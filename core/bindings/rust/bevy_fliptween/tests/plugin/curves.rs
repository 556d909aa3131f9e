//! Fliptween's curves as Bevy's. `consumers/bevy` plays one in an `AnimationClip`, with the manual's code.

use bevy::math::curve::{Interval, interval};
use bevy::prelude::*;
use bevy_fliptween::prelude::*;

use crate::game::{FILE, Game, slider};

#[test]
fn a_shared_curve_has_no_end_until_it_is_given_one() {
    let mut game = Game::new(&slider());
    game.spawn(game.character());
    let asset = game.app.world().resource::<Assets<FliptweenAsset>>().get(&game.load(FILE)).unwrap();
    assert!(asset.curve("slope").unwrap_err().to_string().contains("slope"));
    let ramp = asset.curve("ramp").unwrap();
    assert_eq!(ramp.sample(7.0), Some(70.0));
    assert!(ramp.sample_clamped(f32::INFINITY).is_finite() && ramp.sample_unchecked(f32::NAN).is_nan());
    let part = ramp.over(interval(0.0, 2.0).unwrap());
    assert_eq!((part.sample(7.0), part.sample_clamped(7.0)), (None, 20.0));
}

#[test]
fn an_ease_equals_bevys_own() {
    let ease = FliptweenCurve::ease("easeInOutCubic").unwrap();
    for progress in Interval::UNIT.spaced_points(21).unwrap() {
        assert!((ease.sample(progress).unwrap() - EaseFunction::CubicInOut.sample_clamped(progress)).abs() < 1e-6);
    }
    assert_eq!(ease.domain(), Interval::UNIT);
}
