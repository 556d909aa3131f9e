//! What a crowd and its players share, and the lock that keeps their calls apart.
//!
//! Calls on players hold it for reading, as different members may be used at once. Calls on the crowd, joining and
//! leaving hold it for writing. It is never held while the caller's code runs, so the caller cannot deadlock on it.

use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use fliptween_sys as sys;

use crate::boundary::Handle;
use crate::error::{Error, Result, check, infallible};

/// Names a player in its [`Crowd`](crate::Crowd), however many others come and go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Member {
    /// Others get it after this member has left. The handle tells them apart.
    slot: u32,
    pub(crate) player: sys::fliptween_player,
}

#[derive(Debug)]
pub(crate) struct Roster {
    pub crowd: Handle,
    /// In the runtime's order.
    pub members: Vec<Member>,
    /// For each slot, its member's index.
    indexes: Vec<u32>,
    free_slots: Vec<u32>,
}

impl Roster {
    pub fn index_of(&self, member: Member) -> Result<u32> {
        let index = self.indexes.get(member.slot as usize).copied();
        let index = index.filter(|&index| self.members.get(index as usize) == Some(&member));
        index.ok_or_else(|| Error::bad_input("the member has left this crowd, or belongs to another".into()))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct SharedRoster(Arc<RwLock<Roster>>);

impl SharedRoster {
    pub fn new(crowd: Handle) -> Self {
        Self(Arc::new(RwLock::new(Roster { crowd, members: Vec::new(), indexes: Vec::new(), free_slots: Vec::new() })))
    }

    pub fn read(&self) -> RwLockReadGuard<'_, Roster> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn write(&self) -> RwLockWriteGuard<'_, Roster> {
        self.0.write().unwrap_or_else(PoisonError::into_inner)
    }

    /// Equal for clones alone.
    pub fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }
}

/// A player's place in a crowd. Dropping it takes the player out, for which no other thread may have that player.
#[derive(Debug)]
pub(crate) struct Membership {
    pub roster: SharedRoster,
    pub member: Member,
}

impl Membership {
    /// # Safety
    /// No other thread may have `player`, and its later calls must hold `shared` for reading.
    pub unsafe fn begin(shared: &SharedRoster, player: sys::fliptween_player) -> Result<Self> {
        let (mut roster, mut index) = (shared.write(), 0);
        // SAFETY: The lock keeps all other calls on the crowd and its members out.
        check(unsafe { sys::fliptween_crowd_add(roster.crowd.0, player, &mut index) })?;
        let slot = roster.free_slots.pop().unwrap_or_else(|| {
            roster.indexes.push(0);
            index
        });
        let member = Member { slot, player };
        roster.indexes[slot as usize] = index;
        roster.members.push(member);
        Ok(Self { roster: shared.clone(), member })
    }
}

impl Drop for Membership {
    fn drop(&mut self) {
        let mut roster = self.roster.write();
        let index = infallible(roster.index_of(self.member));
        // SAFETY: The lock keeps all other calls on the crowd and its members out.
        infallible(check(unsafe { sys::fliptween_crowd_remove(roster.crowd.0, index) }));
        roster.members.swap_remove(index as usize);
        if let Some(&moved) = roster.members.get(index as usize) {
            roster.indexes[moved.slot as usize] = index;
        }
        roster.free_slots.push(self.member.slot);
    }
}

/// Holds the crowds of two players for reading. Taking one lock twice, or two in either order, could deadlock.
pub(crate) fn read_both(pair: [Option<&Membership>; 2]) -> [Option<RwLockReadGuard<'_, Roster>>; 2] {
    let address = |roster: &Option<&SharedRoster>| roster.map(SharedRoster::address);
    let mut rosters = pair.map(|membership| membership.map(|membership| &membership.roster));
    rosters.sort_by_key(address);
    if address(&rosters[0]) == address(&rosters[1]) {
        rosters[1] = None;
    }
    rosters.map(|roster| roster.map(SharedRoster::read))
}

#[cfg(test)]
mod tests {
    use std::thread;
    use std::time::Duration;

    use crate::{Crowd, Player, Scene};

    #[test]
    fn each_kind_of_call_on_a_member_waits_for_its_crowd() {
        let scene = Scene::parse(r#"{"format": "fliptween", "version": 2, "inputs": [{"name": "speed", "value": 0}]}"#);
        let mut crowd = Crowd::new(&scene.unwrap());
        let calls: [fn(&mut Player); 6] = [
            |player| _ = player.speed(),
            |player| _ = player.advance(1.0),
            |player| player.set_input("speed", 1).unwrap(),
            |player| _ = player.clone(),
            |player| player.clone_from(&Player::new(player.scene())),
            Player::leave_crowd,
        ];
        for (index, call) in calls.into_iter().enumerate() {
            let mut player = Player::new(crowd.scene());
            crowd.add(&mut player).unwrap();
            thread::scope(|scope| {
                let _at_work = crowd.roster.write();
                let caller = scope.spawn(|| call(&mut player));
                thread::sleep(Duration::from_millis(50));
                assert!(!caller.is_finished(), "call {index} did not wait");
            });
        }
    }
}
