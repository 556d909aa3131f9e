//! The rig's walk as an `AnimationClip` of Bevy's own keyframe curves, with few keys and no curve for what is still.

use bevy::animation::animatable::Animatable;
use bevy::animation::{AnimationTargetId, animated_field};
use bevy::prelude::*;
use bevy_fliptween::fliptween::{PlayOptions, Player};

use crate::rig::{ANIMATION, Bone, Rig};

/// Keys are chosen among this many equal steps of the walk.
const STEPS: u32 = 1024;
/// How far a curve may stray from the walk: in pixels, in radians (0.02°), and as a factor.
const TRANSLATION_TOLERANCE: f32 = 0.005;
const ROTATION_TOLERANCE: f32 = 0.000_35;
const SCALE_TOLERANCE: f32 = 0.000_3;

#[derive(Default)]
pub struct Walk {
    pub clip: AnimationClip,
    /// Each bone's transform at the start. The parts that have no curve stay so.
    pub first_pose: Vec<Transform>,
    /// How many there are in all its curves.
    pub keys: usize,
}

pub fn target_of(bone: &Bone) -> AnimationTargetId {
    AnimationTargetId::from_name(&Name::new(bone.name.clone()))
}

pub fn sample(rig: &Rig) -> Result<Walk> {
    let mut player = Player::new(&rig.scene);
    let play = player.play_with(ANIMATION, PlayOptions { fade: Some(0.0), ..default() })?;
    let duration = rig.scene.animations().find(|each| each.name == ANIMATION).map_or(0.0, |each| each.duration);
    let mut walk = Walk::default();
    for bone in &rig.bones {
        let mut samples = Vec::new();
        for time in (0..=STEPS).map(|step| duration * f64::from(step) / f64::from(STEPS)) {
            player.seek(play, time)?;
            let pose = player.node(&bone.name, 0)?;
            let transform = Transform {
                translation: Vec3::new(pose.position[0] as f32, -pose.position[1] as f32, 0.0),
                rotation: Quat::from_rotation_z(-pose.rotation.to_radians() as f32),
                scale: Vec3::new(pose.scale[0] as f32, pose.scale[1] as f32, 1.0),
            };
            samples.push((time as f32, transform));
        }
        walk.first_pose.push(samples[0].1);
        let translations = keys(&samples, |at| at.translation, |a, b| a.distance(b) <= TRANSLATION_TOLERANCE);
        // Near quaternions lie half their angle apart.
        let rotations = keys(&samples, |at| at.rotation, |a, b| 2.0 * (a - b).length() <= ROTATION_TOLERANCE);
        let scales = keys(&samples, |at| at.scale, |a, b| a.distance(b) <= SCALE_TOLERANCE);
        let clip = &mut walk.clip;
        if let Some(curve) = curve_of(translations, &mut walk.keys)? {
            clip.add_curve_to_target(
                target_of(bone),
                AnimatableCurve::new(animated_field!(Transform::translation), curve),
            );
        }
        if let Some(curve) = curve_of(rotations, &mut walk.keys)? {
            clip.add_curve_to_target(
                target_of(bone),
                AnimatableCurve::new(animated_field!(Transform::rotation), curve),
            );
        }
        if let Some(curve) = curve_of(scales, &mut walk.keys)? {
            clip.add_curve_to_target(target_of(bone), AnimatableCurve::new(animated_field!(Transform::scale), curve));
        }
    }
    Ok(walk)
}

/// `None` for a single key. Otherwise it adds their number to `count`.
fn curve_of<T: Animatable>(keys: Vec<(f32, T)>, count: &mut usize) -> Result<Option<AnimatableKeyframeCurve<T>>> {
    if keys.len() == 1 {
        return Ok(None);
    }
    *count += keys.len();
    Ok(Some(AnimatableKeyframeCurve::new(keys)?))
}

/// Each key lies as far after the last as it can, with Bevy's interpolation near all the samples between them.
/// What never moves has one key.
fn keys<T: Animatable + Copy>(
    samples: &[(f32, Transform)],
    part: fn(&Transform) -> T,
    is_near: fn(T, T) -> bool,
) -> Vec<(f32, T)> {
    let key = |index: usize| (samples[index].0, part(&samples[index].1));
    let fits = |from: usize, to: usize| {
        let share = |index: usize| (index - from) as f32 / (to - from) as f32;
        (from + 1..to).all(|index| is_near(T::interpolate(&key(from).1, &key(to).1, share(index)), key(index).1))
    };
    if (1..samples.len()).all(|index| is_near(key(0).1, key(index).1)) {
        return vec![key(0)];
    }
    let (mut keys, mut from) = (vec![key(0)], 0);
    while from + 1 < samples.len() {
        from = (from + 1..samples.len()).take_while(|&to| fits(from, to)).last().unwrap_or(from + 1);
        keys.push(key(from));
    }
    keys
}
