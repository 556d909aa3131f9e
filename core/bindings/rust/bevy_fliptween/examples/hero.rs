//! The platformer hero. The arrow keys run and jump, and X attacks. A gem rides his hand, and his cuts knock a post over.
//! Saving the project in the editor shows the edit at once.

use bevy::prelude::*;
use bevy_fliptween::prelude::*;

const ZOOM: f32 = 4.0;
/// In the art's pixels and seconds, with the floor at y = 0.
const HALF_WIDTH: f32 = 100.0;
const SPEED: f32 = 90.0;
const JUMP_SPEED: f32 = 230.0;
const GRAVITY: f32 = 650.0;
const POST_SIZE: Vec2 = Vec2::new(8.0, 26.0);
const POST_SECONDS: f32 = 1.0;

#[derive(Component, Default)]
struct Body {
    velocity: Vec2,
}

#[derive(Component, Default)]
struct Post {
    /// Seconds until it stands again.
    down_for: f32,
}

fn main() -> AppExit {
    let file_path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../../resources/examples/hero").into();
    let window = Window { title: "Hero: arrow keys, and X".into(), resolution: (800, 480).into(), ..default() };
    let plugins = DefaultPlugins
        .set(AssetPlugin { file_path, ..default() })
        .set(WindowPlugin { primary_window: Some(window), ..default() });
    App::new()
        .add_plugins((plugins, FliptweenPlugin))
        .insert_resource(ClearColor(Color::srgb(0.55, 0.76, 0.8)))
        .add_systems(Startup, spawn)
        .add_systems(Update, (move_body, set_inputs, strike_post).chain())
        .add_observer(|entered: On<StateEntered>| println!("{}", entered.state))
        .run()
}

fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
    let view = Transform::from_xyz(0.0, 40.0, 0.0).with_scale(Vec3::new(1.0 / ZOOM, 1.0 / ZOOM, 1.0));
    commands.spawn((Camera2d, CompositingSpace::Srgb, view));
    let floor = Sprite::from_color(Color::srgb(0.3, 0.45, 0.3), Vec2::new(2.0 * HALF_WIDTH, 40.0));
    commands.spawn((floor, Transform::from_xyz(0.0, -20.0, -1.0)));
    // Its z puts it in front of the hero.
    let post = Sprite::from_color(Color::srgb(0.5, 0.33, 0.2), POST_SIZE);
    commands.spawn((Post::default(), post, Transform::from_xyz(24.0, POST_SIZE.y / 2.0, 1.0)));

    let gem = Sprite::from_color(Color::srgb(0.2, 1.0, 0.4), Vec2::splat(3.0));
    commands.spawn((
        Fliptween::new(assets.load("hero.flip.json")),
        Body::default(),
        children![(RidesPoint::new("hand"), gem, Transform::from_xyz(0.0, 0.0, 0.1))],
    ));
}

fn move_body(keys: Res<ButtonInput<KeyCode>>, time: Res<Time>, hero: Single<(&mut Body, &mut Transform)>) {
    let (mut body, mut transform) = hero.into_inner();
    let (place, seconds) = (&mut transform.translation, time.delta_secs());
    let way = f32::from(keys.pressed(KeyCode::ArrowRight)) - f32::from(keys.pressed(KeyCode::ArrowLeft));
    body.velocity.x = way * SPEED;
    if keys.just_pressed(KeyCode::ArrowUp) && place.y == 0.0 {
        body.velocity.y = JUMP_SPEED;
    }
    place.x = (place.x + body.velocity.x * seconds).clamp(-HALF_WIDTH, HALF_WIDTH);
    place.y = (place.y + (body.velocity.y - GRAVITY * seconds / 2.0) * seconds).max(0.0);
    body.velocity.y = if place.y == 0.0 { 0.0 } else { body.velocity.y - GRAVITY * seconds };
}

fn set_inputs(keys: Res<ButtonInput<KeyCode>>, hero: Single<(&mut FliptweenPlayer, &Body, &Transform)>) -> Result {
    let (mut player, body, transform) = hero.into_inner();
    player.set_input("speed", body.velocity.x)?;
    // The hero's states were made in the editor, where y points down.
    player.set_input("vy", -body.velocity.y)?;
    player.set_switch("grounded", transform.translation.y == 0.0)?;
    if keys.just_pressed(KeyCode::KeyX) {
        player.fire("attack")?;
    }
    Ok(())
}

fn strike_post(
    time: Res<Time>,
    hero: Single<(&FliptweenPlayer, &GlobalTransform)>,
    post: Single<(&mut Post, &mut Transform)>,
) {
    let ((player, place), (mut post, mut transform)) = (*hero, post.into_inner());
    let target = Rect::from_center_size(transform.translation.truncate(), POST_SIZE);
    let is_hit = player.boxes().any(|shown| shown.name == "blade" && !shown.bounds(place).intersect(target).is_empty());
    post.down_for = (post.down_for - time.delta_secs()).max(0.0);
    if is_hit && post.down_for == 0.0 {
        post.down_for = POST_SECONDS;
        println!("struck the post");
    }
    transform.rotation = Quat::from_rotation_z(-post.down_for / POST_SECONDS);
}
