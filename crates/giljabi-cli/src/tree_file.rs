//! `--tree`: a search's tree as a Graphviz file.

use std::fmt::Display;
use std::path::PathBuf;

use anyhow::Result;
use clap::builder::RangedU64ValueParser;
use giljabi::backtrack::Tree;

use crate::files::OutputFile;
use crate::output::note;

#[derive(clap::Args)]
pub(crate) struct TreeFile {
    /// Write the search tree to this file, in the Graphviz format. Pruned branches are dashed and red
    #[arg(long, value_name = "FILE")]
    tree: Option<PathBuf>,

    /// Write only the first N nodes of the tree
    #[arg(long, value_name = "N", default_value_t = 20_000, requires = "tree")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=1_000_000))]
    tree_nodes: usize,
}

impl TreeFile {
    pub(crate) fn is_wanted(&self) -> bool {
        self.tree.is_some()
    }

    pub(crate) fn output(&self) -> Option<OutputFile<'_>> {
        self.tree.as_ref().map(|path| OutputFile::new("--tree", path).or_stream())
    }

    /// A tree to record into, which keeps nothing if none is wanted.
    pub(crate) fn begin(&self, root: impl Display) -> Tree {
        Tree::new(root, if self.is_wanted() { self.tree_nodes } else { 1 })
    }

    pub(crate) fn write(&self, tree: &Tree) -> Result<()> {
        let (Some(path), Some(file)) = (&self.tree, self.output()) else { return Ok(()) };
        let name = path.display();
        file.write(tree.to_string().as_bytes())?;
        if tree.left_out() > 0 {
            let (kept, all) = (self.tree_nodes, self.tree_nodes as u64 + tree.left_out());
            note(format_args!("{name} has the first {kept} of {all} nodes; --tree-nodes sets how many"));
        }
        Ok(())
    }
}
