//! Many players of one scene, advanced together.

use fliptween_sys as sys;

use crate::boundary::{Handle, buffer_over};
use crate::error::{Error, ErrorKind, Result, check, infallible};
use crate::event::{Event, EventLog};
use crate::membership::{Member, Membership, Roster, SharedRoster};
use crate::player::Player;
use crate::pose::Matrix;
use crate::scene::Scene;

/// Players of one scene that are advanced and drawn together, much sooner than one by one, with the same results.
///
/// You keep each [`Player`], and all its calls go on working, on any thread: they wait while the crowd is at work. Each
/// costs that member one step at a single player's price, but for setting an input to its present value. A player
/// leaves when it is dropped or given another scene. To reload, give each the new scene, and add it to a new crowd.
#[derive(Debug)]
pub struct Crowd {
    pub(crate) roster: SharedRoster,
    scene: Scene,
    /// The runtime's indexes of the members that a call was given, in that order.
    pub(crate) indexes: Vec<u32>,
    /// Each of those indexes with its position in the call's list, sorted by index.
    sorted: Vec<(u32, usize)>,
    step: CrowdStep,
}

/// What happened in [`Crowd::advance`]. Members are named by their positions in the list that it was given.
#[derive(Debug, Default)]
pub struct CrowdStep {
    log: EventLog,
    /// The position of each event's member.
    owners: Vec<usize>,
    failures: Vec<(usize, Error)>,
    eventful: Vec<usize>,
    /// Room for the runtime's list of eventful members.
    room: Vec<u32>,
}

impl Crowd {
    /// It has no members yet.
    pub fn new(scene: &Scene) -> Self {
        // SAFETY: `crowd` is a place for the handle.
        let handle = infallible(Handle::new(|crowd| unsafe { sys::fliptween_crowd_create(scene.handle(), crowd) }));
        let roster = SharedRoster::new(handle);
        Self { roster, scene: scene.clone(), indexes: Vec::new(), sorted: Vec::new(), step: CrowdStep::default() }
    }

    /// The scene that all its members play.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// Makes a player of the crowd's scene a member, placed at (0, 0). It leaves any other crowd. A member stays as it is.
    pub fn add(&mut self, player: &mut Player) -> Result<Member> {
        if let Some(member) = self.member(player) {
            return Ok(member);
        }
        if *player.scene() != self.scene {
            return Err(Error::bad_input("a player can join a crowd only if it plays the crowd's scene".into()));
        }
        // SAFETY: `&mut` keeps other threads out, and a player with a membership takes its lock for each call.
        let membership = unsafe { Membership::begin(&self.roster, player.lone_handle()) }?;
        Ok(player.membership.insert(membership).member)
    }

    /// The player's name here, if it is a member.
    pub fn member(&self, player: &Player) -> Option<Member> {
        let membership = player.membership.as_ref()?;
        (membership.roster.address() == self.roster.address()).then_some(membership.member)
    }

    /// All of them, in the order in which they are quickest to advance.
    pub fn members(&self) -> Vec<Member> {
        self.roster.read().members.clone()
    }

    /// How many members it has.
    pub fn len(&self) -> usize {
        self.roster.read().members.len()
    }

    /// Whether it has no members.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Sets what maps the scene's coordinates to yours when this member is drawn.
    pub fn place(&mut self, member: Member, placement: Matrix) -> Result<()> {
        let roster = self.roster.write();
        let index = roster.index_of(member)?;
        // SAFETY: There is one placement, and the lock keeps all other calls out.
        check(unsafe { sys::fliptween_crowd_place(roster.crowd.0, index, 1, &placement.to_raw()) })
    }

    /// Moves the time of these members on, and poses none. Each may be named once.
    /// One that cannot take the step is listed among the failures, and holds up no other.
    pub fn advance(&mut self, seconds: f64, members: &[Member]) -> Result<&CrowdStep> {
        let roster = self.roster.write();
        self.sorted.clear();
        for (position, &member) in members.iter().enumerate() {
            self.sorted.push((roster.index_of(member)?, position));
        }
        self.sorted.sort_unstable();
        if self.sorted.windows(2).any(|pair| pair[0].0 == pair[1].0) {
            return Err(Error::bad_input("a step names a member twice".into()));
        }
        // SAFETY: The lock keeps all other calls out. With no members, this only checks `seconds`.
        check(unsafe { sys::fliptween_crowd_advance(roster.crowd.0, 0, 0, seconds, std::ptr::null_mut()) })?;

        let step = &mut self.step;
        step.clear(members.len());
        for row in self.sorted.chunk_by(|before, after| before.0 + 1 == after.0) {
            step.advance_row(&roster, row, seconds)?;
        }
        step.failures.sort_by_key(|&(position, _)| position);
        step.eventful.sort_unstable();
        for &position in &step.eventful {
            // SAFETY: The lock keeps all other calls out.
            unsafe { step.log.add_from(members[position].player) };
            step.owners.resize(step.log.len(), position);
        }
        Ok(step)
    }
}

impl CrowdStep {
    /// Each event with its member's position. They come one member after another, and each member's are in order.
    pub fn events(&self) -> impl Iterator<Item = (usize, Event<'_>)> {
        self.owners.iter().copied().zip(self.log.events())
    }

    /// The members that stayed as they were, and why: their machines would have run backwards.
    pub fn failures(&self) -> &[(usize, Error)] {
        &self.failures
    }

    fn clear(&mut self, members: usize) {
        self.log.clear();
        self.owners.clear();
        self.failures.clear();
        self.eventful.clear();
        self.room.resize(members, 0);
    }

    /// `row` has indexes that follow each other. `roster` is held for writing.
    fn advance_row(&mut self, roster: &Roster, row: &[(u32, usize)], seconds: f64) -> Result<()> {
        let (first, mut eventful) = (row[0].0, buffer_over(&mut self.room));
        // SAFETY: The buffer holds indexes, and the lock keeps all other calls out.
        match check(unsafe {
            sys::fliptween_crowd_advance(roster.crowd.0, first, row.len() as u32, seconds, &mut eventful)
        }) {
            Ok(()) => {
                let indexes = &self.room[..eventful.count as usize];
                self.eventful.extend(indexes.iter().map(|index| row[(index - first) as usize].1));
            }
            Err(cause) if cause.kind() != ErrorKind::BadInput => return Err(cause),
            Err(cause) if row.len() == 1 => self.failures.push((row[0].1, cause)),
            // The runtime refuses a whole row for one member, and moves none. Halving it finds that one.
            Err(_) => {
                for half in row.chunks(row.len().div_ceil(2)) {
                    self.advance_row(roster, half, seconds)?;
                }
            }
        }
        Ok(())
    }
}
