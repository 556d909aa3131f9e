//! What observers hear of a step. All kinds arrive in the order in which they happened.

use bevy::prelude::*;
use fliptween::{Event as StepEvent, Play};

/// An event of an animation, of a clip's frame or of a bounce's impact.
#[derive(EntityEvent, Clone, Debug, PartialEq, Eq)]
pub struct FliptweenEvent {
    /// The character.
    pub entity: Entity,
    /// As the editor shows it.
    pub name: String,
    /// The node that it came from, or `""` for the animation's own.
    pub node: String,
    /// The animation that has it.
    pub animation: String,
    /// `None` if a machine plays the animation.
    pub play: Option<Play>,
}

/// A play has ended. Each ends once.
#[derive(EntityEvent, Clone, Debug, PartialEq, Eq)]
pub struct PlayEnded {
    /// The character.
    pub entity: Entity,
    /// What it played.
    pub animation: String,
    /// `None` if a machine played it.
    pub play: Option<Play>,
    /// Whether it reached its end. If not, it was stopped, or another took its place.
    pub finished: bool,
}

/// A node has reached the target of `move_to`.
#[derive(EntityEvent, Clone, Debug, PartialEq, Eq)]
pub struct NodeArrived {
    /// The character.
    pub entity: Entity,
    /// The node's name.
    pub node: String,
}

/// A machine has left a state.
#[derive(EntityEvent, Clone, Debug, PartialEq, Eq)]
pub struct StateLeft {
    /// The character.
    pub entity: Entity,
    /// The machine's name.
    pub machine: String,
    /// The state's name.
    pub state: String,
}

/// A machine has entered a state.
#[derive(EntityEvent, Clone, Debug, PartialEq, Eq)]
pub struct StateEntered {
    /// The character.
    pub entity: Entity,
    /// The machine's name.
    pub machine: String,
    /// The state's name.
    pub state: String,
}

pub(crate) fn trigger(event: StepEvent<'_>, entity: Entity, commands: &mut Commands) {
    match event {
        StepEvent::Named { name, node, animation, play } => {
            let (name, node, animation) = (name.into(), node.into(), animation.into());
            commands.trigger(FliptweenEvent { entity, name, node, animation, play });
        }
        StepEvent::Finished { animation, play } | StepEvent::Interrupted { animation, play } => {
            let finished = matches!(event, StepEvent::Finished { .. });
            commands.trigger(PlayEnded { entity, animation: animation.into(), play, finished });
        }
        StepEvent::Arrived { node } => commands.trigger(NodeArrived { entity, node: node.into() }),
        StepEvent::Left { machine, state } => {
            commands.trigger(StateLeft { entity, machine: machine.into(), state: state.into() });
        }
        StepEvent::Entered { machine, state } => {
            commands.trigger(StateEntered { entity, machine: machine.into(), state: state.into() });
        }
        _ => {}
    }
}
