//! One of the two apps that are compared.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;

use crate::rig::Rig;

/// 1/64 s, which Bevy's 32-bit playhead adds up without drifting.
const FRAME: Duration = Duration::from_micros(15_625);

pub struct Side {
    pub app: App,
    /// Those that have the pose, in the order of the characters and then of the rig's nodes.
    pub entities: Vec<Entity>,
    pub read_corners: fn(&World, &[Entity], &Rig) -> Vec<Vec2>,
}

/// What both sides have: time, assets and transforms, on one thread. Time stands still until the side is timed.
pub fn new_app(rig: &Rig) -> App {
    let threads = TaskPoolPlugin { task_pool_options: TaskPoolOptions::with_num_threads(1) };
    let assets = AssetPlugin { file_path: rig.folder.clone(), watch_for_changes_override: Some(false), ..default() };
    let mut app = App::new();
    app.add_plugins((MinimalPlugins.set(threads), assets, TransformPlugin));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
    app
}

impl Side {
    /// Runs whole frames of the app, and gives the milliseconds of each.
    pub fn time(&mut self, frames: u32) -> f64 {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
        let start = Instant::now();
        (0..frames).for_each(|_| self.app.update());
        1000.0 * start.elapsed().as_secs_f64() / f64::from(frames)
    }

    /// Each sprite's four corners in the world, as the last frame left them.
    pub fn corners(&self, rig: &Rig) -> Vec<Vec2> {
        (self.read_corners)(self.app.world(), &self.entities, rig)
    }
}
