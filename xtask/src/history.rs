//! Reads old files from Git. The guards compare with these, because no edit to the working files can change them.

use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::root;

/// The commit of the latest release. It keeps all that the earlier releases had, so one commit is enough.
pub(crate) const RELEASE: &str = "d68438a490761a408066b94129b3132daba7e2cb";

/// A file as it was in a commit. `path` starts at the workspace's folder.
pub(crate) fn read(commit: &str, path: &str) -> Result<Vec<u8>> {
    git(&["show", &format!("{commit}:./{path}")])
}

/// The paths of all the files of the release.
pub(crate) fn released_files() -> Result<Vec<String>> {
    let names = String::from_utf8(git(&["ls-tree", "-r", "--name-only", RELEASE])?)?;
    Ok(names.lines().map(str::to_owned).collect())
}

/// The files that were added after the release, each as the commit that added it and its path.
pub(crate) fn added_files() -> Result<Vec<(String, String)>> {
    let range = format!("{RELEASE}..HEAD");
    let log = git(&["log", "--diff-filter=A", "--no-renames", "--name-only", "--format=%x00%H", &range])?;
    let mut files = Vec::new();
    for entry in String::from_utf8(log)?.split('\0') {
        let Some((commit, paths)) = entry.split_once("\n\n") else { continue };
        files.extend(paths.lines().map(|path| (commit.to_owned(), path.to_owned())));
    }
    Ok(files)
}

fn git(arguments: &[&str]) -> Result<Vec<u8>> {
    let output =
        Command::new("git").args(arguments).current_dir(root()).output().context("cannot start git")?;
    ensure!(
        output.status.success(),
        "this check needs the Git history; in a shallow clone, run `git fetch --unshallow`\n{}",
        String::from_utf8_lossy(&output.stderr).trim_end()
    );
    Ok(output.stdout)
}
