//! Checks that the library's imports run one way, in the order of the tables in the architecture page.

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Context, Result, anyhow, ensure};
use proc_macro2::{TokenStream, TokenTree};
use walkdir::WalkDir;

use crate::root;

pub(crate) fn run() -> Result<()> {
    let page = fs::read_to_string(root().join("docs/architecture.md"))?;
    check(&page, "| module |", "crate", "crates/giljabi/src", "lib")?;
    check(&page, "| in `search` |", "search", "crates/giljabi/src/search", "mod")
}

/// Checks the modules in `folder` against the table that starts with `heading`. Paths name their parent as `parent`.
fn check(page: &str, heading: &str, parent: &str, folder: &str, root_file: &str) -> Result<()> {
    let source = root().join(folder);
    let rows = rows(page, heading, &fs::read_to_string(source.join(root_file).with_extension("rs"))?);
    let mut faults = Vec::new();
    for entry in WalkDir::new(&source).sort_by_file_name() {
        let file = entry?.into_path();
        let name = file.strip_prefix(&source)?.with_extension("");
        let parts: Vec<_> =
            name.iter().filter_map(|part| part.to_str()).filter(|&part| part != "mod").collect();
        if file.extension().is_some_and(|extension| extension == "rs") && name.as_os_str() != root_file {
            let late = late_imports(&fs::read_to_string(&file)?, parent, &parts, &rows)?;
            faults.extend(late.iter().map(|import| format!("{} imports `{import}`", file.display())));
        }
    }
    ensure!(faults.is_empty(), "a module may import from no later row of its table:\n{}", faults.join("\n"));
    Ok(())
}

/// The row in the page's table of each module, and of each name that the library's root takes from one.
fn rows(page: &str, heading: &str, library: &str) -> BTreeMap<String, usize> {
    let words = |text: &str| -> Vec<String> {
        text.split(|c: char| !(c.is_alphanumeric() || c == '_'))
            .filter(|w| !w.is_empty())
            .map(Into::into)
            .collect()
    };
    let table = page.lines().skip_while(|line| !line.starts_with(heading)).skip(2);
    let mut rows = BTreeMap::new();
    for (row, modules) in table.map_while(|line| line.split('|').nth(1)).enumerate() {
        rows.extend(words(modules).into_iter().map(|module| (module, row)));
    }
    for export in library.split("\npub use ").skip(1).filter_map(|rest| rest.split(';').next()) {
        let names = words(export);
        if let Some(&row) = names.first().and_then(|module| rows.get(module)) {
            rows.extend(names.into_iter().map(|name| (name, row)));
        }
    }
    rows
}

/// What the code of the module at `path` takes from later rows, or from none.
fn late_imports(
    code: &str,
    parent: &str,
    path: &[&str],
    rows: &BTreeMap<String, usize>,
) -> Result<Vec<String>> {
    let row = rows.get(path[0]).with_context(|| format!("the architecture page lacks `{}`", path[0]))?;
    let mut names = Vec::new();
    find_imports(
        code.parse().map_err(|error| anyhow!("{}: {error}", path.join("::")))?,
        parent,
        path.len(),
        &mut names,
    );
    names.retain(|name| rows.get(name).is_none_or(|other| other > row));
    Ok(names)
}

/// Collects what follows `parent::`, or as many of `super::` as lead to the parent from `depth` modules down.
fn find_imports(code: TokenStream, parent: &str, depth: usize, names: &mut Vec<String>) {
    let tokens: Vec<_> = code.into_iter().collect();
    let is = |place: Option<usize>, text: &str| match place.and_then(|place| tokens.get(place)) {
        Some(TokenTree::Group(_)) | None => false,
        Some(token) => token.to_string() == text,
    };
    for (place, token) in tokens.iter().enumerate() {
        let follows = |word, steps: usize| {
            let start = place.checked_sub(3 * steps);
            is(start, word) && [1, 2].into_iter().all(|colon| is(start.map(|start| start + colon), ":"))
        };
        if follows(parent, 1) || (1..=depth).all(|steps| follows("super", steps)) {
            let list = match token {
                TokenTree::Group(group) => group.stream().into_iter().collect(),
                _ => vec![token.clone()],
            };
            let paths = list.split(|token| matches!(token, TokenTree::Punct(mark) if mark.as_char() == ','));
            names.extend(paths.filter_map(|path| Some(path.first()?.to_string())));
        } else if let TokenTree::Group(group) = token {
            find_imports(group.stream(), parent, depth + usize::from(is(place.checked_sub(2), "mod")), names);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_import_from_a_later_row_is_found_however_it_is_written() {
        let page = "| module | holds |\n|---|---|\n| `geom`, `map` | |\n| `bake` | |\n\nMore.";
        let rows = rows(page, "| module |", "mod map;\npub use bake::{Bake, Baker};\npub use geom::Cell;");
        let late = |code| late_imports(code, "crate", &["map", "edit"], &rows).unwrap();
        assert_eq!(late("use crate::{geom::Pos, bake::{Index, Labels}, Cell};"), ["bake"]);
        assert_eq!(late("fn edit() { crate::Baker::new(); super::super::bake::run(); }"), ["Baker", "bake"]);
        assert_eq!(late("use crate::*;"), ["*"]);
        assert!(late("/// [`crate::Bake`]\npub(crate) mod tests { use super::super::Layer; }").is_empty());
        assert!(late_imports("", "crate", &["unlisted"], &rows).is_err());
    }
}
