//! Moving players' time on.

use bevy::prelude::*;

use crate::{FliptweenPlayer, events};

/// The time that moves a character.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FliptweenClock {
    /// The game's time, which can be paused and scaled. By default, Bevy cuts its steps to 0.25 s.
    #[default]
    Virtual,
    /// The wall clock, as for a menu over a paused game.
    Real,
    /// None. The game calls [`FliptweenPlayer::step`], as from `FixedUpdate`.
    Manual,
}

impl FliptweenPlayer {
    /// Moves time on, and triggers the step's events on `entity`. It is for [`FliptweenClock::Manual`].
    pub fn step(&mut self, seconds: f64, entity: Entity, commands: &mut Commands) -> fliptween::Result<()> {
        self.advance(seconds)?.for_each(|event| events::trigger(event, entity, commands));
        Ok(())
    }
}

pub(crate) fn step_players(
    mut commands: Commands,
    virtual_time: Res<Time<Virtual>>,
    real_time: Res<Time<Real>>,
    mut players: Query<(Entity, &FliptweenClock, &mut FliptweenPlayer)>,
) {
    for (entity, clock, mut player) in &mut players {
        let seconds = match clock {
            FliptweenClock::Virtual => virtual_time.delta_secs_f64(),
            FliptweenClock::Real => real_time.delta_secs_f64(),
            FliptweenClock::Manual => continue,
        };
        let player = player.bypass_change_detection();
        let result = player.step(seconds, entity, &mut commands);
        if let (Err(cause), false) = (&result, player.is_stuck) {
            error!("The character {entity} cannot move on: {cause}");
        }
        player.is_stuck = result.is_err();
    }
}
