//! Moving players' time on.

use bevy::ecs::entity::EntityHashSet;
use bevy::prelude::*;

use crate::crowds::{Chosen, Crowds};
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
    (virtual_time, real_time): (Res<Time<Virtual>>, Res<Time<Real>>),
    mut crowds: ResMut<Crowds>,
    mut players: Query<(Entity, &FliptweenClock, &mut FliptweenPlayer)>,
    mut by_clock: Local<[Chosen; 2]>,
    mut stuck: Local<EntityHashSet>,
) -> Result {
    by_clock.iter_mut().for_each(Chosen::clear);
    for (entity, clock, mut player) in &mut players {
        let chosen = match clock {
            FliptweenClock::Virtual => &mut by_clock[0],
            FliptweenClock::Real => &mut by_clock[1],
            FliptweenClock::Manual => continue,
        };
        chosen.add(&mut crowds, entity, player.bypass_change_detection())?;
    }
    // A lasting fault is logged once.
    let were_stuck = std::mem::take(&mut *stuck);
    for (chosen, seconds) in by_clock.iter().zip([virtual_time.delta_secs_f64(), real_time.delta_secs_f64()]) {
        for (crowd, group) in chosen.groups(&mut crowds) {
            let step = crowd.advance(seconds, &group.members)?;
            for (position, event) in step.events() {
                events::trigger(event, group.entities[position], &mut commands);
            }
            for (position, cause) in step.failures() {
                let entity = group.entities[*position];
                stuck.insert(entity);
                if !were_stuck.contains(&entity) {
                    error!("The character {entity} cannot move on: {cause}");
                }
            }
        }
    }
    Ok(())
}
