//! Points, boxes, and entities that ride points.

use bevy::prelude::*;
use bevy_fliptween::prelude::*;
use serde_json::json;

use crate::game::{Game, slider};

fn ride(game: &mut Game, character: Entity, rides: RidesPoint) -> Entity {
    let transform = Transform::from_xyz(0.0, 0.0, 0.5);
    game.app.world_mut().spawn((rides, transform, Visibility::default(), ChildOf(character))).id()
}

#[track_caller]
fn assert_near(found: Vec3, expected: [f32; 3]) {
    assert!(found.abs_diff_eq(expected.into(), 1e-4), "{found} is not {expected:?}");
}

#[test]
fn points_boxes_and_riders_move_under_the_games_transform_in_the_same_frame() {
    let mut game = Game::new(&slider());
    let character = game.spawn((game.character(), Transform::from_xyz(100.0, 50.0, 3.0).with_scale(Vec3::splat(2.0))));
    let rider = ride(&mut game, character, RidesPoint::new("hand"));
    game.step(1.0);
    let (player, place) = (game.get::<FliptweenPlayer>(character), game.get::<GlobalTransform>(character));
    assert_eq!(player.point("hand").unwrap().in_world(place), Vec2::new(128.0, 60.0));
    assert_eq!(player.point("foot"), None);
    let bounds: Vec<_> = player.boxes().map(|shown| (shown.name, shown.bounds(place))).collect();
    assert_eq!(bounds, [("body", Rect::new(120.0, 50.0, 128.0, 62.0))]);
    assert_near(game.get::<GlobalTransform>(rider).translation(), [128.0, 60.0, 4.0]);
}

#[test]
fn a_rider_turns_and_is_mirrored_with_its_frame() {
    // After 1 s the body has turned a quarter clockwise, which takes (x, y) to (y, -x).
    for (scale, expected) in [(1.0, [7.0, -5.0, 0.5]), (-1.0, [7.0, 5.0, 0.5])] {
        let mut project = slider();
        project["nodes"][0]["scaleX"] = json!(scale);
        let mut game = Game::new(&project);
        let character = game.spawn(game.character().playing("turn"));
        let rider = ride(&mut game, character, RidesPoint::new("hand"));
        game.step(1.0);
        assert_near(game.get::<GlobalTransform>(rider).transform_point(Vec3::new(1.0, 2.0, 0.0)), expected);
    }
}

#[test]
fn a_rider_can_choose_a_copy() {
    let mut project = slider();
    project["nodes"][0]["copies"] = json!({"count": 3, "step": [20, 0]});
    let mut game = Game::new(&project);
    let character = game.spawn(game.character());
    let rider = ride(&mut game, character, RidesPoint::new("hand").of("body", 2));
    game.step(0.0);
    assert_near(game.get::<Transform>(rider).translation, [44.0, 5.0, 0.5]);
}

#[test]
fn without_its_point_a_rider_stays_or_hides() {
    let mut game = Game::new(&slider());
    let character = game.spawn(game.character());
    let riders =
        [RidesPoint::new("hand"), RidesPoint::new("hand").hiding()].map(|each| ride(&mut game, character, each));
    game.step(0.0);
    for (is_bare, x, visibility) in [(true, 4.0, Visibility::Hidden), (false, 14.0, Visibility::Inherited)] {
        game.player(character).set_skin("bare", is_bare).unwrap();
        game.step(0.5);
        assert_near(game.get::<Transform>(riders[0]).translation, [x, 5.0, 0.5]);
        assert_eq!(riders.map(|rider| *game.get::<Visibility>(rider)), [Visibility::Inherited, visibility]);
    }
}
