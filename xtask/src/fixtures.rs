//! Checks that nobody has remade a fixture. A test of an old file proves nothing if new code wrote that file.

use std::fs;

use anyhow::{Result, ensure};

use crate::{history, root};

pub(crate) fn run() -> Result<()> {
    let released = history::released_files()?.into_iter().map(|path| (history::RELEASE.to_owned(), path));
    let mut originals: Vec<_> = released.chain(history::added_files()?).collect();
    originals.retain(|(_, path)| path.contains("/tests/version_"));
    ensure!(!originals.is_empty(), "the history has no fixtures, so there is nothing to check");

    let mut is_kept = true;
    for (commit, path) in originals {
        let original = history::read(&commit, &path)?;
        if !fs::read(root().join(&path)).is_ok_and(|present| keeps(&original, &present)) {
            println!("{path} is missing or has changed since commit {}", &commit[..7]);
            is_kept = false;
        }
    }
    ensure!(is_kept, "a fixture stands for what users have: restore it, and make the code accept it");
    Ok(())
}

/// A text file may gain lines, in any place. A binary file may not change.
fn keeps(original: &[u8], present: &[u8]) -> bool {
    match (str::from_utf8(original), str::from_utf8(present)) {
        (Ok(original), Ok(present)) => {
            let mut rest = present.lines();
            original.lines().all(|line| rest.any(|other| other == line))
        }
        _ => original == present,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_may_only_gain_lines() {
        assert!(keeps(b"a\nb\n", b"a\r\nnew\r\nb\r\n"));
        assert!(!keeps(b"a\nb\n", b"a\nbb\n"));
        assert!(!keeps(b"a\nb\n", b"b\na\n"));
    }

    #[test]
    fn a_binary_file_may_not_change() {
        assert!(keeps(b"\x89a\n", b"\x89a\n"));
        assert!(!keeps(b"\x89a\n", b"\x89a\nb\n"));
    }
}
