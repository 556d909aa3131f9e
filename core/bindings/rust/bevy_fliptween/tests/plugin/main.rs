//! The plug-in in apps without a window. They are one program, so that Bevy is linked once.

mod crowds;
mod curves;
mod game;
mod loading;
mod meshes;
mod playing;
mod riding;
mod sight;
