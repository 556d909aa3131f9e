//! Files that are good, bad and edited while the game runs.

use std::fs;

use bevy::asset::RenderAssetUsages;
use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy_fliptween::prelude::*;
use serde_json::{Value, json};

use crate::game::{FILE, Failures, Game, examples, slider};

fn wait_for_failure(game: &mut Game) -> String {
    game.wait_until(|world| !world.resource::<Failures>().0.is_empty());
    game.app.world_mut().resource_mut::<Failures>().0.remove(0)
}

fn texture(world: &World) -> &Image {
    let handle = world.resource::<AssetServer>().get_handle(format!("{FILE}#Texture")).unwrap();
    world.resource::<Assets<Image>>().get(&handle).unwrap()
}

fn save_art(game: &Game, width: u32, pixel: [u8; 4]) {
    let (size, usage) = (Extent3d { width, ..default() }, RenderAssetUsages::default());
    let image = Image::new_fill(size, TextureDimension::D2, &pixel, TextureFormat::Rgba8UnormSrgb, usage);
    image.try_into_dynamic().unwrap().save(game.folder.join("cast/art.png")).unwrap();
}

fn slider_with(key: &str, value: Value) -> Value {
    let mut project = slider();
    project["sheets"][0][key] = value;
    project
}

#[test]
fn a_bad_file_is_an_asset_error_that_names_the_cause() {
    let mut many_sheets = slider();
    let sheets = (0..256).map(|index| json!({"name": format!("sheet{index}"), "image": "art.png", "frames": []}));
    many_sheets["sheets"].as_array_mut().unwrap().extend(sheets);
    let faults = [
        (json!({"format": "fliptween", "version": 1, "nodes": [{"name": "lost", "parent": "nobody"}]}), "nobody"),
        (slider_with("image", json!("absent.png")), "the image absent.png cannot be used"),
        (slider_with("image", json!("slider.flip.json")), "the image slider.flip.json cannot be used"),
        (slider_with("image", json!("../../art.png")), "outside the folder of assets"),
        (slider_with("colorKey", json!("#ff00ff")), "colour key"),
        (many_sheets, "256 images"),
    ];
    for (project, cause) in faults {
        let mut game = Game::new(&project);
        let character = game.character();
        let entity = game.app.world_mut().spawn(character).id();
        let failure = wait_for_failure(&mut game);
        assert!(failure.contains(cause) && failure.contains(FILE), "{failure}");
        assert!(!game.app.world().entity(entity).contains::<FliptweenPlayer>());
    }
}

#[test]
fn an_image_that_a_device_may_refuse_is_an_asset_error() {
    let mut game = Game::new(&slider());
    save_art(&game, 8193, [0; 4]);
    let _handle = game.load(FILE);
    assert!(wait_for_failure(&mut game).contains("8193 by 1"));
}

#[test]
fn a_server_needs_no_images() {
    let mut game = Game::with(&slider_with("image", json!("absent.png")), ());
    let entity = game.spawn(game.character());
    game.step(1.0);
    assert_eq!(game.player(entity).point("hand").unwrap().position, Vec2::new(14.0, 5.0));
    assert!(!game.app.world().entity(entity).contains::<Mesh2d>());
}

#[test]
fn the_watcher_reloads_with_the_playhead_kept_and_passes_over_a_broken_save() {
    let mut game = Game::new(&slider());
    let entity = game.spawn(game.character());
    game.step(0.5);
    fs::write(game.folder.join(FILE), "{").unwrap();
    assert!(wait_for_failure(&mut game).contains("line 1"));
    game.step(0.5);
    assert_eq!(game.body_x(entity), 10.0);

    let mut edited = slider();
    edited["curves"][0]["formula"] = json!("30 * t");
    fs::write(game.folder.join(FILE), edited.to_string()).unwrap();
    game.wait_until(|world| world.get::<FliptweenPlayer>(entity).unwrap().point("hand").unwrap().position.x != 14.0);
    assert_eq!(game.body_x(entity), 30.0);
}

#[test]
fn a_file_that_was_broken_from_the_start_plays_once_it_is_mended() {
    let mut game = Game::new(&json!([]));
    let character = game.character();
    let entity = game.app.world_mut().spawn(character).id();
    wait_for_failure(&mut game);
    fs::write(game.folder.join(FILE), slider().to_string()).unwrap();
    game.wait_until(|world| world.entity(entity).contains::<FliptweenPlayer>());
    game.step(1.0);
    assert_eq!(game.body_x(entity), 10.0);
}

#[test]
fn an_edited_image_reloads_premultiplied() {
    let mut game = Game::new(&slider());
    let entity = game.spawn(game.character());
    game.step(1.0);
    save_art(&game, 1, [255, 100, 0, 51]);
    game.wait_until(|world| texture(world).width() == 1);
    assert_eq!(texture(game.app.world()).data, Some(vec![51, 20, 0, 51]));
    assert_eq!(game.body_x(entity), 10.0);
}

#[test]
fn only_pixel_art_is_sampled_without_smoothing() {
    for (is_pixel_art, sampler) in [(true, ImageSampler::nearest()), (false, ImageSampler::linear())] {
        let mut project = slider();
        project["stage"] = json!({"pixelArt": is_pixel_art});
        let mut game = Game::new(&project);
        game.spawn(game.character());
        assert_eq!(texture(game.app.world()).sampler, sampler);
    }
}

#[test]
fn sounds_lie_beside_the_file() {
    let chest = serde_json::from_slice(&fs::read(examples().join("chest/chest.flip.json")).unwrap()).unwrap();
    let mut game = Game::with(&chest, ());
    game.spawn(game.character());
    let asset = game.app.world().resource::<Assets<FliptweenAsset>>().get(&game.load(FILE)).unwrap();
    assert_eq!((asset.sound("thud"), asset.sound("sneeze")), (Some(&"cast/thud.wav".into()), None));
}
