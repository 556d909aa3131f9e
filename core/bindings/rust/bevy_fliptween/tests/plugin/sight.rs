//! Characters that no camera sees are not posed, and nobody can tell.

use bevy::camera::visibility::{NoFrustumCulling, RenderLayers};
use bevy::prelude::*;
use bevy_fliptween::prelude::*;
use serde_json::json;

use crate::game::{Game, slider};

const FAR: Transform = Transform::from_xyz(-1000.0, 0.0, 0.0);

#[derive(Resource, Default)]
struct Heard(usize);

/// In how many of 64 frames, which take a second, its mesh is right.
fn frames_posed(game: &mut Game, entity: Entity) -> usize {
    let is_posed = |_: &u32| {
        game.step(1.0 / 64.0);
        (game.drawn_x(entity) - game.body_x(entity)).abs() < 1e-3
    };
    (0..64).filter(is_posed).count()
}

fn camera(game: &mut Game) -> EntityWorldMut<'_> {
    let world = game.app.world_mut();
    let entity = world.query_filtered::<Entity, With<Camera>>().single(world).unwrap();
    world.entity_mut(entity)
}

fn frames_posed_with(on_character: impl Bundle, on_camera: impl Bundle) -> usize {
    let mut game = Game::new(&slider());
    camera(&mut game).insert(on_camera);
    let entity = game.spawn((game.character(), on_character));
    frames_posed(&mut game, entity)
}

#[test]
fn only_what_a_camera_may_see_is_posed() {
    assert_eq!(frames_posed_with((), ()), 64);
    assert_eq!(frames_posed_with(Visibility::Hidden, ()), 0);
    assert_eq!(frames_posed_with((), Camera { is_active: false, ..default() }), 0);
    assert_eq!(frames_posed_with(RenderLayers::layer(2), ()), 0);
    assert_eq!(frames_posed_with(RenderLayers::layer(2), RenderLayers::layer(2)), 64);
    assert_eq!(frames_posed_with(FAR, ()), 1);
    assert_eq!(frames_posed_with(FAR, FAR), 64);
    assert_eq!(frames_posed_with((FAR, NoFrustumCulling), ()), 64);
    assert_eq!(frames_posed_with(FAR.with_scale(Vec3::splat(50.0)), ()), 64);
}

#[test]
fn one_out_of_sight_has_its_events_and_riders_and_is_right_as_soon_as_it_is_seen() {
    let mut project = slider();
    project["animations"][0]["events"] = json!([{"time": 0.3, "name": "first"}, {"time": 0.7, "name": "second"}]);
    let mut game = Game::new(&project);
    game.app.init_resource::<Heard>().add_observer(|_: On<FliptweenEvent>, mut heard: ResMut<Heard>| heard.0 += 1);
    let entity = game.spawn((game.character(), FAR));
    let rider = game.app.world_mut().spawn((RidesPoint::new("hand"), ChildOf(entity))).id();
    assert_eq!(frames_posed(&mut game, entity), 1);
    assert_eq!((game.app.world().resource::<Heard>().0, game.get::<Transform>(rider).translation.x), (2, 14.0));

    camera(&mut game).insert(FAR);
    game.step(0.5);
    assert_eq!((game.drawn_x(entity), game.get::<ViewVisibility>(entity).get()), (15.0, true));
}

#[test]
fn an_animation_or_a_chase_brings_art_into_sight_at_once() {
    let mut project = slider();
    project["curves"][0]["formula"] = json!("500 * t");
    for (project, target) in [(project, None), (slider(), Some([1000.0, 0.0]))] {
        let mut game = Game::new(&project);
        let entity = game.spawn((game.character(), FAR));
        if let Some(target) = target {
            game.player(entity).move_to("body", target).unwrap();
        }
        game.step(30.0);
        assert!(game.drawn_x(entity) >= 999.0 && game.get::<ViewVisibility>(entity).get(), "{}", game.drawn_x(entity));
    }
}

#[test]
fn art_that_layers_take_past_all_reach_is_found_and_followed() {
    let mut game = Game::new(&slider());
    let entity = game.spawn((game.character().at_rest(), FAR));
    let options = PlayOptions { fade: Some(0.0), start: Some(1.0), speed: 0.01, ..default() };
    for _ in 0..100 {
        game.player(entity).layer("slide", options).unwrap();
    }
    assert!(frames_posed(&mut game, entity) > 0);
    assert_eq!(frames_posed(&mut game, entity), 64);
    assert!(game.get::<ViewVisibility>(entity).get());
}
