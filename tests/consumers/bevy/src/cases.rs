//! Plays the scripted cases of `harness/cases.js` in Bevy's own frames, and gives their rows.

use std::collections::HashMap;
use std::path::Path;
use std::{fs, mem};

use bevy::ecs::system::SystemState;
use bevy::prelude::*;
use bevy_fliptween::fliptween::Matrix;
use bevy_fliptween::prelude::*;
use serde_json::{Map, Value, json};

use crate::game::{self, list, number, text};

/// The events of the present step, as the observers heard them.
#[derive(Resource, Default)]
struct Heard(Vec<Value>);

pub fn play(folder: &Path, cases: &[Value]) -> Result<Value> {
    let mut app = game::headless(folder);
    app.init_resource::<Heard>().finish();
    cases.iter().map(|case| play_case(&mut app, folder, case)).collect()
}

fn hear<E: EntityEvent>(app: &mut App, entity: Entity, describe: fn(&E) -> Value) {
    let observer = move |event: On<E>, mut heard: ResMut<Heard>| heard.0.push(describe(&event));
    app.world_mut().entity_mut(entity).observe(observer);
}

fn play_case(app: &mut App, folder: &Path, case: &Value) -> Result<Value> {
    let file = text(case, "file")?;
    let entity = game::spawn(app, file)?;
    hear(
        app,
        entity,
        |FliptweenEvent { name, node, animation, .. }| json!({"kind": "named", "name": name, "node": node, "animation": animation}),
    );
    hear(
        app,
        entity,
        |PlayEnded { animation, finished, .. }| json!({"kind": if *finished { "finished" } else { "interrupted" }, "name": "", "node": "", "animation": animation}),
    );
    hear(app, entity, |NodeArrived { node, .. }| json!({"kind": "arrived", "name": "", "node": node, "animation": ""}));
    hear(app, entity, |StateLeft { machine, state, .. }| json!({"kind": "left", "machine": machine, "name": state}));
    hear(
        app,
        entity,
        |StateEntered { machine, state, .. }| json!({"kind": "entered", "machine": machine, "name": state}),
    );

    let (mut plays, mut rows) = (HashMap::new(), Vec::new());
    for call in list(case, "calls")? {
        match text(call, "do")? {
            "step" => rows.push(step(app, entity, number(call, "seconds")?)?),
            "reload" => {
                let old = game::player(app, entity)?.scene().clone();
                fs::copy(folder.join(text(call, "file")?), folder.join(file))?;
                let is_new =
                    |world: &World| world.get::<FliptweenPlayer>(entity).is_some_and(|now| *now.scene() != old);
                game::wait_for(app, "the file watcher", is_new)?;
            }
            _ => steer(&mut *game::player(app, entity)?, call, &mut plays)?,
        }
    }
    Ok(rows.into())
}

fn steer<'a>(player: &mut FliptweenPlayer, call: &'a Value, plays: &mut HashMap<&'a str, Play>) -> Result {
    let [fade, weight, speed, start] = ["fade", "weight", "speed", "start"].map(|key| call[key].as_f64());
    let options = PlayOptions { fade, weight: weight.unwrap_or(1.0), speed: speed.unwrap_or(1.0), start };
    let label = call["as"].as_str().unwrap_or_default();
    match text(call, "do")? {
        "play" => _ = plays.insert(label, player.play_with(text(call, "animation")?, options)?),
        "blend" => _ = plays.insert(label, player.blend(text(call, "animation")?, options)?),
        "layer" => _ = plays.insert(label, player.layer(text(call, "animation")?, options)?),
        "stop" => player.stop(plays[text(call, "play")?], fade.unwrap_or(0.0))?,
        "weight" => player.set_weight(plays[text(call, "play")?], options.weight, fade.unwrap_or(0.0))?,
        "speed" => player.set_speed(options.speed)?,
        "input" => player.set_input(text(call, "name")?, number(call, "value")?)?,
        "fire" => player.fire(text(call, "name")?)?,
        "skin" => player.set_skin(text(call, "name")?, call["on"] == true)?,
        "moveTo" => player.move_to(text(call, "node")?, [number(call, "x")?, number(call, "y")?])?,
        "stopMachines" => player.stop_machines(),
        "startMachines" => player.start_machines(),
        other => return Err(format!("there is no call named {other}").into()),
    }
    Ok(())
}

fn step(app: &mut App, entity: Entity, seconds: f64) -> Result<Value> {
    if seconds < 0.0 {
        // Bevy's time never goes back, so a game makes such a step itself.
        let mut system = SystemState::<(Query<&mut FliptweenPlayer>, Commands)>::new(app.world_mut());
        let (mut players, mut commands) = system.get_mut(app.world_mut())?;
        players.get_mut(entity)?.step(seconds, entity, &mut commands)?;
        system.apply(app.world_mut());
    } else {
        app.world_mut().entity_mut(entity).insert(FliptweenClock::Virtual);
        game::step(app, seconds);
        app.world_mut().entity_mut(entity).insert(FliptweenClock::Manual);
    }
    let events = mem::take(&mut app.world_mut().resource_mut::<Heard>().0);
    row(&*game::player(app, entity)?, events)
}

fn row(player: &FliptweenPlayer, events: Vec<Value>) -> Result<Value> {
    let name_of = |node: &str, copy: u32| if copy == 0 { node.to_owned() } else { format!("{node}#{copy}") };
    let y_down = |place: Vec2| [place.x, -place.y];
    let (mut states, mut nodes) = (Map::new(), Map::new());
    for machine in player.scene().machines() {
        states.insert(machine.into(), player.state(machine)?.into());
    }
    for node in player.scene().nodes() {
        for copy in 0..node.copies {
            let pose = player.node(node.name, copy)?;
            nodes.insert(name_of(node.name, copy), json!({"world": pose.world.0, "frame": pose.frame.unwrap_or("")}));
        }
    }
    let drawn = player.items(Matrix::Y_UP)?.map(|item| {
        json!({"node": name_of(item.node, item.copy), "alpha": item.opacity, "tint": item.tint, "flash": item.flash})
    });
    let boxes = player.boxes().map(|shown| {
        json!({"node": name_of(shown.node, shown.copy), "name": shown.name, "corners": shown.corners.map(y_down)})
    });
    let points = player.points().map(|point| {
        json!({"node": name_of(point.node, point.copy), "name": point.name, "position": y_down(point.position)})
    });
    let [drawn, boxes, points]: [Value; 3] = [drawn.collect(), boxes.collect(), points.collect()];
    Ok(json!({"events": events, "states": states, "mirrored": player.is_mirrored(), "nodes": nodes, "drawn": drawn,
        "boxes": boxes, "points": points}))
}
