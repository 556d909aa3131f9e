use std::ops::Range;

use fliptween_sys as sys;

use crate::boundary::borrow_text;
use crate::player::Play;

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

/// The events of one step, in order.
#[derive(Debug)]
pub struct Events<'a> {
    text: &'a str,
    entries: std::slice::Iter<'a, Entry>,
}

/// Events with copies of their text. The runtime's own ends with the next step, which a crowd may take at any time.
#[derive(Debug, Default)]
pub(crate) struct EventLog {
    text: String,
    entries: Vec<Entry>,
}

#[derive(Debug)]
struct Entry {
    kind: i32,
    play: Option<Play>,
    /// Where its name, node, animation and machine lie in the text.
    texts: [Range<usize>; 4],
}

impl EventLog {
    pub fn clear(&mut self) {
        self.text.clear();
        self.entries.clear();
    }

    /// Adds the events of the player's last step.
    ///
    /// # Safety
    /// No other thread may use the player or its crowd.
    pub unsafe fn add_from(&mut self, player: sys::fliptween_player) {
        let mut raw = sys::fliptween_event::default();
        // SAFETY: `raw` has that size, and the caller keeps other threads out.
        while unsafe { sys::fliptween_player_poll(player, &mut raw, size_of_val(&raw) as u32) } == sys::FLIPTWEEN_OK {
            // A later runtime may have more kinds.
            if !(sys::FLIPTWEEN_NAMED..=sys::FLIPTWEEN_ENTERED).contains(&raw.kind) {
                continue;
            }
            let texts = [raw.name, raw.node, raw.animation, raw.machine].map(|text| {
                let start = self.text.len();
                // SAFETY: The player takes no step before the text is copied.
                self.text.push_str(unsafe { borrow_text(text) });
                start..self.text.len()
            });
            self.entries.push(Entry { kind: raw.kind, play: Play::from_number(raw.play), texts });
        }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn events(&self) -> Events<'_> {
        Events { text: &self.text, entries: self.entries.iter() }
    }
}

impl<'a> Iterator for Events<'a> {
    type Item = Event<'a>;

    fn next(&mut self) -> Option<Event<'a>> {
        let &Entry { kind, play, ref texts } = self.entries.next()?;
        let [name, node, animation, machine] = texts.clone().map(|range| &self.text[range]);
        Some(match kind {
            sys::FLIPTWEEN_FINISHED => Event::Finished { animation, play },
            sys::FLIPTWEEN_INTERRUPTED => Event::Interrupted { animation, play },
            sys::FLIPTWEEN_ARRIVED => Event::Arrived { node },
            sys::FLIPTWEEN_LEFT => Event::Left { machine, state: name },
            sys::FLIPTWEEN_ENTERED => Event::Entered { machine, state: name },
            _ => Event::Named { name, node, animation, play },
        })
    }
}
