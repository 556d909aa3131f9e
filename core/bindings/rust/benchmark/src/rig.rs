//! The rig's file: a tree of sprites, with an animation named `walk`.

use std::fs;
use std::path::Path;

use bevy::prelude::*;
use bevy_fliptween::fliptween::Scene;
use serde_json::Value;

pub const ANIMATION: &str = "walk";

pub struct Rig {
    pub folder: String,
    pub file: String,
    pub scene: Scene,
    /// Parents come before their children, and this is the order of drawing.
    pub bones: Vec<Bone>,
}

pub struct Bone {
    pub name: String,
    pub parent: Option<usize>,
    /// Of its sprite, with y up, clockwise from the top left.
    pub corners: [Vec2; 4],
}

impl Rig {
    pub fn read(path: &Path) -> Result<Self> {
        let path = path.canonicalize().map_err(|cause| format!("{}: {cause}", path.display()))?;
        let text = fs::read_to_string(&path)?;
        let (scene, json) = (Scene::parse(&text)?, serde_json::from_str(&text)?);
        Ok(Self {
            folder: path.parent().unwrap_or(&path).to_string_lossy().into(),
            file: path.file_name().unwrap_or_default().to_string_lossy().into(),
            scene,
            bones: bones_of(&json)
                .ok_or("each node needs a frame of the first sheet with a pivot, and its parent before it")?,
        })
    }
}

fn bones_of(json: &Value) -> Option<Vec<Bone>> {
    let (nodes, frames) = (json["nodes"].as_array()?, json["sheets"][0]["frames"].as_array()?);
    let pair = |list: &Value, at: usize| Some(Vec2::new(list[at].as_f64()? as f32, list[at + 1].as_f64()? as f32));
    let bone = |(index, node): (usize, &Value)| {
        let frame = frames.iter().find(|frame| frame["name"] == node["frame"])?;
        let (size, pivot) = (pair(&frame["rect"], 2)?, pair(&frame["pivot"], 0)?);
        let parent = match node.get("parent") {
            Some(name) => Some(nodes[..index].iter().position(|other| other["name"] == *name)?),
            None => None,
        };
        let corners =
            [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|share| (share * size - pivot) * Vec2::new(1.0, -1.0));
        Some(Bone { name: node["name"].as_str()?.into(), parent, corners })
    };
    nodes.iter().enumerate().map(bone).collect()
}
