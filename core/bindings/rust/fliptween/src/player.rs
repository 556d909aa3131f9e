use std::ffi::c_char;
use std::num::NonZeroU64;
use std::sync::{Mutex, PoisonError};

use fliptween_sys as sys;

use crate::boundary::{Handle, borrow_text, length_of, read_list, read_struct, with_c_text};
use crate::error::{Result, check, infallible};
use crate::event::{EventLog, Events};
use crate::membership::{Membership, read_both};
use crate::scene::Scene;

/// One run of one animation. Each player counts its own. Calls on a play that has left the mix do nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Play(NonZeroU64);

impl Play {
    /// The play that `number` gave, as for a saved game. No play has the number 0.
    pub fn from_number(number: u64) -> Option<Self> {
        NonZeroU64::new(number).map(Self)
    }

    /// It names the same play after `Player::save` and `Player::restore`.
    pub fn number(self) -> u64 {
        self.0.get()
    }
}

/// How an animation starts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlayOptions {
    /// Seconds of fade. By default the animation's own, or else the project's.
    pub fade: Option<f64>,
    /// Its share of the mix. By default 1.
    pub weight: f64,
    /// By default 1. Below 0 plays backwards.
    pub speed: f64,
    /// The time to start from. By default its start.
    pub start: Option<f64>,
}

impl Default for PlayOptions {
    fn default() -> Self {
        Self { fade: None, weight: 1.0, speed: 1.0, start: None }
    }
}

/// A play that is in the mix.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlayInfo<'a> {
    /// What it plays.
    pub animation: &'a str,
    /// The playhead, from 0 to the animation's duration.
    pub time: f64,
    /// Its share of the mix.
    pub weight: f64,
    /// Whether an animation that plays once stands at its end.
    pub finished: bool,
}

/// Plays and mixes a scene's animations for one character.
///
/// The scene's machines, if it has any, choose animations from the inputs. `play` covers their pose, `blend` mixes with
/// it, and `layer` adds to it. A clone goes on exactly as the original would, and is in no crowd.
#[derive(Debug)]
pub struct Player {
    /// It comes first, so that the player leaves its crowd before its handle ends.
    pub(crate) membership: Option<Membership>,
    /// The runtime's player takes one thread at a time, even to be read. Calls on `&mut self` pass the lock by.
    handle: Mutex<Handle>,
    /// Only calls on `&mut self` replace it, so text that is borrowed from the player lasts.
    scene: Scene,
    /// Of the last `advance`.
    events: EventLog,
}

type Start = unsafe extern "C" fn(u32, *const c_char, *const sys::fliptween_options, u32, *mut u64) -> i32;

impl Player {
    /// It shows the rest pose, and its machines start with the first step.
    pub fn new(scene: &Scene) -> Self {
        // SAFETY: `player` is a place for the handle.
        let handle = infallible(Handle::new(|player| unsafe { sys::fliptween_player_create(scene.handle(), player) }));
        Self { membership: None, handle: Mutex::new(handle), scene: scene.clone(), events: EventLog::default() }
    }

    /// The scene that it plays.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// Goes on in another scene, such as a newer export. Plays, states, inputs, chases and skins are kept by name.
    /// It leaves its crowd, even if this fails.
    pub fn set_scene(&mut self, scene: &Scene) -> Result<()> {
        // SAFETY: `&mut self` keeps other threads out, and no text of the old scene is borrowed.
        check(unsafe { sys::fliptween_player_set_scene(self.lone_handle(), scene.handle()) })?;
        self.scene = scene.clone();
        Ok(())
    }

    /// Moves time on, and gives what happened since the last step. While machines run, time cannot go back.
    pub fn advance(&mut self, seconds: f64) -> Result<Events<'_>> {
        let mut events = std::mem::take(&mut self.events);
        events.clear();
        // SAFETY: `exclusive` keeps other threads out.
        self.exclusive(|player| unsafe {
            check(sys::fliptween_player_advance(player, seconds)).map(|()| events.add_from(player))
        })?;
        self.events = events;
        Ok(self.events.events())
    }

    /// Takes it out of its [`Crowd`](crate::Crowd), if it is in one. It goes on as it was.
    pub fn leave_crowd(&mut self) {
        self.membership = None;
    }

    /// Cross-fades to an animation, and interrupts all other plays but the layers.
    pub fn play(&mut self, animation: &str) -> Result<Play> {
        self.play_with(animation, PlayOptions::default())
    }

    /// `play`, with options.
    pub fn play_with(&mut self, animation: &str, options: PlayOptions) -> Result<Play> {
        self.start(sys::fliptween_player_play, animation, options)
    }

    /// Plays an animation beside the others. Weights that sum past 1 are scaled down to 1.
    pub fn blend(&mut self, animation: &str, options: PlayOptions) -> Result<Play> {
        self.start(sys::fliptween_player_blend, animation, options)
    }

    /// Adds the difference between an animation and the rest pose on top of the mix.
    pub fn layer(&mut self, animation: &str, options: PlayOptions) -> Result<Play> {
        self.start(sys::fliptween_player_layer, animation, options)
    }

    /// Interrupts a play, and fades it out over `fade` seconds.
    pub fn stop(&mut self, play: Play, fade: f64) -> Result<()> {
        // SAFETY: `exclusive` keeps other threads out.
        check(self.exclusive(|player| unsafe { sys::fliptween_play_stop(player, play.number(), fade) }))
    }

    /// Takes a play's weight to `weight` over `fade` seconds.
    pub fn set_weight(&mut self, play: Play, weight: f64, fade: f64) -> Result<()> {
        // SAFETY: `exclusive` keeps other threads out.
        check(self.exclusive(|player| unsafe { sys::fliptween_play_set_weight(player, play.number(), weight, fade) }))
    }

    /// Sets one play's speed. Below 0 it plays backwards.
    pub fn set_play_speed(&mut self, play: Play, speed: f64) -> Result<()> {
        // SAFETY: `exclusive` keeps other threads out.
        check(self.exclusive(|player| unsafe { sys::fliptween_play_set_speed(player, play.number(), speed) }))
    }

    /// Moves a play's playhead. It fires no events.
    pub fn seek(&mut self, play: Play, time: f64) -> Result<()> {
        // SAFETY: `exclusive` keeps other threads out.
        check(self.exclusive(|player| unsafe { sys::fliptween_play_seek(player, play.number(), time) }))
    }

    /// `None` once the play has left the mix.
    pub fn play_info(&self, play: Play) -> Option<PlayInfo<'_>> {
        let raw = infallible(self.locked(|player| {
            // SAFETY: `read_struct` gives a place of that size.
            read_struct(|to, size| unsafe { sys::fliptween_play_get(player, play.number(), to, size) })
        }));
        // SAFETY: The text is the scene's.
        let animation = unsafe { borrow_text(raw.animation) };
        let info = PlayInfo { animation, time: raw.time, weight: raw.weight, finished: raw.finished != 0 };
        (!animation.is_empty()).then_some(info)
    }

    /// The latest `play`, or the animation that followed it.
    pub fn current(&self) -> Option<Play> {
        Play::from_number(self.info().current)
    }

    /// Sets a number. The machines see it with the next step.
    pub fn set_input(&mut self, input: &str, value: impl Into<f64>) -> Result<()> {
        let value = value.into();
        with_c_text(input, |input| {
            let Some(Membership { roster, member }) = &self.membership else {
                // SAFETY: `input` ends with a zero byte, and `&mut self` keeps other threads out.
                return check(unsafe { sys::fliptween_player_set_input(self.lone_handle(), input, value) });
            };
            // Through the crowd, an input's present value costs the member no step.
            let roster = roster.read();
            // SAFETY: `input` ends with a zero byte, `&mut self` keeps others from this member, and the lock from all.
            check(unsafe {
                sys::fliptween_crowd_set_input(roster.crowd.0, roster.index_of(*member)?, 1, input, &value)
            })
        })
    }

    /// Turns a switch on or off.
    pub fn set_switch(&mut self, input: &str, on: bool) -> Result<()> {
        self.set_input(input, on)
    }

    /// Makes a trigger pending.
    pub fn fire(&mut self, trigger: &str) -> Result<()> {
        with_c_text(trigger, |trigger| {
            // SAFETY: `trigger` ends with a zero byte, and `exclusive` keeps other threads out.
            check(self.exclusive(|player| unsafe { sys::fliptween_player_fire(player, trigger) }))
        })
    }

    /// An input's value. It is 1 for a switch that is on, and for a trigger that is pending.
    pub fn input(&self, input: &str) -> Result<f64> {
        let mut value = 0.0;
        with_c_text(input, |input| {
            // SAFETY: `input` ends with a zero byte.
            check(self.locked(|player| unsafe { sys::fliptween_player_input(player, input, &mut value) }))
        })?;
        Ok(value)
    }

    /// A machine's present state, or `""` while the machines are stopped.
    pub fn state(&self, machine: &str) -> Result<&str> {
        let mut state = std::ptr::null();
        with_c_text(machine, |machine| {
            // SAFETY: `machine` ends with a zero byte.
            check(self.locked(|player| unsafe { sys::fliptween_player_state(player, machine, &mut state) }))
        })?;
        // SAFETY: The text is the scene's.
        Ok(unsafe { borrow_text(state) })
    }

    /// Takes the machines' pose away at once, without events.
    pub fn stop_machines(&mut self) {
        // SAFETY: `exclusive` keeps other threads out.
        infallible(check(self.exclusive(|player| unsafe { sys::fliptween_player_run_machines(player, 0) })));
    }

    /// Starts each machine afresh. The inputs stay as they are.
    pub fn start_machines(&mut self) {
        // SAFETY: `exclusive` keeps other threads out.
        infallible(check(self.exclusive(|player| unsafe { sys::fliptween_player_run_machines(player, 1) })));
    }

    /// Whether a machine's facing mirrors the pose about x = 0. All matrices include that.
    pub fn is_mirrored(&self) -> bool {
        self.info().mirrored != 0
    }

    /// Puts a skin on, over those that are on already, or takes it off.
    pub fn set_skin(&mut self, skin: &str, on: bool) -> Result<()> {
        with_c_text(skin, |skin| {
            // SAFETY: `skin` ends with a zero byte, and `exclusive` keeps other threads out.
            check(self.exclusive(|player| unsafe { sys::fliptween_player_set_skin(player, skin, on.into()) }))
        })
    }

    /// Sends a node to a place in its parent, as its chase says.
    pub fn move_to(&mut self, node: &str, [x, y]: [f64; 2]) -> Result<()> {
        with_c_text(node, |node| {
            // SAFETY: `node` ends with a zero byte, and `exclusive` keeps other threads out.
            check(self.exclusive(|player| unsafe { sys::fliptween_player_move_to(player, node, x, y) }))
        })
    }

    /// Sets the speed of machines, plays, fades and chases alike. While machines run, a step below speed 0 fails.
    pub fn set_speed(&mut self, speed: f64) -> Result<()> {
        // SAFETY: `exclusive` keeps other threads out.
        check(self.exclusive(|player| unsafe { sys::fliptween_player_set_speed(player, speed) }))
    }

    /// What `set_speed` gave. It starts as 1.
    pub fn speed(&self) -> f64 {
        self.info().speed
    }

    /// While it is paused, steps move nothing.
    pub fn set_paused(&mut self, paused: bool) {
        // SAFETY: `exclusive` keeps other threads out.
        infallible(check(self.exclusive(|player| unsafe { sys::fliptween_player_set_paused(player, paused.into()) })));
    }

    /// What `set_paused` gave.
    pub fn is_paused(&self) -> bool {
        self.info().paused != 0
    }

    /// Whether the last step passed a million events or 100,000 choices of state, and was cut short.
    pub fn missed_events(&self) -> bool {
        self.info().missed_events != 0
    }

    /// All that the player remembers, as text for a saved game.
    pub fn save(&self) -> String {
        let mut bytes = Vec::<u8>::with_capacity(4096);
        // SAFETY: The buffer holds bytes.
        infallible(self.locked(|player| read_list(&mut bytes, |to| unsafe { sys::fliptween_player_save(player, to) })));
        String::from_utf8_lossy(&bytes).into_owned()
    }

    /// Goes on from what `save` gave, by the rules of `set_scene` if the scene has changed since.
    pub fn restore(&mut self, saved: &str) -> Result<()> {
        let length = length_of(saved.as_bytes())?;
        // SAFETY: `saved` has `length` bytes, and `exclusive` keeps other threads out.
        check(self.exclusive(|player| unsafe { sys::fliptween_player_restore(player, saved.as_ptr().cast(), length) }))
    }

    /// Gives `call` the handle, while no other thread has it and its crowd is not at work.
    pub(crate) fn locked<T>(&self, call: impl FnOnce(sys::fliptween_player) -> T) -> T {
        let handle = self.handle.lock().unwrap_or_else(PoisonError::into_inner);
        let _crowd = self.membership.as_ref().map(|membership| membership.roster.read());
        call(handle.0)
    }

    /// The same without the player's own lock.
    fn exclusive<T>(&mut self, call: impl FnOnce(sys::fliptween_player) -> T) -> T {
        let _crowd = self.membership.as_ref().map(|membership| membership.roster.read());
        call(self.handle.get_mut().unwrap_or_else(PoisonError::into_inner).0)
    }

    /// Leaves any crowd, after which the handle needs no lock.
    pub(crate) fn lone_handle(&mut self) -> sys::fliptween_player {
        self.leave_crowd();
        self.handle.get_mut().unwrap_or_else(PoisonError::into_inner).0
    }

    fn info(&self) -> sys::fliptween_player_info {
        // SAFETY: `read_struct` gives a place of that size.
        infallible(self.locked(|player| read_struct(|to, size| unsafe { sys::fliptween_player_get(player, to, size) })))
    }

    fn start(&mut self, start: Start, animation: &str, options: PlayOptions) -> Result<Play> {
        let PlayOptions { fade, weight, speed, start: from } = options;
        let given = sys::FLIPTWEEN_HAS_WEIGHT
            | sys::FLIPTWEEN_HAS_SPEED
            | fade.map_or(0, |_| sys::FLIPTWEEN_HAS_FADE)
            | from.map_or(0, |_| sys::FLIPTWEEN_HAS_START);
        let (fade, from) = (fade.unwrap_or(0.0), from.unwrap_or(0.0));
        let raw = sys::fliptween_options { fade, weight, speed, start: from, given, reserved: 0 };
        let (size, mut play) = (size_of_val(&raw) as u32, 0);
        with_c_text(animation, |animation| {
            // SAFETY: `animation` ends with a zero byte, `raw` has that size, and `exclusive` keeps other threads out.
            check(self.exclusive(|player| unsafe { start(player, animation, &raw, size, &mut play) }))
        })?;
        Ok(Play::from_number(play).expect("a new play is never 0"))
    }
}

impl Clone for Player {
    fn clone(&self) -> Self {
        let mut copy = Self::new(&self.scene);
        copy.clone_from(self);
        copy
    }

    /// Allocates nothing once both players have been in use, which suits rollback.
    /// A member stays in its crowd, unless `source` plays another scene.
    fn clone_from(&mut self, source: &Self) {
        if self.scene != source.scene {
            self.leave_crowd();
        }
        let player = self.handle.get_mut().unwrap_or_else(PoisonError::into_inner).0;
        let from = source.handle.lock().unwrap_or_else(PoisonError::into_inner);
        let _crowds = read_both([self.membership.as_ref(), source.membership.as_ref()]);
        // SAFETY: No other thread has either player or crowd, and no text of this one's scene is borrowed.
        infallible(check(unsafe { sys::fliptween_player_copy(player, from.0) }));
        self.scene = source.scene.clone();
    }
}
