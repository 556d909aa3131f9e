//! Many characters of one file, which share a crowd.

use std::{fs, mem};

use bevy::prelude::*;
use bevy_fliptween::prelude::*;
use serde_json::json;

use crate::game::{FILE, Game, slider};

/// More than are posed at once.
const COUNT: u32 = 150;

#[derive(Resource, Default)]
struct Heard(Vec<Entity>);

/// Each has slid 1/128 s further than the one before.
fn spawn_many(game: &mut Game) -> Vec<Entity> {
    let character = game.character();
    let entities: Vec<_> = (0..COUNT).map(|_| game.app.world_mut().spawn(character.clone()).id()).collect();
    game.wait_until(|world| world.entity(entities[0]).contains::<FliptweenPlayer>());
    for (place, &entity) in (0..).zip(&entities) {
        game.player(entity).advance(f64::from(place) / 128.0).unwrap();
    }
    entities
}

#[test]
fn each_keeps_its_own_time_events_and_mesh_as_others_go() {
    let mut project = slider();
    project["animations"][0]["events"] = json!([{"time": 1.26, "name": "late"}]);
    let mut game = Game::new(&project);
    game.app
        .init_resource::<Heard>()
        .add_observer(|on: On<FliptweenEvent>, mut heard: ResMut<Heard>| heard.0.push(on.entity));
    let entities = spawn_many(&mut game);
    let mut staying = Vec::new();
    for (place, &entity) in (0..).zip(&entities) {
        let mut character = game.app.world_mut().entity_mut(entity);
        match place % 20 {
            3 => character.despawn(),
            7 => staying.push((character.insert(FliptweenClock::Manual).id(), f64::from(place) / 128.0)),
            11 => staying.push((character.insert(FliptweenClock::Real).id(), f64::from(place) / 128.0 + 0.5)),
            _ => staying.push((entity, f64::from(place) / 128.0 + 0.25)),
        }
    }
    game.app.world_mut().resource_mut::<Time<Virtual>>().set_relative_speed(0.5);
    game.step(0.5);
    for (entity, time) in staying {
        assert_eq!([game.drawn_x(entity), game.body_x(entity)], [10.0 * time; 2]);
        let heard = game.app.world().resource::<Heard>().0.iter().filter(|&&heard| heard == entity);
        assert_eq!(heard.count(), usize::from(time > 1.26));
    }
}

#[test]
fn all_keep_their_playheads_through_a_reload() {
    let mut game = Game::new(&slider());
    let entities = spawn_many(&mut game);
    game.step(0.25);
    let (old, mut edited) = (game.player(entities[0]).scene().clone(), slider());
    edited["curves"][0]["formula"] = json!("30 * t");
    fs::write(game.folder.join(FILE), edited.to_string()).unwrap();
    game.wait_until(|world| *world.get::<FliptweenPlayer>(entities[0]).unwrap().scene() != old);
    game.step(0.25);
    for (place, entity) in (0..).zip(entities) {
        assert_eq!(game.drawn_x(entity), 30.0 * (f64::from(place) / 128.0 + 0.5));
    }
}

#[test]
fn a_game_may_swap_replace_and_roll_back_players() {
    let mut game = Game::new(&slider());
    let entities = spawn_many(&mut game);
    let chosen = [0, 32, 64, 96].map(|place| entities[place]);
    let mut query = game.app.world_mut().query::<&mut FliptweenPlayer>();
    let [mut first, mut second, mut third, mut fourth] = query.get_many_mut(game.app.world_mut(), chosen).unwrap();
    mem::swap(&mut **first, &mut **second);
    let taken = mem::replace(&mut **third, first.clone());
    fourth.clone_from(&taken);
    game.step(1.0);
    assert_eq!(chosen.map(|entity| game.drawn_x(entity)), [12.5, 10.0, 12.5, 15.0]);
    assert_eq!(taken.node("body", 0).unwrap().position[0], 5.0);
}
