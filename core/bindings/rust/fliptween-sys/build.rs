//! Compiles the runtime and its C calls from this repository's sources.

mod object_cache;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const NEEDS_COMPILER: &str = "Fliptween needs a C++20 compiler. On Debian or Ubuntu, install the package g++. \
    CXX can name another compiler.";
const NEEDS_JSON: &str = "Fliptween needs nlohmann-json 3.11 or later. On Debian or Ubuntu, install the package \
    nlohmann-json3-dev. CXXFLAGS can give its folder with -I.";
const NO_WEB: &str = "Fliptween's runtime cannot be built for this WebAssembly target, which has no C++ library.";

const USES_CPP20: &str = "#include <numbers>\n#include <span>\nint main() { return std::span<int>().size(); }";
const USES_JSON: &str = "#include <nlohmann/json_fwd.hpp>
    static_assert(NLOHMANN_JSON_VERSION_MAJOR * 100 + NLOHMANN_JSON_VERSION_MINOR >= 311);\nint main() {}";
const USES_HIGHWAY: &str = "#include <hwy/highway.h>\nstatic_assert(HWY_MAJOR >= 1);
    int main() { return hwy::SupportedTargets() == 0; }";

fn main() -> ExitCode {
    match build() {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            eprintln!("{cause}");
            ExitCode::FAILURE
        }
    }
}

fn build() -> Result<()> {
    if env::var("CARGO_CFG_TARGET_FAMILY")?.contains("wasm") && env::var("CARGO_CFG_TARGET_OS")? != "emscripten" {
        return Err(NO_WEB.into());
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let manifest = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let core = manifest.ancestors().nth(3).filter(|core| core.join("runtime").is_dir());
    let core = core.ok_or("fliptween-sys needs the rest of Fliptween's repository, so name it by `git` or `path`.")?;

    // Unoptimised, the runtime is too slow for a game's debug build. Below level 3, a crowd's loops are not vectorised.
    let mut build = cc::Build::new();
    build.cpp(true).std("c++20").opt_level(3).debug(false).warnings(false).define("NDEBUG", None);
    let compiler = build.try_get_compiler().map_err(|cause| format!("{NEEDS_COMPILER}\n{cause}"))?;
    let is_msvc = compiler.is_like_msvc();
    if is_msvc {
        build.flag("/utf-8").flag("/permissive-").flag("/EHsc").flag("/bigobj");
    } else {
        // Fused multiply-adds would make noise and springs differ between processors.
        build.flag("-ffp-contract=off");
    }
    if compiler.is_like_gnu() {
        // Neither changes a result. They let g++ vectorise loops that choose between numbers, and inline exported calls.
        build.flag("-fno-trapping-math").flag("-fno-semantic-interposition");
    }

    probe(&build, &out, USES_CPP20, &[]).map_err(|cause| format!("{NEEDS_COMPILER}\n{cause}"))?;
    probe(&build, &out, USES_JSON, &[]).map_err(|cause| format!("{NEEDS_JSON}\n{cause}"))?;
    println!("cargo::rerun-if-env-changed=FLIPTWEEN_HIGHWAY");
    let wants_highway = !env::var("FLIPTWEEN_HIGHWAY").is_ok_and(|value| value == "OFF");
    let has_highway = wants_highway && !is_msvc && probe(&build, &out, USES_HIGHWAY, &["-lhwy"]).is_ok();
    if has_highway {
        build.define("FLIPTWEEN_HIGHWAY", None);
    }

    build.define("FLIPTWEEN_VERSION_NUMBER", version_number()?.to_string().as_str());
    let sources = ["runtime", "bindings/c"].map(|folder| core.join(folder));
    let mut library = build.clone();
    build.include(core).include(core.join("runtime/include")).include(core.join("bindings/c/include"));
    for folder in &sources {
        println!("cargo::rerun-if-changed={}", folder.display());
        add_units(&mut build, core, folder, &out)?;
    }
    let objects = object_cache::objects(&build, &library, &sources)?;
    library.objects(objects).try_compile("fliptween")?;
    if has_highway {
        println!("cargo::rustc-link-lib=hwy");
    }
    Ok(())
}

fn version_number() -> Result<u32> {
    let part = |name: &str| -> Result<u32> { Ok(env::var(format!("CARGO_PKG_VERSION_{name}"))?.parse()?) };
    Ok(part("MAJOR")? * 1_000_000 + part("MINOR")? * 1000 + part("PATCH")?)
}

/// Compiles and links a small program, to learn whether this system has what it uses.
fn probe(build: &cc::Build, out: &Path, program: &str, libraries: &[&str]) -> Result<()> {
    fs::write(out.join("probe.cpp"), program)?;
    let output = build.try_get_compiler()?.to_command().current_dir(out).arg("probe.cpp").args(libraries).output()?;
    if output.status.success() { Ok(()) } else { Err(String::from_utf8_lossy(&output.stderr).into()) }
}

/// Adds one unit for each folder under `folder`, as CMake's unity build does, so that headers are read less often.
fn add_units(build: &mut cc::Build, core: &Path, folder: &Path, out: &Path) -> Result<()> {
    let mut unit = String::new();
    for path in paths_in(folder)? {
        if path.is_dir() {
            add_units(build, core, &path, out)?;
        } else if path.extension().is_some_and(|extension| extension == "cpp") {
            unit += &format!("#include \"{}\"\n", path.strip_prefix(core)?.to_string_lossy().replace('\\', "/"));
        }
    }
    if !unit.is_empty() {
        let file = out.join(folder.strip_prefix(core)?.to_string_lossy().replace(['/', '\\'], "_") + ".cpp");
        fs::write(&file, unit)?;
        build.file(file);
    }
    Ok(())
}

/// In the order of their names.
fn paths_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}
