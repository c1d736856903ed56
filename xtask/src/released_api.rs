//! Compares a listing of the public API with the listing of the release.

use std::collections::BTreeSet;

use anyhow::Result;

use crate::{history, public_paths};

/// The changes in `listing` that can stop a program which was written for the release.
pub(crate) fn breaks(library: &str, listing: &str) -> Result<Vec<String>> {
    let released = public_paths::rewrite(&released_listing(library)?, &released_listing("giljabi")?)?;
    Ok(compare(&released, listing))
}

fn released_listing(library: &str) -> Result<String> {
    Ok(String::from_utf8(history::read(history::RELEASE, &format!("crates/{library}/public-api.txt"))?)?)
}

/// Each pair is a bound on an argument, and an earlier bound whose types all meet it, through a blanket `From`.
const WIDER_BOUNDS: [(&str, &str); 3] = [
    ("core::convert::Into<giljabi::Place>", "core::convert::Into<[i32; 2]>"),
    ("core::convert::Into<giljabi::crowd::Position>", "core::convert::Into<[f32; 2]>"),
    ("core::convert::Into<giljabi::sense::Cone>", "core::convert::Into<core::option::Option<u32>>"),
];

/// Each pair is the path of a type, and an earlier path under which it is still exported.
const MOVED_TYPES: [(&str, &str); 3] = [
    ("giljabi::crowd::Hindrance", "giljabi::world::Hindrance"),
    ("giljabi::crowd::Progress", "giljabi::world::Progress"),
    ("giljabi::crowd::UnitId", "giljabi::world::UnitId"),
];

/// The line as it was before its bounds were widened and its types moved. A type must still be declared under its
/// earlier path.
fn narrowed(line: &str) -> String {
    let is_declaration = line.contains("pub enum ") || line.contains("pub struct ");
    let changes = WIDER_BOUNDS.iter().chain(MOVED_TYPES.iter().filter(|_| !is_declaration));
    changes.fold(line.to_owned(), |line, (new, old)| line.replace(new, old))
}

fn compare(released: &str, present: &str) -> Vec<String> {
    let [released, present] = [released, present].map(|listing| listing.lines().collect::<BTreeSet<_>>());
    let is_now_const = |line: &str| present.contains(line.replacen("pub fn ", "pub const fn ", 1).as_str());
    let widened: BTreeSet<String> = present.iter().map(|line| narrowed(line)).collect();
    let lost = released.difference(&present).filter(|line| !is_now_const(line) && !widened.contains(**line));

    // A program may match on all the variants of an enum, unless the line starts with `#[non_exhaustive]`.
    let exhaustive: Vec<_> = released
        .iter()
        .filter(|line| !line.contains("#[non_exhaustive]"))
        .filter_map(|line| line.split_once("pub enum ")?.1.split(['<', ' ']).next())
        .map(|path| format!("pub {path}::"))
        .collect();
    let added =
        present.difference(&released).filter(|line| exhaustive.iter().any(|start| line.contains(start)));

    let lost = lost.map(|line| format!("lost since the release: {line}"));
    lost.chain(added.map(|line| format!("added to an exhaustive enum: {line}"))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_may_be_added_but_not_lost_or_changed() {
        assert!(compare("pub fn a()", "pub fn a()\npub fn b()").is_empty());
        assert_eq!(compare("pub fn a()", "pub fn a(u8)"), ["lost since the release: pub fn a()"]);
    }

    #[test]
    fn a_moved_type_must_keep_its_earlier_path() {
        let released = "pub struct giljabi::world::UnitId\npub fn a(giljabi::world::UnitId)";
        let moved = released.replace("world", "crowd");
        assert_eq!(compare(released, &moved), ["lost since the release: pub struct giljabi::world::UnitId"]);
        assert!(compare(released, &(moved + "\npub struct giljabi::world::UnitId")).is_empty());
    }

    #[test]
    fn a_function_may_become_const_but_must_stay_const() {
        assert!(compare("pub fn a()", "pub const fn a()").is_empty());
        assert_eq!(compare("pub const fn a()", "pub fn a()").len(), 1);
    }

    #[test]
    fn an_argument_may_accept_places_as_well_as_cells_but_not_the_other_way() {
        let [wide, narrow] =
            <[&str; 2]>::from(WIDER_BOUNDS[0]).map(|bound| format!("pub fn a(impl {bound})"));
        assert!(compare(&narrow, &wide).is_empty());
        assert_eq!(compare(&wide, &narrow).len(), 1);
    }

    #[test]
    fn only_a_non_exhaustive_enum_may_gain_a_variant() {
        let released = "pub enum a::Closed<T>\n#[non_exhaustive] pub enum a::Open\n";
        let present = format!("{released}pub a::Closed::New\npub a::Open::New\npub fn a::Closed::new()");
        assert_eq!(compare(released, &present), ["added to an exhaustive enum: pub a::Closed::New"]);
    }
}
