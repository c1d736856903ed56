//! Writes the types of `giljabi` under their public paths in the listings of the other crates.
//!
//! There rustdoc names a type by the private module that defines it, such as `giljabi::search::event::Event`. Without
//! this step, renaming a private module would look like a change of the public API.

use anyhow::{Result, bail};

const KINDS: [&str; 4] = ["pub enum ", "pub struct ", "pub trait ", "pub type "];

/// `listing` with public paths. `library` is the listing of `giljabi`, which has only public paths.
pub(crate) fn rewrite(listing: &str, library: &str) -> Result<String> {
    let declarations = library.lines().filter_map(|line| KINDS.iter().find_map(|kind| line.split_once(kind)));
    let types: Vec<_> = declarations.filter_map(|(_, rest)| rest.split(ends_path).next()).collect();
    let types: Vec<_> = types.into_iter().map(|path| path.trim_end_matches(':')).collect();

    let mut rewritten = String::new();
    for piece in listing.split_inclusive(ends_path) {
        let word = piece.trim_end_matches(ends_path);
        // The type is the first name with a capital. The name of a method may follow it.
        let Some(name_start) = word.find(char::is_uppercase).filter(|_| word.starts_with("giljabi::")) else {
            rewritten += piece;
            continue;
        };
        let name_end = word[name_start..].find(':').map_or(word.len(), |length| name_start + length);
        rewritten += public_path(&word[..name_start], &word[name_start..name_end], &types)?;
        rewritten += &piece[name_end..];
    }
    Ok(rewritten)
}

fn ends_path(letter: char) -> bool {
    !(letter.is_alphanumeric() || "_:".contains(letter))
}

/// The public type called `name`. If there are several, it is the one in the closest public module round `module`.
fn public_path<'a>(module: &str, name: &str, types: &[&'a str]) -> Result<&'a str> {
    let module_of = |path: &'a str| path.strip_suffix(name).filter(|module| module.ends_with("::"));
    let named: Vec<_> = types.iter().filter_map(|&path| Some((path, module_of(path)?))).collect();
    let closest =
        named.iter().filter(|(_, public)| module.starts_with(public)).max_by_key(|(path, _)| path.len());
    match (closest, &named[..]) {
        (Some((path, _)), _) | (None, [(path, _)]) => Ok(path),
        _ => bail!("cannot find the public path of {module}{name}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIBRARY: &str = "pub struct giljabi::Event<N>\n#[non_exhaustive] pub enum giljabi::world::Event\n\
                           pub struct giljabi::Map\npub trait giljabi::sense::Eye: core::marker::Sized\n";

    #[test]
    fn private_modules_do_not_show() {
        for (private, public) in [
            ("fn f(&giljabi::search::event::Event<u8>)", "fn f(&giljabi::Event<u8>)"),
            ("fn f(giljabi::world::event::Event)", "fn f(giljabi::world::Event)"),
            ("fn giljabi::map::Map::from(giljabi_draw::a::B)", "fn giljabi::Map::from(giljabi_draw::a::B)"),
            ("impl giljabi::hidden::Eye", "impl giljabi::sense::Eye"),
        ] {
            assert_eq!(rewrite(private, LIBRARY).unwrap(), public);
            assert_eq!(rewrite(public, LIBRARY).unwrap(), public);
        }
    }

    #[test]
    fn a_type_with_no_public_path_is_refused() {
        assert!(rewrite("fn f(giljabi::map::BitMap)", LIBRARY).is_err());
    }
}
