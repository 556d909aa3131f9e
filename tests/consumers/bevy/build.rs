//! Gathers the manual's Rust code for `manual.rs`. The first block is a whole program, which is built by itself.

use std::path::Path;
use std::{env, fs};

const PAGE: &str = "../../../docs/export/bevy.md";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed={PAGE}");
    let page = fs::read_to_string(PAGE)?;
    let code: String = page.split("```rust\n").skip(2).filter_map(|rest| rest.split("```").next()).collect();
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("manual.rs"), code)?)
}
