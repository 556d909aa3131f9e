//! The Runner: six frames of 0.1 s and a bob, blended with idle by weight. Its steps, at 0 and 0.3 s, reach an observer.
//! The left and right arrows change the weight.

use bevy::prelude::*;
use bevy_fliptween::prelude::*;

const ZOOM: f32 = 8.0;
/// Of the run's weight, per second.
const WEIGHT_SPEED: f64 = 1.0;

#[derive(Component)]
struct Gait {
    run: Play,
    idle: Play,
    /// The run's, from 0 to 1. Idle has the rest.
    weight: f64,
}

fn main() -> AppExit {
    let file_path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../../resources/examples/runner").into();
    let window = Window { title: "Runner: left and right arrows".into(), resolution: (640, 480).into(), ..default() };
    let plugins = DefaultPlugins
        .set(AssetPlugin { file_path, ..default() })
        .set(WindowPlugin { primary_window: Some(window), ..default() });
    App::new().add_plugins((plugins, FliptweenPlugin)).add_systems(Startup, spawn).add_systems(Update, steer).run()
}

fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn((Camera2d, CompositingSpace::Srgb));
    // The stage is 80 by 60 pixels, and its origin lies 2 left of its middle and 19 below it.
    let place = Transform::from_xyz(-2.0 * ZOOM, -19.0 * ZOOM, 0.0).with_scale(Vec3::new(ZOOM, ZOOM, 1.0));
    commands.spawn((Fliptween::new(assets.load("runner.flip.json")).at_rest(), place)).observe(start).observe(hear);
}

fn start(added: On<Add, FliptweenPlayer>, mut players: Query<&mut FliptweenPlayer>, mut commands: Commands) -> Result {
    let mut player = players.get_mut(added.entity)?;
    let run = player.blend("run", PlayOptions { fade: Some(0.0), ..default() })?;
    let idle = player.blend("idle", PlayOptions { weight: 0.0, ..default() })?;
    commands.entity(added.entity).insert(Gait { run, idle, weight: 1.0 });
    Ok(())
}

fn steer(
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time>,
    runner: Single<(&mut FliptweenPlayer, &mut Gait)>,
) -> Result {
    let (mut player, mut gait) = runner.into_inner();
    let way = f64::from(keys.pressed(KeyCode::ArrowRight)) - f64::from(keys.pressed(KeyCode::ArrowLeft));
    if way != 0.0 {
        gait.weight = (gait.weight + way * WEIGHT_SPEED * time.delta_secs_f64()).clamp(0.0, 1.0);
        player.set_weight(gait.run, gait.weight, 0.0)?;
        player.set_weight(gait.idle, 1.0 - gait.weight, 0.0)?;
    }
    Ok(())
}

/// A play fires its events at any weight, so a game would set the loudness of the step from that.
fn hear(event: On<FliptweenEvent>, gaits: Query<&Gait>) -> Result {
    println!("{} at weight {:.2}", event.name, gaits.get(event.entity)?.weight);
    Ok(())
}
