//! Runs the manual's systems on the Hero example, and gives what they did.

use std::path::Path;

use bevy::prelude::*;
use bevy_fliptween::prelude::*;
use serde_json::{Value, json};

use crate::game;

include!(concat!(env!("OUT_DIR"), "/manual.rs"));

pub fn run(folder: &Path) -> Result<Value> {
    let mut app = game::headless(folder);
    app.add_plugins(AnimationPlugin).init_resource::<ButtonInput<KeyCode>>();
    app.add_systems(Startup, spawn_hero).add_systems(Update, (steer, strike)).add_observer(hear).finish();
    let post = app.world_mut().spawn(Target(Rect::new(80.0, 0.0, 100.0, 100.0))).id();
    game::step(&mut app, 0.0);
    let (sword, hero) = app.world_mut().query_filtered::<(Entity, &ChildOf), With<RidesPoint>>().single(app.world())?;
    let hero = hero.parent();
    game::wait_for(&mut app, "the hero", |world| world.entity(hero).contains::<FliptweenPlayer>())?;
    let place_of = |app: &App, entity| app.world().get::<GlobalTransform>(entity).map(|at| at.translation().to_array());
    let sword = place_of(&app, sword);

    let mut stood = Vec::new();
    for key in [KeyCode::ArrowRight, KeyCode::KeyX] {
        app.world_mut().resource_mut::<ButtonInput<KeyCode>>().press(key);
        for _ in 0..20 {
            game::step(&mut app, 0.02);
            app.world_mut().resource_mut::<ButtonInput<KeyCode>>().clear();
        }
        stood.push(app.world().get_entity(post).is_ok());
    }

    let runner = app.world().resource::<AssetServer>().load::<FliptweenAsset>("runner.flip.json");
    game::wait_for(&mut app, "the runner", |world| world.resource::<Assets<FliptweenAsset>>().contains(&runner))?;
    let target = AnimationTargetId::from_name(&Name::new("coin"));
    let clip = bobbing(app.world().resource::<Assets<FliptweenAsset>>().get(&runner).ok_or("no runner")?, target)?;
    let duration = clip.duration();
    let coin = app.world_mut().run_system_cached_with(animate, (clip, target))?;
    (0..2).for_each(|_| game::step(&mut app, 0.0));
    game::step(&mut app, 0.7);
    Ok(json!({"sword": sword, "stood": stood, "duration": duration, "coin": place_of(&app, coin)}))
}

/// Spawns an entity on which Bevy's own player repeats the clip.
fn animate(
    In((clip, target)): In<(AnimationClip, AnimationTargetId)>,
    mut clips: ResMut<Assets<AnimationClip>>,
    mut graphs: ResMut<Assets<AnimationGraph>>,
    mut commands: Commands,
) -> Entity {
    let (graph, node) = AnimationGraph::from_clip(clips.add(clip));
    let mut player = AnimationPlayer::default();
    player.play(node).repeat();
    let entity = commands.spawn((Transform::default(), player, AnimationGraphHandle(graphs.add(graph)), target)).id();
    commands.entity(entity).insert(bevy::animation::AnimatedBy(entity));
    entity
}
