//! Times characters of the benchmarks' rig under the plug-in, and under Bevy's own `AnimationPlayer`.
//!
//! `benchmark RIG [CHARACTERS]` exits with 1 if the target is missed, or if the two disagree on the poses.

mod clip;
mod rig;
mod side;
mod with_animation_player;
mod with_plugin;

use std::env;
use std::process::ExitCode;

use bevy::prelude::*;

use rig::Rig;
use side::Side;

const USAGE: &str = "Usage: benchmark RIG [CHARACTERS], with from 1 to 100000 characters.";
/// How many times as fast the plug-in must be.
const TARGET: f64 = 2.0;
/// How far apart the two may put any corner of any sprite, in pixels. The rig is about 70 tall.
const TOLERANCE: f32 = 0.1;
const ROUNDS: usize = 15;
/// No whole pass, so that each round ends in other poses.
const FRAMES_IN_ROUND: u32 = 30;

/// Milliseconds of a frame.
struct Round {
    own: f64,
    other: f64,
}

impl Round {
    fn ratio(&self) -> f64 {
        self.other / self.own
    }
}

fn main() -> ExitCode {
    let is_met = compare().unwrap_or_else(|cause| {
        println!("MISSED  the rig in Bevy: {}", cause.to_string().trim_end());
        false
    });
    ExitCode::from(u8::from(!is_met))
}

fn compare() -> Result<bool> {
    let rig = Rig::read(env::args().nth(1).ok_or(USAGE)?.as_ref())?;
    let count = env::args().nth(2).map_or(Some(1000), |text| text.parse().ok());
    let count: u32 = count.filter(|count| (1..=100_000).contains(count)).ok_or(USAGE)?;
    // Neighbours are far apart in the walk, and 32-bit floats hold these times exactly.
    let starts: Vec<_> = (0..count).map(|index| (index * 633 % 1024) as f32 / 1024.0).collect();
    let walk = clip::sample(&rig)?;
    let curves: usize = walk.clip.curves().values().map(Vec::len).sum();
    println!("Bevy's clip has {curves} curves with {} keys in all.", walk.keys);
    let mut own = with_plugin::start(&rig, &starts)?;
    let mut other = with_animation_player::start(&rig, walk, &starts);

    let (mut rounds, mut worst) = (Vec::new(), 0.0_f32);
    for _ in 0..=ROUNDS {
        rounds.push(Round { own: own.time(FRAMES_IN_ROUND), other: other.time(FRAMES_IN_ROUND) });
        worst = worst.max(check_poses(&own, &other, &rig)?);
    }
    // The first only warms the caches up.
    rounds.remove(0);
    own.time(1);
    let Err(refusal) = check_poses(&own, &other, &rig) else {
        return Err("the check passes poses a frame apart".into());
    };
    println!("Corners differ by at most {worst:.3} px. With one side a frame ahead, {refusal}.");

    rounds.sort_by(|a, b| a.ratio().total_cmp(&b.ratio()));
    let [least, median, most] = [0, ROUNDS / 2, ROUNDS - 1].map(|index| &rounds[index]);
    let is_met = median.ratio() >= TARGET;
    println!(
        "{:<6}  {count} of the rig in Bevy: {:.3} ms, {:.2} times as fast as Bevy's AnimationPlayer ({:.3} ms); \
         rounds: {:.2} to {:.2}; target: at least {TARGET}",
        if is_met { "met" } else { "MISSED" },
        median.own,
        median.ratio(),
        median.other,
        least.ratio(),
        most.ratio(),
    );
    Ok(is_met)
}

/// Gives the greatest distance between two corners that should be one.
fn check_poses(own: &Side, other: &Side, rig: &Rig) -> Result<f32, String> {
    let (found, expected) = (own.corners(rig), other.corners(rig));
    if found.len() != expected.len() || found.is_empty() {
        return Err(format!("the plug-in has {} corners, and Bevy's player {}", found.len(), expected.len()));
    }
    // Without its sign, a NaN is the greatest.
    let distances = found.iter().zip(expected).map(|(found, expected)| found.distance(expected).abs());
    let worst = distances.max_by(f32::total_cmp).unwrap_or_default();
    if worst <= TOLERANCE {
        Ok(worst)
    } else {
        Err(format!("the poses differ by {worst:.3} px, and may by {TOLERANCE}"))
    }
}
