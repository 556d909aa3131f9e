//! One crowd for each scene in play, and each character a member of its scene's.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use fliptween::{Crowd, Matrix, Member, Player, Scene};

/// A reloaded file is another scene, so its characters move to another crowd.
#[derive(Resource, Default)]
pub(crate) struct Crowds {
    /// In the order of their first use, so that a replay has its events in the same order.
    crowds: Vec<Crowd>,
    indexes: HashMap<Scene, usize>,
}

/// Characters that a system has chosen, sorted by crowd. Its memory is kept from frame to frame.
#[derive(Default)]
pub(crate) struct Chosen(Vec<Group>);

/// The chosen characters of one crowd. Both lists have the same order.
#[derive(Default)]
pub(crate) struct Group {
    pub entities: Vec<Entity>,
    pub members: Vec<Member>,
}

impl Chosen {
    pub fn clear(&mut self) {
        for group in &mut self.0 {
            group.entities.clear();
            group.members.clear();
        }
    }

    /// Its player joins its crowd now if need be, since a game may replace a player at any time.
    pub fn add(&mut self, crowds: &mut Crowds, entity: Entity, player: &mut Player) -> fliptween::Result<()> {
        let (index, member) = crowds.enlist(player)?;
        if index >= self.0.len() {
            self.0.resize_with(index + 1, default);
        }
        self.0[index].entities.push(entity);
        self.0[index].members.push(member);
        Ok(())
    }

    pub fn groups<'a>(&'a self, crowds: &'a mut Crowds) -> impl Iterator<Item = (&'a mut Crowd, &'a Group)> {
        crowds.crowds.iter_mut().zip(&self.0).filter(|(_, group)| !group.members.is_empty())
    }
}

impl Crowds {
    fn enlist(&mut self, player: &mut Player) -> fliptween::Result<(usize, Member)> {
        let index = self.indexes.get(player.scene()).copied().unwrap_or_else(|| {
            self.indexes.insert(player.scene().clone(), self.crowds.len());
            self.crowds.push(Crowd::new(player.scene()));
            self.crowds.len() - 1
        });
        let crowd = &mut self.crowds[index];
        if let Some(member) = crowd.member(player) {
            return Ok((index, member));
        }
        let member = crowd.add(player)?;
        crowd.place(member, Matrix::Y_UP)?;
        Ok((index, member))
    }
}

/// An empty crowd would keep its scene in memory.
pub(crate) fn drop_empty_crowds(mut all: ResMut<Crowds>) {
    if all.crowds.iter().any(Crowd::is_empty) {
        all.crowds.retain(|crowd| !crowd.is_empty());
        all.indexes = all.crowds.iter().map(|crowd| crowd.scene().clone()).zip(0..).collect();
    }
}
