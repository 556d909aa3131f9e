//! A character's components, and how its player comes and goes.

use std::ops::{Deref, DerefMut};

use bevy::prelude::*;
use fliptween::{PlayOptions, Player, Scene};

use crate::{FliptweenAsset, FliptweenClock};

/// Makes an entity a character. Inserting another starts it afresh.
#[derive(Component, Clone, Debug)]
#[component(immutable)]
#[require(Transform, FliptweenClock)]
#[cfg_attr(feature = "meshes", require(Visibility))]
pub struct Fliptween {
    asset: Handle<FliptweenAsset>,
    start: Start,
}

#[derive(Clone, Debug)]
enum Start {
    StatesOrFirst,
    Animation(String),
    Nothing,
}

impl Fliptween {
    /// It plays the file's states, or its first animation if it has none.
    pub fn new(asset: Handle<FliptweenAsset>) -> Self {
        Self { asset, start: Start::StatesOrFirst }
    }

    /// It plays this animation instead, with its machines stopped.
    pub fn playing(self, animation: impl Into<String>) -> Self {
        Self { start: Start::Animation(animation.into()), ..self }
    }

    /// It shows the rest pose instead, with its machines stopped, until the game plays something.
    pub fn at_rest(self) -> Self {
        Self { start: Start::Nothing, ..self }
    }

    /// The file that it plays.
    pub fn asset(&self) -> &Handle<FliptweenAsset> {
        &self.asset
    }

    fn start(&self, player: &mut Player, scene: &Scene) -> fliptween::Result<()> {
        let animation = match &self.start {
            Start::StatesOrFirst if scene.machines().next().is_some() => return Ok(()),
            Start::StatesOrFirst => scene.animations().next().map(|first| first.name),
            Start::Animation(name) => Some(name.as_str()),
            Start::Nothing => None,
        };
        if !matches!(self.start, Start::StatesOrFirst) {
            player.stop_machines();
        }
        animation.map_or(Ok(()), |name| player.play_with(name, PlayOptions { fade: Some(0.0), ..default() }).map(drop))
    }
}

/// A character's [`Player`], which the plug-in adds once the file has loaded.
///
/// It has all of that type's calls, whose y points down as in the editor. [`points`](Self::points) and
/// [`boxes`](Self::boxes) are its own, and have y up. The game's calls and reloads mark it as changed. Time does not.
#[derive(Component, Debug)]
pub struct FliptweenPlayer {
    player: Player,
    /// Whether a node was ever sent somewhere, after which its art may be any distance from the origin.
    #[cfg_attr(not(feature = "meshes"), allow(dead_code))]
    pub(crate) has_chased: bool,
}

impl FliptweenPlayer {
    /// Sends a node to a place in its parent, with y down, as its chase says.
    /// From then on, the character is posed wherever its origin is, since that node may be in sight.
    pub fn move_to(&mut self, node: &str, target: [f64; 2]) -> fliptween::Result<()> {
        self.player.move_to(node, target).inspect(|()| self.has_chased = true)
    }
}

impl Deref for FliptweenPlayer {
    type Target = Player;

    fn deref(&self) -> &Player {
        &self.player
    }
}

impl DerefMut for FliptweenPlayer {
    fn deref_mut(&mut self) -> &mut Player {
        &mut self.player
    }
}

pub(crate) fn start_players(
    mut commands: Commands,
    assets: Res<Assets<FliptweenAsset>>,
    waiting: Query<(Entity, &Fliptween), Without<FliptweenPlayer>>,
) {
    for (entity, character) in &waiting {
        let Some(asset) = assets.get(&character.asset) else { continue };
        let mut player = Player::new(asset.scene());
        if let Err(cause) = character.start(&mut player, asset.scene()) {
            error!("The character {entity} stays at rest: {cause}");
        }
        commands.entity(entity).try_insert(FliptweenPlayer { player, has_chased: false });
    }
}

/// It compares scenes, since an asset's event comes a frame after its new images do.
pub(crate) fn follow_reloads(
    assets: Res<Assets<FliptweenAsset>>,
    mut characters: Query<(Entity, &Fliptween, &mut FliptweenPlayer)>,
) {
    for (entity, character, mut player) in &mut characters {
        if let Some(asset) = assets.get(&character.asset)
            && asset.scene() != player.scene()
            && let Err(cause) = player.set_scene(asset.scene())
        {
            error!("The character {entity} could not keep its state in the new file: {cause}");
            player.player = Player::new(asset.scene());
        }
    }
}

pub(crate) fn drop_player<E: EntityEvent>(event: On<E, Fliptween>, mut commands: Commands) {
    commands.entity(event.event_target()).try_remove::<FliptweenPlayer>();
}
