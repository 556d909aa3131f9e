//! Apps whose time moves only as the probe says.

use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_fliptween::prelude::*;
use serde_json::Value;

pub fn assets_in(folder: &Path) -> AssetPlugin {
    AssetPlugin { file_path: folder.to_string_lossy().into(), ..default() }
}

pub fn headless(folder: &Path) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, assets_in(folder), TransformPlugin, FliptweenPlugin));
    app.world_mut().resource_mut::<Time<Virtual>>().set_max_delta(Duration::MAX);
    app
}

pub fn step(app: &mut App, seconds: f64) {
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(seconds)));
    app.update();
}

/// Runs frames that take no time.
pub fn wait_for(app: &mut App, what: &str, is_done: impl Fn(&World) -> bool) -> Result {
    let start = Instant::now();
    while !is_done(app.world()) {
        if start.elapsed().as_secs() > 120 {
            return Err(format!("waited in vain for {what}").into());
        }
        thread::sleep(Duration::from_millis(2));
        step(app, 0.0);
    }
    Ok(())
}

/// Spawns a character, and waits for its player. Its clock is manual, so that it has taken no step.
pub fn spawn(app: &mut App, file: &str) -> Result<Entity> {
    let asset = app.world().resource::<AssetServer>().load(file.to_owned());
    let entity = app.world_mut().spawn((Fliptween::new(asset), FliptweenClock::Manual)).id();
    wait_for(app, file, |world| world.entity(entity).contains::<FliptweenPlayer>())?;
    Ok(entity)
}

pub fn player(app: &mut App, entity: Entity) -> Result<Mut<'_, FliptweenPlayer>> {
    Ok(app.world_mut().get_mut(entity).ok_or("the character has no player")?)
}

pub fn text<'a>(object: &'a Value, key: &str) -> Result<&'a str> {
    Ok(object[key].as_str().ok_or_else(|| format!("{object} has no text at {key}"))?)
}

pub fn number(object: &Value, key: &str) -> Result<f64> {
    Ok(object[key].as_f64().ok_or_else(|| format!("{object} has no number at {key}"))?)
}

pub fn list<'a>(object: &'a Value, key: &str) -> Result<&'a [Value]> {
    Ok(object[key].as_array().ok_or_else(|| format!("{object} has no list at {key}"))?)
}
