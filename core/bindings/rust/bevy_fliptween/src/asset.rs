//! Loading a character's file.

use std::collections::HashMap;
use std::fmt;
use std::path::Path;

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, AssetPath, LoadContext};
use bevy::prelude::*;
use fliptween::Scene;

use crate::FliptweenCurve;

/// A `json` export, or a project without colour keys, with its images.
#[derive(Asset, TypePath, Debug)]
pub struct FliptweenAsset {
    scene: Scene,
    sounds: HashMap<String, AssetPath<'static>>,
    /// How far its animations take its art from the origin, in pixels. It is 0 if the app has no meshes.
    #[cfg(feature = "meshes")]
    pub(crate) reach: f32,
    /// `None` if the app draws nothing.
    #[cfg(feature = "render")]
    pub(crate) material: Option<Handle<crate::render::CharacterMaterial>>,
}

impl FliptweenAsset {
    /// Its stage, and the lists of its animations, inputs and the rest.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// A shared curve, as a function of seconds. It stays as it is when the file reloads.
    pub fn curve(&self, name: &str) -> fliptween::Result<FliptweenCurve> {
        self.scene.curve(name).map(FliptweenCurve::from)
    }

    /// The sound to play at each event of this name, if it has one.
    pub fn sound(&self, event: &str) -> Option<&AssetPath<'static>> {
        self.sounds.get(event)
    }
}

/// Why a file did not load. Bevy logs it, and sends it in an `AssetLoadFailedEvent`.
#[derive(Debug)]
#[non_exhaustive]
pub enum LoadError {
    /// The file could not be read.
    Read(std::io::Error),
    /// Its text is no valid project.
    Scene(fliptween::Error),
    /// One of its images cannot be used.
    Image {
        /// As the project names it.
        file: String,
        /// What is wrong with it.
        cause: String,
    },
}

impl fmt::Display for LoadError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Read(cause) => cause.fmt(formatter),
            Self::Scene(cause) => cause.fmt(formatter),
            Self::Image { file, cause } => write!(formatter, "the image {file} cannot be used: {cause}"),
        }
    }
}

impl std::error::Error for LoadError {}

/// The path of a file that the project names. A `#` in it is no label.
pub(crate) fn path_beside(context: &LoadContext<'_>, file: &str) -> AssetPath<'static> {
    context.path().resolve_embed(&AssetPath::from_path(Path::new(file)))
}

#[derive(TypePath)]
pub(crate) struct Loader {
    #[cfg(feature = "meshes")]
    pub measures_reach: bool,
    #[cfg(feature = "render")]
    pub reads_images: bool,
}

impl AssetLoader for Loader {
    type Asset = FliptweenAsset;
    type Settings = ();
    type Error = LoadError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<FliptweenAsset, LoadError> {
        let mut json = Vec::new();
        reader.read_to_end(&mut json).await.map_err(LoadError::Read)?;
        let scene = Scene::parse(json).map_err(LoadError::Scene)?;
        let sounds = scene.sounds().map(|sound| (sound.name.into(), path_beside(context, sound.file))).collect();
        Ok(FliptweenAsset {
            #[cfg(feature = "meshes")]
            reach: if self.measures_reach { crate::meshes::reach_of(&scene).map_err(LoadError::Scene)? } else { 0.0 },
            #[cfg(feature = "render")]
            material: if self.reads_images { Some(crate::render::load_material(&scene, context).await?) } else { None },
            scene,
            sounds,
        })
    }

    fn extensions(&self) -> &[&str] {
        &["flip.json"]
    }
}
