//! What is handed to the renderer, and when. `consumers/bevy` checks the pixels.

use bevy::camera::primitives::Aabb;
use bevy::prelude::*;
use bevy_fliptween::prelude::*;
use serde_json::json;

use crate::game::{Game, slider};

#[derive(Resource, Default)]
struct Uploads(usize);

fn count_uploads(mut events: MessageReader<AssetEvent<Mesh>>, mut uploads: ResMut<Uploads>) {
    uploads.0 = events.read().filter(|event| matches!(event, AssetEvent::Modified { .. })).count();
}

#[test]
fn the_bounds_follow_the_pose_in_the_same_frame() {
    let mut game = Game::new(&slider());
    let entity = game.spawn(game.character());
    game.step(1.0);
    assert_eq!(*game.get::<Aabb>(entity), Aabb::from_min_max(Vec3::new(10.0, 0.0, 0.0), Vec3::new(14.0, 6.0, 0.0)));
}

#[test]
fn what_has_not_changed_is_not_marked() {
    let mut game = Game::new(&slider());
    game.app.init_resource::<Uploads>().add_systems(Last, count_uploads);
    let entity = game.spawn(game.character());
    game.spawn(game.character().at_rest());
    let rider =
        game.app.world_mut().spawn((RidesPoint::new("hand").hiding(), Visibility::Hidden, ChildOf(entity))).id();
    game.step(0.0);
    for is_moving in [true, false] {
        assert_eq!(game.step_changes::<Transform>(rider, 0.1), is_moving);
        assert_eq!(game.step_changes::<Aabb>(entity, 0.1), is_moving);
        assert_eq!(game.app.world().resource::<Uploads>().0, usize::from(is_moving));
        assert!(!game.step_changes::<Visibility>(rider, 0.1));
        assert!(!game.step_changes::<FliptweenPlayer>(entity, 0.1));
        assert!(!game.step_changes::<Transform>(entity, 0.1));
        assert!(!game.step_changes::<Mesh2d>(entity, 0.1));
        game.step(2.0);
    }
    game.app.world_mut().entity_mut(entity).insert(Transform::from_xyz(5.0, 5.0, 0.0));
    assert!(!game.step_changes::<Mesh2d>(entity, 0.1));
    assert_eq!(game.app.world().resource::<Uploads>().0, 0);
}

#[test]
fn a_character_that_shows_nothing_has_a_triangle_of_no_area() {
    let mut project = slider();
    project["nodes"][0]["visible"] = json!(false);
    let mut game = Game::new(&project);
    let entity = game.spawn(game.character());
    assert_eq!(game.vertices(entity), [[0.0; 3]; 3]);
}

#[test]
fn an_ellipse_is_a_polygon_within_a_twentieth_of_a_pixel() {
    let node =
        json!({"name": "body", "rotation": 90, "shape": {"kind": "ellipse", "size": [80, 20], "color": "#ffffff"}});
    let mut game = Game::new(&json!({"format": "fliptween", "version": 2, "nodes": [node]}));
    let entity = game.spawn(game.character());
    let corners: Vec<_> = game.vertices(entity).iter().map(|&[x, y, _]| Vec2::new(x / 10.0, y / 40.0)).collect();
    for (corner, next) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        assert!((corner.length() - 1.0).abs() < 1e-4, "{corner}");
        assert!(40.0 * (1.0 - corner.midpoint(*next).length()) < 0.05);
    }
}
