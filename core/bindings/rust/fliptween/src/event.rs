use fliptween_sys as sys;

use crate::boundary::borrow_text;
use crate::player::{Play, Player};

/// Something that happened in a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event<'a> {
    /// An event of an animation, of a clip's frame or of a bounce's impact.
    Named {
        /// As the editor shows it.
        name: &'a str,
        /// The node that it came from, or `""` for the animation's own.
        node: &'a str,
        /// The animation that has it.
        animation: &'a str,
        /// `None` if a machine plays the animation.
        play: Option<Play>,
    },
    /// A play reached its end. Each play ends in this or in `Interrupted`.
    Finished {
        /// What it played.
        animation: &'a str,
        /// `None` if a machine played it.
        play: Option<Play>,
    },
    /// A play was stopped, or another took its place.
    Interrupted {
        /// What it played.
        animation: &'a str,
        /// `None` if a machine played it.
        play: Option<Play>,
    },
    /// A node reached the target of `Player::move_to`.
    Arrived {
        /// Its name.
        node: &'a str,
    },
    /// A machine left a state.
    Left {
        /// The machine's name.
        machine: &'a str,
        /// The state's name.
        state: &'a str,
    },
    /// A machine entered a state.
    Entered {
        /// The machine's name.
        machine: &'a str,
        /// The state's name.
        state: &'a str,
    },
}

/// The events of one step, in order. Their text ends with the next step, so they borrow the player.
#[derive(Debug)]
pub struct Events<'a>(pub(crate) &'a mut Player);

impl<'a> Iterator for Events<'a> {
    type Item = Event<'a>;

    fn next(&mut self) -> Option<Event<'a>> {
        loop {
            let mut raw = sys::fliptween_event::default();
            // SAFETY: `raw` has that size, and the borrow keeps other threads out.
            let status = unsafe { sys::fliptween_player_poll(self.0.handle_mut(), &mut raw, size_of_val(&raw) as u32) };
            if status != sys::FLIPTWEEN_OK {
                return None;
            }
            let texts = [raw.name, raw.node, raw.animation, raw.machine];
            // SAFETY: The player can take no step during `'a`.
            let [name, node, animation, machine] = texts.map(|text| unsafe { borrow_text(text) });
            let play = Play::from_number(raw.play);
            return Some(match raw.kind {
                sys::FLIPTWEEN_NAMED => Event::Named { name, node, animation, play },
                sys::FLIPTWEEN_FINISHED => Event::Finished { animation, play },
                sys::FLIPTWEEN_INTERRUPTED => Event::Interrupted { animation, play },
                sys::FLIPTWEEN_ARRIVED => Event::Arrived { node },
                sys::FLIPTWEEN_LEFT => Event::Left { machine, state: name },
                sys::FLIPTWEEN_ENTERED => Event::Entered { machine, state: name },
                _ => continue,
            });
        }
    }
}
