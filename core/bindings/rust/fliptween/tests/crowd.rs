//! Members of a crowd, against players that are alone.

use std::thread;

use fliptween::{Art, Blend, Crowd, ErrorKind, Event, Matrix, Member, PlayOptions, Player, QuadArt, Quads, Scene};

const HERO: &str = include_str!("../../../../../resources/examples/hero/hero.flip.json");
/// In `slide`, the tile goes right at 3 px/s.
const SLIDER: &str = r##"{"format": "fliptween", "version": 2,
    "sheets": [{"name": "art", "image": "art.png", "frames": [{"name": "tile", "rect": [2, 3, 4, 6], "pivot": [0, 0]}]}],
    "curves": [{"name": "triple", "formula": "3 * t"}],
    "nodes": [{"name": "tile", "frame": "tile"},
        {"name": "lamp", "blend": "add", "shape": {"kind": "ellipse", "size": [2, 2], "color": "#00ff00"}},
        {"name": "bar", "shape": {"kind": "rectangle", "size": [2, 2], "color": "#ff0000"}}],
    "animations": [{"name": "slide", "duration": 100, "events": [{"time": 0.5, "name": "half"}],
        "tracks": [{"node": "tile", "property": "x", "curve": "triple"}]}]}"##;

fn gather(json: &str, count: usize) -> (Crowd, Vec<Player>) {
    let mut crowd = Crowd::new(&Scene::parse(json).unwrap());
    let mut players = vec![Player::new(crowd.scene()); count];
    for player in &mut players {
        crowd.add(player).unwrap();
    }
    (crowd, players)
}

/// Each starts a second further on than the one before.
fn sliders(count: usize) -> (Crowd, Vec<Player>) {
    let (crowd, mut players) = gather(SLIDER, count);
    for (start, player) in players.iter_mut().enumerate() {
        let options = PlayOptions { fade: Some(0.0), start: Some(start as f64), ..Default::default() };
        player.play_with("slide", options).unwrap();
    }
    (crowd, players)
}

fn members_of(crowd: &Crowd, players: &[Player]) -> Vec<Member> {
    players.iter().map(|player| crowd.member(player).unwrap()).collect()
}

fn tile_x(player: &Player) -> f64 {
    player.node("tile", 0).unwrap().position[0]
}

#[test]
fn members_have_the_events_and_pictures_of_lone_players() {
    let (mut crowd, mut players) = gather(HERO, 70);
    players.reverse();
    let (members, mut alone) = (members_of(&crowd, &players), players.clone());
    let placement = |position: usize| Matrix([2.0, 0.0, 0.5, -2.0, position as f64, 7.0]);
    for (position, &member) in members.iter().enumerate() {
        crowd.place(member, placement(position)).unwrap();
    }
    let (mut quads, mut event_count) = (Quads::default(), 0);
    for frame in 0..90 {
        let mut expected = Vec::new();
        for (position, pair) in players.iter_mut().zip(&mut alone).enumerate() {
            for player in [pair.0, &mut *pair.1] {
                player.set_input("speed", if (frame + position) % 50 < 20 { 90 } else { 0 }).unwrap();
                if frame == position {
                    player.fire("attack").unwrap();
                }
            }
            expected.extend(pair.1.advance(0.03).unwrap().map(|event| format!("{:?}", (position, event))));
        }
        let found: Vec<_> = crowd.advance(0.03, &members).unwrap().events().map(|each| format!("{each:?}")).collect();
        assert_eq!(found, expected);
        event_count += found.len();

        crowd.draw(&members, &mut quads).unwrap();
        for (position, player) in alone.iter().enumerate() {
            let items: Vec<_> = player.items(placement(position)).unwrap().collect();
            let own: Vec<_> = quads.batches_of(position).flat_map(|batch| &quads.quads()[batch.quads]).collect();
            assert!(own.len() == items.len() && !own.is_empty());
            for (quad, item) in own.iter().zip(items) {
                let (corner, [.., x, y]) = (quad.corners[0], item.transform.0);
                assert!((f64::from(corner.x) - x).hypot(f64::from(corner.y) - y) < 1e-4);
                if let Art::Sprite { source: [u, v, ..], .. } = item.art {
                    assert_eq!([corner.u, corner.v], [u as f32, v as f32]);
                }
            }
        }
    }
    assert!(event_count > 500, "{event_count}");
}

#[test]
fn only_the_named_members_are_advanced_and_drawn() {
    let (mut crowd, players) = sliders(5);
    let chosen = [4, 0, 1].map(|at| crowd.members()[at]);
    let events: Vec<_> = crowd.advance(1.0, &chosen).unwrap().events().collect();
    assert!(matches!(events[..], [(1, Event::Named { name: "half", .. })]), "{events:?}");
    assert_eq!(players.iter().map(tile_x).collect::<Vec<_>>(), [3.0, 6.0, 6.0, 9.0, 15.0]);

    let mut quads = Quads::default();
    crowd.draw(&chosen, &mut quads).unwrap();
    assert_eq!(quads.quads().iter().step_by(3).map(|quad| quad.corners[0].x).collect::<Vec<_>>(), [15.0, 3.0, 6.0]);
    let found: Vec<_> = quads.batches_of(1).map(|batch| (batch.quads, batch.art, batch.blend)).collect();
    let (normal, add) = (Blend::Normal, Blend::Add);
    assert_eq!(
        found,
        [(3..4, QuadArt::Image(0), normal), (4..5, QuadArt::Ellipse, add), (5..6, QuadArt::Rectangle, normal)]
    );
    assert_eq!(quads.batches().count(), 9);
    crowd.draw(&[], &mut quads).unwrap();
    assert_eq!((quads.quads().len(), quads.batches().count()), (0, 0));
}

#[test]
fn members_keep_their_names_as_others_come_and_go() {
    let (mut crowd, mut players) = sliders(4);
    let members = crowd.members();
    drop(players.remove(0));
    players[0].leave_crowd();
    let mut newcomer = players[2].clone();
    assert_eq!((crowd.len(), crowd.member(&newcomer)), (2, None));
    let added = crowd.add(&mut newcomer).unwrap();
    assert_eq!(crowd.add(&mut newcomer), Ok(added));
    crowd.advance(1.0, &members[3..]).unwrap();
    crowd.advance(2.0, &[added]).unwrap();
    assert_eq!(players.iter().chain([&newcomer]).map(tile_x).collect::<Vec<_>>(), [3.0, 6.0, 12.0, 15.0]);
    for &gone in &members[..2] {
        assert!(crowd.advance(1.0, &[gone]).unwrap_err().to_string().contains("has left"));
    }
    drop(crowd);
    newcomer.advance(1.0).unwrap();
    assert_eq!(tile_x(&newcomer), 18.0);
}

#[test]
fn another_scene_takes_a_player_out_and_a_copy_of_its_own_does_not() {
    let (crowd, mut players) = sliders(4);
    let [reloaded, overwritten, rolled_back, source] = &mut players[..] else { unreachable!() };
    let mut faster = Crowd::new(&Scene::parse(SLIDER.replace("3 * t", "5 * t")).unwrap());
    assert!(faster.add(reloaded).unwrap_err().to_string().contains("the crowd's scene"));
    assert_eq!(crowd.len(), 4);
    reloaded.set_scene(faster.scene()).unwrap();
    let member = faster.add(reloaded).unwrap();
    faster.advance(1.0, &[member]).unwrap();
    overwritten.clone_from(reloaded);
    rolled_back.clone_from(source);
    assert_eq!(players.iter().map(|each| crowd.member(each).is_some()).collect::<Vec<_>>(), [false, false, true, true]);
    assert_eq!(players.iter().map(tile_x).collect::<Vec<_>>(), [5.0, 5.0, 9.0, 9.0]);
}

#[test]
fn a_member_that_cannot_step_holds_up_no_other() {
    let (mut crowd, mut players) = gather(HERO, 9);
    players.iter_mut().for_each(|player| player.set_input("speed", 90).unwrap());
    players[6].set_speed(-1.0).unwrap();
    let members = crowd.members();
    let failures = crowd.advance(0.1, &members).unwrap().failures();
    assert!(matches!(failures, [(6, cause)] if cause.to_string().contains("backwards")), "{failures:?}");
    for (position, player) in players.iter().enumerate() {
        assert_eq!(player.state("body") == Ok("move"), position != 6);
    }
}

#[test]
fn bad_input_is_refused_and_moves_none() {
    let ((mut crowd, mut players), (other, _strangers)) = (sliders(2), sliders(1));
    let (members, stranger) = (crowd.members(), other.members()[0]);
    let results = [
        (crowd.advance(f64::NAN, &members).map(drop), "a step"),
        (crowd.advance(1.0, &[members[0], members[1], members[0]]).map(drop), "twice"),
        (crowd.advance(1.0, &[members[1], stranger]).map(drop), "another"),
        (crowd.draw(&[stranger], &mut Quads::default()), "another"),
        (crowd.place(members[0], Matrix([f64::INFINITY; 6])), "finite"),
        (players[0].set_input("absent", 1), "absent"),
    ];
    for (result, cause) in results {
        let error = result.unwrap_err();
        assert!(error.kind() == ErrorKind::BadInput && error.to_string().contains(cause), "{error}");
    }
    assert_eq!(players.iter().map(tile_x).collect::<Vec<_>>(), [0.0, 3.0]);
}

#[test]
fn a_members_own_events_outlast_its_crowds_steps() {
    let (mut crowd, mut players) = sliders(1);
    let (members, events) = (crowd.members(), players[0].advance(1.0).unwrap());
    assert_eq!(crowd.advance(1.0, &members).unwrap().events().count(), 0);
    assert!(matches!(events.collect::<Vec<_>>()[..], [Event::Named { name: "half", .. }]));
}

/// Joining moves all players in memory, and the crowd's steps write to them. Only some runs would notice a missing lock.
#[test]
fn other_threads_use_members_while_the_crowd_works() {
    const ROUNDS: u32 = 16384;
    const STEP: f64 = 1.0 / 8192.0;
    let (mut crowd, mut players) = sliders(5);
    let (members, source) = (crowd.members(), players.pop().unwrap());
    thread::scope(|scope| {
        for player in &mut players {
            let (source, mut copy) = (&source, source.clone());
            crowd.add(&mut copy).unwrap();
            scope.spawn(move || {
                for _ in 0..ROUNDS {
                    player.advance(STEP).unwrap();
                    copy.clone_from(source);
                    assert!((12.0..=18.0).contains(&tile_x(&copy)));
                }
            });
        }
        let (mut quads, mut visitors) = (Quads::default(), Vec::new());
        for _ in 0..ROUNDS {
            visitors.push(Player::new(crowd.scene()));
            crowd.add(visitors.last_mut().unwrap()).unwrap();
            crowd.advance(STEP, &members).unwrap();
            crowd.draw(&members, &mut quads).unwrap();
        }
    });
    assert_eq!(players.iter().map(tile_x).collect::<Vec<_>>(), [12.0, 15.0, 18.0, 21.0]);
}
