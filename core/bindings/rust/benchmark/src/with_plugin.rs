//! The plug-in's side: an entity for each character, all in sight of a camera.
//!
//! Its frame ends with each character's vertices in its `Mesh`, its bounds set, and Bevy's visibility checked.

use std::thread;

use bevy::asset::LoadState;
use bevy::camera::CameraPlugin;
use bevy::mesh::MeshPlugin;
use bevy::prelude::*;
use bevy_fliptween::prelude::*;

use crate::rig::{ANIMATION, Rig};
use crate::side::{Side, new_app};

/// There is a character for each of `starts`, which are seconds into the walk.
pub fn start(rig: &Rig, starts: &[f32]) -> Result<Side> {
    let mut app = new_app(rig);
    app.add_plugins((MeshPlugin, CameraPlugin, FliptweenPlugin)).finish();
    let area = Rect::new(-640.0, -360.0, 640.0, 360.0);
    let projection = Projection::from(OrthographicProjection { area, ..OrthographicProjection::default_2d() });
    app.world_mut().spawn((Camera2d, projection));

    let asset = app.world().resource::<AssetServer>().load(rig.file.clone());
    let character = Fliptween::new(asset.clone()).at_rest();
    let entities: Vec<_> = starts.iter().map(|_| app.world_mut().spawn(character.clone()).id()).collect();
    for (&entity, &start) in entities.iter().zip(starts) {
        loop {
            if let Some(mut player) = app.world_mut().get_mut::<FliptweenPlayer>(entity) {
                player.play_with(ANIMATION, PlayOptions { fade: Some(0.0), start: Some(start.into()), ..default() })?;
                break;
            }
            if let LoadState::Failed(cause) = app.world().resource::<AssetServer>().load_state(&asset) {
                return Err(cause.into());
            }
            thread::yield_now();
            app.update();
        }
    }
    Ok(Side { app, entities, read_corners })
}

fn read_corners(world: &World, entities: &[Entity], _: &Rig) -> Vec<Vec2> {
    let corners_of = |&entity: &Entity| {
        let place = world.get::<GlobalTransform>(entity)?;
        let mesh = world.resource::<Assets<Mesh>>().get(world.get::<Mesh2d>(entity)?)?;
        let positions = mesh.attribute(Mesh::ATTRIBUTE_POSITION)?.as_float3()?;
        Some(positions.iter().map(|&position| place.transform_point(position.into()).truncate()))
    };
    entities.iter().filter_map(corners_of).flatten().collect()
}
