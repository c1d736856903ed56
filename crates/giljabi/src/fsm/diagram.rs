//! A table as a Mermaid or Graphviz diagram.
//!
//! Nodes are named by number, so users' text appears only in labels, and there only escaped.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;

use super::Table;
use super::rule::{Ticks, write_facts};
use crate::graphviz::Escaped;

type Escape = fn(&dyn Display) -> String;

/// The node from which rules from any state are drawn.
const ANY: &str = "any";

impl<S: Display, C: Display, A: Display> Table<S, C, A> {
    /// Returns the table as a Mermaid state diagram. Each arrow shows the number of its rule, counted from 1.
    pub fn to_mermaid(&self) -> String {
        let mut text = String::from("stateDiagram-v2\n");
        for (node, label) in self.nodes(escape_mermaid) {
            text += &format!("    state \"{label}\" as {node}\n");
        }
        text += "    [*] --> s0\n";
        for (from, to, label) in self.arrows(escape_mermaid) {
            text += &format!("    {from} --> {to} : {label}\n");
        }
        text
    }

    /// Returns the table in Graphviz's DOT language. Each arrow shows the number of its rule, counted from 1.
    #[doc(alias = "to_dot")]
    pub fn to_graphviz(&self) -> String {
        let mut text =
            String::from("digraph {\n    node [shape=box, style=rounded]\n    start [shape=point]\n");
        for (node, label) in self.nodes(escape_graphviz) {
            let shape = if node == ANY { ", shape=plaintext" } else { "" };
            text += &format!("    {node} [label=\"{label}\"{shape}]\n");
        }
        text += "    start -> s0\n";
        for (from, to, label) in self.arrows(escape_graphviz) {
            text += &format!("    {from} -> {to} [label=\"{label}\"]\n");
        }
        text + "}\n"
    }

    fn nodes(&self, escape: Escape) -> impl Iterator<Item = (String, String)> {
        let states =
            self.states().iter().enumerate().map(move |(number, state)| (node(number), escape(state)));
        let has_any = self.rows.iter().any(|row| row.from.is_none());
        states.chain(has_any.then(|| (ANY.into(), "(any state)".into())))
    }

    fn arrows(&self, escape: Escape) -> impl Iterator<Item = (String, String, String)> {
        let mut rows: Vec<_> = self.rows.iter().collect();
        rows.sort_by_key(|row| row.index);
        rows.into_iter().map(move |row| {
            let rule = &self.rules()[row.index];
            let mut label = format!("rule {}", row.index + 1);
            if rule.rank() != 0 {
                label += &format!(", priority {}", rule.rank());
            }
            if rule.least_ticks() > 0 {
                label += &format!(", after {}", Ticks(rule.least_ticks()));
            }
            let facts = rule.facts().map(|(condition, holds)| (escape(condition), holds));
            write_facts(&mut label, ", when ", facts).expect("a string takes any text");
            if let Some(action) = rule.action_taken() {
                label += &format!(", do {}", escape(action));
            }
            (row.from.map_or(ANY.into(), node), node(row.to), label)
        })
    }
}

fn node(number: usize) -> String {
    format!("s{number}")
}

/// A name's letters, with those that neither language can show spelt out, as in `\n`.
fn visible(name: &dyn Display) -> Vec<char> {
    let mut letters = Vec::new();
    for letter in name.to_string().chars() {
        if letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}') {
            letters.extend(letter.escape_default());
        } else {
            letters.push(letter);
        }
    }
    letters
}

/// Mermaid reads labels as Markdown and HTML, and finds keywords such as `direction LR` even inside quotes. So all but
/// letters, digits and the joints of words become entity codes.
fn escape_mermaid(name: &dyn Display) -> String {
    let letters = visible(name);
    if letters.is_empty() {
        return "#32;".into();
    }
    let is_plain = |at: usize| letters.get(at).is_some_and(|letter| letter.is_alphanumeric());
    let escape = |(at, &letter): (usize, &char)| {
        let is_joint = matches!(letter, '_' | '-') && at > 0 && is_plain(at - 1) && is_plain(at + 1);
        if is_plain(at) || is_joint { letter.to_string() } else { format!("#{};", u32::from(letter)) }
    };
    letters.iter().enumerate().map(escape).collect()
}

fn escape_graphviz(name: &dyn Display) -> String {
    Escaped(&String::from_iter(visible(name))).to_string()
}
