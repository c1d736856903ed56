//! The listings of the libraries' public API, which are made from rustdoc's JSON.

use std::collections::BTreeSet;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::{cargo, public_paths, released_api, root, run_to};

/// `giljabi` is first, because the other listings need its public paths.
const LIBRARIES: [&str; 3] = ["giljabi", "giljabi-formats", "giljabi-draw"];

/// The other crates that the API may name. None is at a version 0.x, whose types change from release to release.
const STABLE_CRATES: [&str; 5] = ["alloc", "core", "serde", "serde_core", "std"];

/// Types whose methods are listed with no crate before them.
const NUMBERS: [&str; 12] =
    ["f32", "f64", "i8", "i16", "i32", "i64", "isize", "u8", "u16", "u32", "u64", "usize"];

/// Traits that the compiler implements, and that no user relies on or can name.
const UNLISTED_TRAITS: [&str; 6] =
    ["Freeze", "RefUnwindSafe", "StructuralPartialEq", "Unpin", "UnsafeUnpin", "UnwindSafe"];

/// Set where cargo runs this program in place of rustdoc.
pub(crate) const AS_RUSTDOC: &str = "XTASK_AS_RUSTDOC";

/// Unlocks rustdoc's JSON on a stable toolchain. Given to cargo itself, the variable would rebuild the dependencies.
pub(crate) fn rustdoc() -> Result<()> {
    run_to(0, Command::new("rustdoc").args(env::args_os().skip(1)).env("RUSTC_BOOTSTRAP", "1"))
}

pub(crate) fn run(only_checks: bool) -> Result<()> {
    let target = env::var_os("CARGO_TARGET_DIR").map_or(root().join("target"), |folder| root().join(folder));
    let mut document = cargo();
    // These are the crates that `.ci/run` has just documented, so their dependencies are not checked again.
    document.args(["doc", "--quiet", "--workspace", "--exclude=bevy_giljabi", "--exclude=giljabi-c"]);
    document.args(["--lib", "--all-features", "--no-deps", "--target-dir"]);
    document.arg(&target).env("RUSTDOCFLAGS", "-Z unstable-options --output-format json");
    run_to(0, document.env("RUSTDOC", env::current_exe()?).env(AS_RUSTDOC, "1"))?;

    let (mut is_same, mut is_compatible) = (true, true);
    let mut first_listing = None;
    for library in LIBRARIES {
        let json = target.join("doc").join(library.replace('-', "_")).with_extension("json");
        let builder = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true);
        let api = builder.build().context("the public-api crate must match this toolchain's rustdoc")?;
        let listing = listing(api.items().map(ToString::to_string))?;
        let listing = public_paths::rewrite(&listing, first_listing.get_or_insert_with(|| listing.clone()))?;

        let breaks = released_api::breaks(library, &listing)?;
        breaks.iter().for_each(|change| println!("{library}: {change}"));
        is_compatible &= breaks.is_empty();

        let file = root().join("crates").join(library).join("public-api.txt");
        if only_checks {
            let kept =
                fs::read_to_string(&file).with_context(|| format!("cannot read {}", file.display()))?;
            let changes = changes(&kept, &listing);
            changes.iter().for_each(|change| println!("{library}: {change}"));
            is_same &= changes.is_empty();
        } else {
            fs::write(file, listing)?;
        }
    }
    ensure!(is_compatible, "programs that were written for the release would break; keep the old API too");
    ensure!(is_same, "a listing is out of date; run `cargo xtask public-api`");
    Ok(())
}

fn listing(items: impl Iterator<Item = String>) -> Result<String> {
    let mut listing = String::new();
    for item in items {
        let paths = || item.split(|c: char| !(c.is_alphanumeric() || "_:".contains(c)));
        let is_allowed = |name: &str| {
            name.starts_with("giljabi") || STABLE_CRATES.contains(&name) || NUMBERS.contains(&name)
        };
        let mut crates = paths().filter_map(|path| Some(path.split_once("::")?.0));
        let foreign = crates.find(|name| name.starts_with(char::is_lowercase) && !is_allowed(name));
        ensure!(foreign.is_none(), "the public API names the crate {}: {item}", foreign.unwrap_or_default());

        let mut last_names = paths().filter_map(|path| path.strip_prefix("core::")?.rsplit("::").next());
        if !last_names.any(|name| UNLISTED_TRAITS.contains(&name)) {
            listing += &item;
            listing.push('\n');
        }
    }
    Ok(listing)
}

/// The lines that have gone, after `-`, and those that are new, after `+`.
fn changes(old: &str, new: &str) -> Vec<String> {
    let [old, new] = [old, new].map(|listing| listing.lines().collect::<BTreeSet<_>>());
    let gone = old.difference(&new).map(|line| format!("- {line}"));
    gone.chain(new.difference(&old).map(|line| format!("+ {line}"))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_type_of_another_crate_is_refused() {
        let list = |item: &str| listing([item.to_owned()].into_iter());
        assert!(list("pub fn giljabi::Map::at(&self, Self::Node) -> core::option::Option<u8>").is_ok());
        let refusal = list("pub fn giljabi::Map::at(&self) -> core::option::Option<glam::Vec2>").unwrap_err();
        assert!(refusal.to_string().starts_with("the public API names the crate glam"));
    }

    #[test]
    fn changes_show_what_has_gone_and_what_is_new() {
        assert_eq!(changes("a\r\nb\r\n", "b\nc\n"), ["- a", "+ c"]);
    }
}
