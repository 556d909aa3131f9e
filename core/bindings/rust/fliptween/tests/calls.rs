//! The safe calls, against values from mathematics. `consumers/bevy` holds whole scripts to the runtime.

use std::f64::consts::{E, TAU};
use std::thread;

use fliptween::{
    Art, Blend, Curve, ErrorKind, Event, InputKind, Matrix, PlayOptions, Player, Scene, Spring, Triangles,
};

/// 40 copies are more than a list holds without allocating.
const SLIDER: &str = r##"{"format": "fliptween", "version": 2,
    "stage": {"width": 64, "height": 32, "origin": [8, 4], "pixelArt": true, "background": "#ff0000"},
    "sheets": [{"name": "art", "image": "art.png", "frames": [{"name": "tile", "rect": [2, 3, 4, 6], "pivot": [0, 0],
        "points": {"tip": [4, 1]}, "boxes": {"body": [0, 0, 4, 6]}}]}],
    "curves": [{"name": "triple", "formula": "3 * t"}],
    "inputs": [{"name": "speed", "value": 2}, {"name": "armed", "value": true}, {"name": "hit", "trigger": 0}],
    "nodes": [{"name": "tiles", "frame": "tile", "copies": {"count": 40, "step": [10, 0]}},
        {"name": "lamp", "blend": "add", "shape": {"kind": "rectangle", "size": [2, 2], "color": "#00ff00"}}],
    "animations": [{"name": "slide", "duration": 1, "events": [{"time": 0.5, "name": "half"}],
        "tracks": [{"node": "lamp", "property": "x", "curve": "triple"}]}]}"##;

fn sliding() -> Player {
    let mut player = Player::new(&Scene::parse(SLIDER).unwrap());
    player.play_with("slide", PlayOptions { fade: Some(0.0), ..Default::default() }).unwrap();
    player
}

fn lamp_x(player: &Player) -> f64 {
    player.node("lamp", 0).unwrap().position[0]
}

#[test]
fn a_scene_lists_its_parts() {
    let scene = Scene::parse(SLIDER).unwrap();
    let stage = scene.stage();
    assert_eq!((stage.size, stage.origin, stage.background), ([64, 32], [8.0, 4.0], Some([1.0, 0.0, 0.0])));
    assert_eq!(scene.nodes().map(|node| (node.name, node.copies)).collect::<Vec<_>>(), [("tiles", 40), ("lamp", 1)]);
    assert_eq!(scene.animations().map(|each| (each.name, each.duration)).collect::<Vec<_>>(), [("slide", 1.0)]);
    assert_eq!(scene.images().map(|image| image.file).collect::<Vec<_>>(), ["art.png"]);
    let kinds: Vec<_> = scene.inputs().map(|input| input.kind).collect();
    assert_eq!(kinds, [InputKind::Number, InputKind::Switch, InputKind::Trigger]);
}

#[test]
fn a_player_outlives_its_scene_and_gives_events_in_order() {
    let mut player = sliding();
    let play = player.current();
    assert_eq!(player.advance(0.25).unwrap().count(), 0);
    assert_eq!((lamp_x(&player), player.play_info(play.unwrap()).unwrap().time), (0.75, 0.25));
    let expected = [
        Event::Named { name: "half", node: "", animation: "slide", play },
        Event::Finished { animation: "slide", play },
    ];
    assert_eq!(player.advance(2.0).unwrap().collect::<Vec<_>>(), expected);
}

#[test]
fn errors_name_their_cause() {
    let mut player = sliding();
    let long = "n".repeat(64);
    let errors = [
        (Scene::parse("{").unwrap_err(), "line 1"),
        (player.play("fly").unwrap_err(), "fly"),
        (player.play(&long).unwrap_err(), long.as_str()),
        (player.play("slide\0").unwrap_err(), "zero byte"),
        (player.set_input("sped", 1).unwrap_err(), "sped"),
        (player.points(Matrix([f64::NAN; 6])).err().unwrap(), "finite"),
        (Curve::ease("easeSideways").unwrap_err(), "easeSideways"),
    ];
    for (error, cause) in errors {
        assert_eq!(error.kind(), ErrorKind::BadInput);
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn long_lists_are_whole() {
    let player = sliding();
    let points: Vec<_> = player.points(Matrix::Y_UP).unwrap().map(|point| point.position).collect();
    assert_eq!(points, (0..40).map(|copy| [f64::from(10 * copy + 4), -1.0]).collect::<Vec<_>>());
    let last = player.boxes(Matrix::IDENTITY).unwrap().last().unwrap();
    assert_eq!((last.copy, last.corners), (39, [[390.0, 0.0], [394.0, 0.0], [394.0, 6.0], [390.0, 6.0]]));
    let art: Vec<_> = player.items(Matrix::IDENTITY).unwrap().skip(39).map(|item| item.art).collect();
    assert_eq!(art, [Art::Sprite { image: 0, source: [2, 3, 4, 6] }, Art::Rectangle([0.0, 1.0, 0.0])]);
}

#[test]
fn triangles_come_in_batches_and_equal_only_the_same_picture() {
    let mut player = sliding();
    let [mut first, mut second] = [Triangles::default(), Triangles::default()];
    player.draw(Matrix::IDENTITY, &mut first).unwrap();
    let batches: Vec<_> = first.batches().map(|batch| (batch.vertices, batch.image, batch.blend)).collect();
    assert_eq!(batches, [(0..240, Some(0), Blend::Normal), (240..246, None, Blend::Add)]);
    player.draw(Matrix::IDENTITY, &mut second).unwrap();
    assert!(first == second);
    player.advance(0.1).unwrap();
    player.draw(Matrix::IDENTITY, &mut second).unwrap();
    assert!(first != second);
}

#[test]
fn clones_and_saved_players_go_on_alike() {
    let mut player = sliding();
    player.advance(0.25).unwrap();
    let mut restored = Player::new(player.scene());
    restored.restore(&player.save()).unwrap();
    for mut other in [player.clone(), restored] {
        other.advance(0.25).unwrap();
        assert_eq!(lamp_x(&other), 1.5);
    }
    assert_eq!(lamp_x(&player), 0.75);
}

#[test]
fn threads_share_a_player() {
    let player = &sliding();
    thread::scope(|scope| {
        for shift in [0.0, 100.0, 200.0, 300.0] {
            scope.spawn(move || {
                for _ in 0..2000 {
                    let last = player.points(Matrix([1.0, 0.0, 0.0, 1.0, 0.0, shift])).unwrap().last().unwrap();
                    assert_eq!(last.position, [394.0, shift + 1.0]);
                }
            });
        }
    });
}

#[test]
fn curves_and_springs() {
    let mut times = [1.0, 2.0];
    Scene::parse(SLIDER).unwrap().curve("triple").unwrap().sample_in_place(&mut times).unwrap();
    assert_eq!(times, [3.0, 6.0]);
    assert_eq!(Curve::ease("easeInQuad").unwrap().sample(0.5), Ok(0.25));
    // Critically damped with ω = 1, it follows 1 - (1 + t) / e^t.
    let mut spring = Spring::new(TAU, 0.0, 0.0).unwrap();
    assert!((spring.advance(1.0, 1.0).unwrap() - (1.0 - 2.0 / E)).abs() < 1e-12);
    assert!((spring.velocity() - 1.0 / E).abs() < 1e-12);
}
