//! Starting, clocks and events.

use std::f64::consts::PI;
use std::fs;

use bevy::prelude::*;
use bevy_fliptween::prelude::*;
use serde_json::{Value, json};

use crate::game::{Game, examples, slider};

#[derive(Resource, Default)]
struct Heard(Vec<(Entity, String)>);

fn example(name: &str) -> Value {
    serde_json::from_slice(&fs::read(examples().join(format!("{name}/{name}.flip.json"))).unwrap()).unwrap()
}

fn listen(game: &mut Game) {
    game.app.init_resource::<Heard>();
    game.app
        .add_observer(|on: On<FliptweenEvent>, mut heard: ResMut<Heard>| heard.0.push((on.entity, on.name.clone())));
}

fn take_heard(game: &mut Game) -> Vec<(Entity, String)> {
    std::mem::take(&mut game.app.world_mut().resource_mut::<Heard>().0)
}

#[test]
fn the_runner_shows_six_frames_bobs_and_steps_twice_a_pass() {
    let mut game = Game::with(&example("runner"), ());
    listen(&mut game);
    let runner = game.spawn(game.character());
    game.step(0.05);
    for frame in 0..12 {
        let time = 0.05 + 0.1 * f64::from(frame);
        let pose = game.get::<FliptweenPlayer>(runner).node("runner", 0).unwrap();
        assert_eq!(pose.frame.unwrap(), format!("run{}", frame % 6 + 1));
        assert!((pose.position[1] + 1.0 + (PI + 4.0 * PI * time / 0.6).cos()).abs() < 1e-6);
        let step = (frame % 3 == 0).then(|| (runner, "step".to_owned()));
        assert_eq!(take_heard(&mut game), step.as_slice(), "at {time} s");
        game.step(0.1);
    }
}

#[test]
fn the_runner_blends_with_idle_by_weight() {
    let mut game = Game::with(&example("runner"), ());
    let runner = game.spawn(game.character().at_rest());
    for (animation, weight) in [("run", 0.25), ("idle", 0.75)] {
        game.player(runner).blend(animation, PlayOptions { weight, fade: Some(0.0), ..default() }).unwrap();
    }
    // The bob is at its top of 2 pixels.
    game.step(0.15);
    let pose = game.get::<FliptweenPlayer>(runner).node("runner", 0).unwrap();
    assert_eq!(pose.frame, Some("idle"));
    assert!((pose.position[1] + 0.5).abs() < 1e-9);
}

#[test]
fn states_play_unless_the_game_names_an_animation() {
    let mut game = Game::with(&example("hero"), ());
    let character = game.character();
    let starts =
        [character.clone(), character.clone().playing("run"), character.clone().at_rest(), character.playing("fly")];
    let found = starts.map(|start| {
        let hero = game.spawn(start);
        let player = game.get::<FliptweenPlayer>(hero);
        let animation = player.current().map_or("", |play| player.play_info(play).unwrap().animation);
        format!("{}/{animation}", player.state("body").unwrap())
    });
    assert_eq!(found, ["idle/", "/run", "/", "/"]);
}

#[test]
fn an_entitys_observer_hears_only_that_entity_and_may_despawn_it() {
    let mut project = slider();
    project["animations"][0]["events"] = json!([{"time": 1, "name": "first"}, {"time": 1.5, "name": "second"}]);
    let mut game = Game::new(&project);
    game.app.init_resource::<Heard>();
    let [other, watched] = [(); 2].map(|()| game.spawn(game.character()));
    game.app.world_mut().entity_mut(watched).observe(
        |event: On<FliptweenEvent>, mut heard: ResMut<Heard>, mut commands: Commands| {
            heard.0.push((event.entity, event.name.clone()));
            commands.entity(event.entity).despawn();
        },
    );
    game.step(1.75);
    assert_eq!(take_heard(&mut game), [(watched, "first".into())]);
    assert_eq!(game.body_x(other), 17.5);
}

#[test]
fn each_clock_gives_its_own_time() {
    let mut game = Game::new(&slider());
    let clocks = [FliptweenClock::Virtual, FliptweenClock::Real, FliptweenClock::Manual];
    let characters = clocks.map(|clock| game.spawn((game.character(), clock)));
    game.app.world_mut().resource_mut::<Time<Virtual>>().set_relative_speed(0.5);
    game.step(1.0);
    assert_eq!(characters.map(|entity| game.body_x(entity)), [5.0, 10.0, 0.0]);
}

#[test]
fn a_step_that_fails_leaves_the_game_running() {
    let mut game = Game::with(&example("hero"), ());
    let hero = game.spawn(game.character());
    game.player(hero).set_speed(-1.0).unwrap();
    game.player(hero).set_input("speed", 90).unwrap();
    game.step(0.1);
    assert_eq!(game.player(hero).state("body"), Ok("idle"));
    game.player(hero).set_speed(1.0).unwrap();
    game.step(0.1);
    assert_eq!(game.player(hero).state("body"), Ok("move"));
}

#[test]
fn inserting_again_starts_afresh_and_removing_leaves_nothing() {
    let mut game = Game::new(&slider());
    let (character, entity) = (game.character(), game.spawn(game.character()));
    game.step(1.0);
    game.app.world_mut().entity_mut(entity).insert(character);
    game.step(0.5);
    assert_eq!(game.body_x(entity), 5.0);
    assert!(game.app.world().entity(entity).contains::<Mesh2d>());

    game.app.world_mut().entity_mut(entity).remove::<Fliptween>();
    game.wait_until(|world| world.resource::<Assets<Mesh>>().is_empty());
    assert!(!game.app.world().entity(entity).contains::<FliptweenPlayer>());
}
