//! A search's tree, for Graphviz.

use alloc::string::{String, ToString};
use alloc::{vec, vec::Vec};
use core::fmt::{self, Display};

use super::Event;
use crate::graphviz::Escaped;

/// Records the first nodes of a search, and prints them as a tree in Graphviz's DOT language. Branches that the search
/// has cut are dashed and red, and solutions are green. If there were too many nodes, the caption says how many it omits.
///
/// ```
/// use giljabi::Budget;
/// use giljabi::backtrack::{Search, Step, Tree, queens::Queens};
///
/// let (mut search, mut tree) = (Search::new(Queens::new(4)?), Tree::new("empty board", 1_000));
/// while search.step_observed(&mut Budget::unlimited(), |event, _| tree.record(event, u32::clone)) != Step::Done {}
/// assert_eq!(tree.to_string().matches(" -> ").count(), 60);
/// # Ok::<(), giljabi::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tree {
    nodes: Vec<Node>,
    limit: usize,
    left_out: u64,
    /// The deepest recorded node on the search's path, and how far below it the search is.
    at: usize,
    below: usize,
}

#[derive(Clone, Debug)]
struct Node {
    parent: usize,
    label: String,
    kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Visited,
    Pruned,
    Solution,
}

impl Tree {
    /// Creates a tree that has only a root with this label. It keeps up to `limit` nodes, and the root counts as one.
    pub fn new(root: impl Display, limit: usize) -> Self {
        let root = Node { parent: 0, label: root.to_string(), kind: Kind::Visited };
        Self { nodes: vec![root], limit, left_out: 0, at: 0, below: 0 }
    }

    /// Records the next event of the search. If the event adds a node, `label` gives its text, which may be any text.
    #[inline]
    pub fn record<Choice, Label: Display>(
        &mut self,
        event: Event<Choice>,
        label: impl FnOnce(Choice) -> Label,
    ) {
        match event {
            Event::Place(_) | Event::Prune(_) if self.nodes.len() >= self.limit => {
                self.left_out += 1;
                self.below += usize::from(matches!(event, Event::Place(_)));
            }
            Event::Place(choice) => self.at = self.add(label(choice), Kind::Visited),
            Event::Prune(choice) => _ = self.add(label(choice), Kind::Pruned),
            Event::StepBack(_) if self.below > 0 => self.below -= 1,
            Event::StepBack(_) => self.at = self.nodes[self.at].parent,
            Event::Solution if self.below > 0 => {}
            Event::Solution => self.nodes[self.at].kind = Kind::Solution,
        }
    }

    /// Returns how many nodes the tree has left out because of its limit.
    pub fn left_out(&self) -> u64 {
        self.left_out
    }

    fn add(&mut self, label: impl Display, kind: Kind) -> usize {
        self.nodes.push(Node { parent: self.at, label: label.to_string(), kind });
        self.nodes.len() - 1
    }
}

impl Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const CUT: &str = "style=dashed, color=red";
        writeln!(f, "digraph search {{\n  ordering=out;\n  node [shape=box, fontname=monospace];")?;
        if self.left_out > 0 {
            let kept = self.nodes.len() as u64;
            writeln!(f, "  labelloc=t;\n  label=\"the first {kept} of {} nodes\";", kept + self.left_out)?;
        }
        for (index, node) in self.nodes.iter().enumerate() {
            write!(f, "  n{index} [label=\"{}\"", Escaped(&node.label))?;
            match node.kind {
                Kind::Visited => writeln!(f, "];"),
                Kind::Pruned => writeln!(f, ", class=pruned, {CUT}, fontcolor=red];"),
                Kind::Solution => writeln!(f, ", class=solution, style=filled, fillcolor=palegreen];"),
            }?;
            if node.kind == Kind::Pruned {
                writeln!(f, "  n{} -> n{index} [{CUT}];", node.parent)?;
            } else if index > 0 {
                writeln!(f, "  n{} -> n{index};", node.parent)?;
            }
        }
        writeln!(f, "}}")
    }
}
