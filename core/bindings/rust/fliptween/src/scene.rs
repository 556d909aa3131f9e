use std::sync::Arc;

use fliptween_sys as sys;

use crate::boundary::{Handle, borrow_text, length_of, read_list, read_struct, with_c_text};
use crate::error::{Result, infallible};
use crate::motion::Curve;

/// A project compiled for playing. It never changes, is cheap to clone, and equals only its own clones.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Scene(Arc<Handle>);

/// The picture frame that the editor showed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stage {
    /// Its width and height.
    pub size: [u32; 2],
    /// Where (0, 0) lies in it.
    pub origin: [f64; 2],
    /// The frame rate of picture exports.
    pub fps: f64,
    /// `None` if it is clear.
    pub background: Option<[f64; 3]>,
    /// Whether to sample the images without smoothing.
    pub pixel_art: bool,
}

/// One of a scene's nodes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NodeInfo<'a> {
    /// Unique among the nodes.
    pub name: &'a str,
    /// How many times it is drawn, counting the copies of its parents.
    pub copies: u32,
}

/// One of a scene's animations.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AnimationInfo<'a> {
    /// Unique among the animations.
    pub name: &'a str,
    /// Seconds of one pass.
    pub duration: f64,
}

/// Something that the game tells a character.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct InputInfo<'a> {
    /// Unique among the inputs.
    pub name: &'a str,
    /// What it takes.
    pub kind: InputKind,
}

/// What an input takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputKind {
    /// Any number, from `Player::set_input`.
    Number,
    /// On or off, from `Player::set_switch`.
    Switch,
    /// A moment, from `Player::fire`.
    Trigger,
}

/// An image that the game loads.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ImageInfo<'a> {
    /// Its sheet's.
    pub name: &'a str,
    /// Relative to the scene's file.
    pub file: &'a str,
    /// Whether it has a colour that should be clear. No export's has.
    pub has_color_key: bool,
}

/// A sound for the game to play.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SoundInfo<'a> {
    /// It is played at each event of this name.
    pub name: &'a str,
    /// Relative to the scene's file.
    pub file: &'a str,
}

impl Scene {
    /// Reads a project or a `json` export. It reads no images. The error names every problem in the text.
    pub fn parse(json: impl AsRef<[u8]>) -> Result<Self> {
        let json = json.as_ref();
        let length = length_of(json)?;
        // SAFETY: `json` has `length` bytes.
        let handle = Handle::new(|scene| unsafe { sys::fliptween_scene_parse(json.as_ptr().cast(), length, scene) })?;
        Ok(Self(Arc::new(handle)))
    }

    /// The picture frame that the editor showed.
    pub fn stage(&self) -> Stage {
        // SAFETY: `read_struct` gives a place of that size.
        let raw = infallible(read_struct(|to, size| unsafe { sys::fliptween_scene_stage(self.handle(), to, size) }));
        Stage {
            size: [raw.width, raw.height].map(i32::unsigned_abs),
            origin: [raw.origin_x, raw.origin_y],
            fps: raw.fps,
            background: (raw.has_background != 0).then_some(raw.background),
            pixel_art: raw.pixel_art != 0,
        }
    }

    /// Its nodes, in the file's order.
    pub fn nodes(&self) -> impl Iterator<Item = NodeInfo<'_>> {
        self.list(sys::FLIPTWEEN_NODES).map(|(name, _, raw)| NodeInfo { name, copies: raw.copies })
    }

    /// Its animations, in the file's order.
    pub fn animations(&self) -> impl Iterator<Item = AnimationInfo<'_>> {
        self.list(sys::FLIPTWEEN_ANIMATIONS).map(|(name, _, raw)| AnimationInfo { name, duration: raw.duration })
    }

    /// The names of its shared curves.
    pub fn curves(&self) -> impl Iterator<Item = &str> {
        self.list(sys::FLIPTWEEN_CURVES).map(|(name, ..)| name)
    }

    /// The names of its skins.
    pub fn skins(&self) -> impl Iterator<Item = &str> {
        self.list(sys::FLIPTWEEN_SKINS).map(|(name, ..)| name)
    }

    /// The names of its state machines.
    pub fn machines(&self) -> impl Iterator<Item = &str> {
        self.list(sys::FLIPTWEEN_MACHINES).map(|(name, ..)| name)
    }

    /// What its machines read.
    pub fn inputs(&self) -> impl Iterator<Item = InputInfo<'_>> {
        self.list(sys::FLIPTWEEN_INPUTS).map(|(name, _, raw)| {
            let kind = match raw.kind {
                sys::FLIPTWEEN_SWITCH => InputKind::Switch,
                sys::FLIPTWEEN_TRIGGER => InputKind::Trigger,
                _ => InputKind::Number,
            };
            InputInfo { name, kind }
        })
    }

    /// Its images, in the order that batches and items count them.
    pub fn images(&self) -> impl Iterator<Item = ImageInfo<'_>> {
        let list = self.list(sys::FLIPTWEEN_IMAGES);
        list.map(|(name, file, raw)| ImageInfo { name, file, has_color_key: raw.has_color_key != 0 })
    }

    /// The sounds of its events.
    pub fn sounds(&self) -> impl Iterator<Item = SoundInfo<'_>> {
        self.list(sys::FLIPTWEEN_SOUNDS).map(|(name, file, _)| SoundInfo { name, file })
    }

    /// A shared curve, as a function of seconds. It may outlive the scene.
    pub fn curve(&self, name: &str) -> Result<Curve> {
        with_c_text(name, |name| {
            // SAFETY: `name` ends with a zero byte.
            Handle::new(|curve| unsafe { sys::fliptween_curve_shared(self.handle(), name, curve) })
        })
        .map(Curve::new)
    }

    pub(crate) fn handle(&self) -> sys::fliptween_scene {
        self.0.0
    }

    /// Each entry, after its name and its file.
    fn list(&self, list: i32) -> impl Iterator<Item = (&str, &str, sys::fliptween_entry)> {
        let mut entries = Vec::<sys::fliptween_entry>::new();
        // SAFETY: The buffer holds entries.
        infallible(read_list(&mut entries, |buffer| unsafe { sys::fliptween_scene_list(self.handle(), list, buffer) }));
        // SAFETY: The text lasts while the scene has a handle.
        entries.into_iter().map(|raw| unsafe { (borrow_text(raw.name), borrow_text(raw.file), raw) })
    }
}
