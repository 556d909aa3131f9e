//! Draws with Bevy's renderer. `Shoot` in `bevy.test.js` describes the job.

use std::path::Path;

use bevy::camera::RenderTarget;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::render_resource::TextureFormat;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use bevy_fliptween::prelude::*;
use serde_json::Value;

use crate::game::{self, list, number, text};

/// A change reaches the picture in a frame. Shaders load in the background, and a new pipeline takes a frame more.
const SETTLING_FRAMES: usize = 6;

#[derive(Resource, Default)]
struct Captured(Option<Image>);

/// Gives the names of the pictures that it saved.
pub fn draw(folder: &Path, shoots: &[Value]) -> Result<Value> {
    let plugins = DefaultPlugins
        .set(game::assets_in(folder))
        .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .set(LogPlugin { level: bevy::log::Level::ERROR, ..default() })
        .disable::<WinitPlugin>();
    let mut app = App::new();
    app.add_plugins((plugins, FliptweenPlugin)).init_resource::<Captured>();
    while app.plugins_state() == bevy::app::PluginsState::Adding {
        std::thread::yield_now();
    }
    app.finish();
    app.cleanup();
    let mut names = Vec::new();
    for shoot in shoots {
        shoot_pictures(&mut app, folder, shoot, &mut names)?;
    }
    Ok(names.into())
}

fn shoot_pictures(app: &mut App, folder: &Path, shoot: &Value, names: &mut Vec<String>) -> Result {
    let size = Vec2::new(number(shoot, "width")? as f32, number(shoot, "height")? as f32);
    let target = Image::new_target_texture(size.x as u32, size.y as u32, TextureFormat::Rgba8UnormSrgb, None);
    let target = app.world_mut().resource_mut::<Assets<Image>>().add(target);
    let mut camera = app.world_mut().spawn((
        Camera2d,
        Camera { clear_color: Color::from(Srgba::hex(text(shoot, "background")?)?).into(), ..default() },
        RenderTarget::from(target.clone()),
        if shoot["multisampled"] == true { Msaa::Sample4 } else { Msaa::Off },
        Transform::from_xyz(size.x / 2.0, -size.y / 2.0, 0.0),
    ));
    if shoot["linear"] != true {
        camera.insert(CompositingSpace::Srgb);
    }
    let camera = camera.id();

    let file = text(shoot, "file")?;
    let character = game::spawn(app, file)?;
    let wall = app.world_mut().spawn(Sprite::from_color(Color::WHITE, Vec2::ZERO)).id();
    for picture in list(shoot, "pictures")? {
        arrange(app, character, picture)?;
        if let Some(z) = picture["wall"].as_f64() {
            let parts = (Sprite::from_color(Color::WHITE, 2.0 * size), Transform::from_xyz(0.0, 0.0, z as f32));
            app.world_mut().entity_mut(wall).insert(parts);
        }
        if picture == &shoot["pictures"][0] {
            (0..SETTLING_FRAMES).for_each(|_| game::step(app, 0.0));
        }
        names.push(format!("{}.png", names.len()));
        capture(app, &target)?.try_into_dynamic()?.save(folder.join(&names[names.len() - 1]))?;
    }
    for entity in [camera, character, wall] {
        app.world_mut().despawn(entity);
    }
    Ok(())
}

fn arrange(app: &mut App, character: Entity, picture: &Value) -> Result {
    let mut player = game::player(app, character)?;
    player.stop_machines();
    let play = player.play_with(text(picture, "animation")?, PlayOptions { fade: Some(0.0), ..default() })?;
    player.seek(play, number(picture, "time")?)?;
    let place = |key| number(picture, key).map(|value| value as f32);
    let transform =
        Transform::from_xyz(place("x")?, -place("y")?, place("z")?).with_scale(Vec3::splat(place("scale")?));
    app.world_mut().entity_mut(character).insert(transform);
    Ok(())
}

/// The picture of the very next frame.
fn capture(app: &mut App, target: &Handle<Image>) -> Result<Image> {
    let keep = |event: On<ScreenshotCaptured>, mut captured: ResMut<Captured>| captured.0 = Some(event.image.clone());
    app.world_mut().spawn(Screenshot::image(target.clone())).observe(keep);
    game::wait_for(app, "a screenshot", |world| world.resource::<Captured>().0.is_some())?;
    Ok(app.world_mut().resource_mut::<Captured>().0.take().ok_or("the screenshot is gone")?)
}
