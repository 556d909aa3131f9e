//! Does one job in Bevy: probe cases|pictures|manual FOLDER
//! The folder holds the assets, and a `job.json` where the job needs one. What it finds is printed as JSON.

mod cases;
mod game;
mod manual;
mod pictures;

use std::path::Path;
use std::{env, fs};

use bevy::prelude::*;
use serde_json::Value;

fn main() -> Result {
    let [_, job, folder] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: probe cases|pictures|manual FOLDER".into());
    };
    let folder = Path::new(folder);
    let list = || -> Result<Vec<Value>> { Ok(serde_json::from_slice(&fs::read(folder.join("job.json"))?)?) };
    let found = match job.as_str() {
        "cases" => cases::play(folder, &list()?)?,
        "pictures" => pictures::draw(folder, &list()?)?,
        "manual" => manual::run(folder)?,
        _ => return Err(format!("there is no job named {job}").into()),
    };
    println!("{found}");
    Ok(())
}
