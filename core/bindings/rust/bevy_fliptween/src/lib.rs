//! Plays Fliptween's 2D character animations in Bevy, with the same runtime as the editor.
//!
//! Add [`FliptweenPlugin`], and spawn a [`Fliptween`]. Once its file has loaded, the entity has a [`FliptweenPlayer`].
//! A character is one entity, however many nodes it has. One of its pixels is one unit, and y points up.

mod asset;
mod character;
mod crowds;
mod curve;
mod events;
mod marks;
#[cfg(feature = "meshes")]
mod meshes;
#[cfg(feature = "render")]
mod render;
mod riding;
mod stepping;

use bevy::app::AnimationSystems;
#[cfg(feature = "render")]
use bevy::camera::visibility::VisibilitySystems;
use bevy::prelude::*;

pub use asset::{FliptweenAsset, LoadError};
pub use character::{Fliptween, FliptweenPlayer};
pub use curve::FliptweenCurve;
pub use events::{FliptweenEvent, NodeArrived, PlayEnded, StateEntered, StateLeft};
pub use fliptween;
pub use marks::{FrameBox, FramePoint};
pub use riding::RidesPoint;
pub use stepping::FliptweenClock;

/// What most games use.
pub mod prelude {
    pub use fliptween::{Play, PlayOptions};

    pub use crate::{
        Fliptween, FliptweenAsset, FliptweenClock, FliptweenCurve, FliptweenEvent, FliptweenPlayer, FliptweenPlugin,
        FliptweenSystems, NodeArrived, PlayEnded, RidesPoint, StateEntered, StateLeft,
    };
}

/// Loads, plays and draws characters. Add it after Bevy's own plug-ins.
///
/// In an app without Bevy's mesh and image plug-ins, such as a server, it reads no images and draws nothing.
#[derive(Debug, Default)]
pub struct FliptweenPlugin;

/// The plug-in's work in `PostUpdate`, in order. All but `Draw` comes before transforms are propagated.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FliptweenSystems {
    /// Gives players to characters whose files have loaded, and moves players into files that have reloaded.
    Load,
    /// Moves time on, and triggers the events.
    Step,
    /// Moves each entity that has a [`RidesPoint`].
    Ride,
    /// Poses the characters that a camera may see, and writes the meshes of those that look different.
    Draw,
}

impl Plugin for FliptweenPlugin {
    fn build(&self, app: &mut App) {
        use FliptweenSystems::{Draw, Load, Ride, Step};
        assert!(app.world().contains_resource::<AssetServer>(), "Add FliptweenPlugin after Bevy's AssetPlugin.");

        let loader = asset::Loader {
            #[cfg(feature = "meshes")]
            measures_reach: meshes::install(app),
            #[cfg(feature = "render")]
            reads_images: render::install(app),
        };
        let sets = (Load, Step, Ride).chain().in_set(AnimationSystems).before(TransformSystems::Propagate);
        app.init_asset::<FliptweenAsset>()
            .init_resource::<crowds::Crowds>()
            .register_asset_loader(loader)
            .add_observer(character::drop_player::<Insert>)
            .add_observer(character::drop_player::<Remove>)
            .configure_sets(PostUpdate, (sets, Draw.after(TransformSystems::Propagate)))
            .add_systems(PostUpdate, (character::follow_reloads, character::start_players).chain().in_set(Load))
            .add_systems(PostUpdate, (stepping::step_players, crowds::drop_empty_crowds).chain().in_set(Step))
            .add_systems(PostUpdate, riding::place_riders.in_set(Ride));
        #[cfg(feature = "render")]
        app.add_systems(PostUpdate, riding::hide_riders.in_set(Ride).before(VisibilitySystems::VisibilityPropagate));
    }
}
