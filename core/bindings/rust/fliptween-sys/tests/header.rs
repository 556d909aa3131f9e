//! Holds the Rust declarations to `fliptween.h`. Each is turned into C++, and the compiler compares the two.

use std::collections::BTreeSet;
use std::io::Write;
use std::process::{Command, Stdio};

const RUST: &str = include_str!("../src/lib.rs");
const HEADER: &str = include_str!("../../../c/include/fliptween/fliptween.h");

const PRELUDE: &str = "#include <cstddef>\n#include <type_traits>
    using i32 = int32_t; using u32 = uint32_t; using i64 = int64_t; using u64 = uint64_t; using u8 = uint8_t;
    using f32 = float; using f64 = double; using c_char = char; using c_void = void;
    template<class T> using Const = const T *; template<class T> using Mut = T *;
    template<class T, int n> using Array = T[n];\n";

fn cpp_type(rust: &str) -> String {
    let rust = rust.trim();
    if let Some(target) = rust.strip_prefix("*const ") {
        format!("Const<{}>", cpp_type(target))
    } else if let Some(target) = rust.strip_prefix("*mut ") {
        format!("Mut<{}>", cpp_type(target))
    } else if let Some((item, length)) = rust.trim_matches(['[', ']']).split_once(';') {
        format!("Array<{item},{length}>")
    } else {
        rust.into()
    }
}

/// The names and C++ types in a list such as `a: f64, pub b: u32`.
fn members(list: &str) -> impl Iterator<Item = (&str, String)> {
    let pairs = list.split(',').filter_map(|member| member.split_once(':'));
    pairs.map(|(name, rust)| (name.trim().trim_start_matches("pub "), cpp_type(rust)))
}

/// The text from each `start` to the next `end`.
fn between<'a>(text: &'a str, start: &'a str, end: char) -> impl Iterator<Item = &'a str> {
    text.split(start).skip(1).map(move |rest| rest.split(end).next().unwrap())
}

fn assertions(rust: &str) -> String {
    let mut lines = Vec::new();
    let same = |a: &str, b: &str| format!("static_assert(std::is_same_v<{a}, {b}>);");
    for (name, target) in between(rust, "pub type ", ';').map(|text| text.split_once('=').unwrap()) {
        lines.push(same(name, target));
    }
    for (name, rest) in between(rust, "pub const ", ';').map(|text| text.split_once(':').unwrap()) {
        lines.push(format!("static_assert({name} == {});", rest.split_once('=').unwrap().1));
    }
    for (name, body) in between(rust, "pub struct ", '}').map(|text| text.split_once(" {").unwrap()) {
        // `repr(C)` gives the Rust struct the layout of this twin.
        let fields: String = members(body).map(|(field, cpp)| format!("{cpp} {field};")).collect();
        lines.push(format!("struct twin_{name} {{{fields}}}; static_assert(sizeof(twin_{name}) == sizeof({name}));"));
        for (field, cpp) in members(body) {
            lines.push(same(&format!("decltype({name}::{field})"), &cpp));
            lines.push(format!("static_assert(offsetof(twin_{name}, {field}) == offsetof({name}, {field}));"));
        }
    }
    for (name, rest) in between(rust, "pub fn ", ';').map(|text| text.split_once('(').unwrap()) {
        let (arguments, result) = rest.split_once(") -> ").unwrap();
        let arguments: Vec<_> = members(arguments).map(|(_, cpp)| cpp).collect();
        lines.push(same(&format!("decltype({name})"), &format!("{}({})", cpp_type(result), arguments.join(","))));
    }
    lines.join("\n")
}

fn compare(rust: &str) -> Result<(), String> {
    let mut compiler = Command::new("c++");
    compiler.args(["-std=c++17", "-fsyntax-only", "-xc++", "-"]).stdin(Stdio::piped()).stderr(Stdio::piped());
    let mut compiler = compiler.spawn().unwrap();
    write!(compiler.stdin.take().unwrap(), "{HEADER}{PRELUDE}{}", assertions(rust)).unwrap();
    let output = compiler.wait_with_output().unwrap();
    if output.status.success() { Ok(()) } else { Err(String::from_utf8_lossy(&output.stderr).into()) }
}

#[test]
fn declarations_match_the_header() {
    assert_eq!(RUST.matches("#[repr(C)]").count(), RUST.matches("pub struct ").count());
    compare(RUST).unwrap_or_else(|errors| panic!("{errors}"));
}

#[test]
fn a_wrong_declaration_is_noticed() {
    let faults = [("= -3;", "= -6;"), ("[f64; 8]", "[f32; 8]"), ("seconds: f64", "seconds: f32"), ("pub u: f32,", "")];
    for (right, wrong) in faults {
        assert!(compare(&RUST.replace(right, wrong)).unwrap_err().contains("static assert"), "{right}");
    }
}

#[test]
fn all_of_the_header_is_declared() {
    let names = |text: &'static str| -> BTreeSet<&str> {
        let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        words.filter(|word| word.to_lowercase().starts_with("fliptween_") && !word.ends_with("_H")).collect()
    };
    let missing = &names(HEADER) - &names(RUST);
    assert!(missing.is_empty(), "src/lib.rs lacks {missing:?}");
}

#[test]
fn the_version_is_the_projects() {
    // SAFETY: The call has no conditions.
    let number = unsafe { fliptween_sys::fliptween_version() };
    let project =
        format!("project(Fliptween VERSION {}.{}.{} ", number / 1_000_000, number / 1000 % 1000, number % 1000);
    assert!(include_str!("../../../../../CMakeLists.txt").contains(&project), "CMakeLists.txt lacks {project}");
}
