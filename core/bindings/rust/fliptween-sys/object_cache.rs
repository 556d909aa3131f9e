//! Shares the compiled runtime among builds that Cargo keeps apart, such as those of two profiles.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs, process};

use crate::Result;

/// The objects that `build` makes. They are kept in the folder that `FLIPTWEEN_OBJECT_CACHE` names, if it is set.
/// `options` is `build` without its paths, which differ among copies of the same `sources`.
pub fn objects(build: &cc::Build, options: &cc::Build, sources: &[PathBuf]) -> Result<Vec<PathBuf>> {
    println!("cargo::rerun-if-env-changed=FLIPTWEEN_OBJECT_CACHE");
    let Some(cache) = env::var_os("FLIPTWEEN_OBJECT_CACHE") else { return Ok(build.try_compile_intermediates()?) };
    let key = key_of(options, sources)?;
    let entry = Path::new(&cache).join(&key);
    if entry.is_dir() {
        return crate::paths_in(&entry);
    }
    let objects = build.try_compile_intermediates()?;
    // A file that was saved meanwhile would leave the wrong objects under this key.
    if key_of(options, sources)? == key {
        store(&objects, &entry)?;
    }
    Ok(objects)
}

/// It stands for the compiler, its options and all files under `sources`.
fn key_of(options: &cc::Build, sources: &[PathBuf]) -> Result<String> {
    let (compiler, mut hasher) = (options.try_get_compiler()?, DefaultHasher::new());
    let version = compiler.to_command().arg("--version").output()?.stdout;
    (env::var("TARGET")?, compiler.path(), compiler.args(), version).hash(&mut hasher);
    for folder in sources {
        hash_files(folder, &mut hasher)?;
    }
    Ok(format!("{:016x}", hasher.finish()))
}

/// The folder gets its name once it is whole, as another build may look at any time, or may have made it first.
fn store(objects: &[PathBuf], entry: &Path) -> Result<()> {
    let draft = entry.with_extension(process::id().to_string());
    fs::create_dir_all(&draft)?;
    for object in objects {
        fs::copy(object, draft.join(object.file_name().ok_or("an object has no name")?))?;
    }
    Ok(fs::rename(&draft, entry).or_else(|_| fs::remove_dir_all(&draft))?)
}

fn hash_files(folder: &Path, hasher: &mut DefaultHasher) -> Result<()> {
    for path in crate::paths_in(folder)? {
        path.file_name().hash(hasher);
        if path.is_dir() { hash_files(&path, hasher)? } else { fs::read(&path)?.hash(hasher) }
    }
    Ok(())
}
