//! Lists what a file has to choose from, in the form of selectors.

use std::collections::BTreeSet;

use super::{Kind, Sheet};
use crate::error::{list, quote};

impl Sheet {
    /// A line for each sort of choice, each after a line break.
    pub(super) fn offer(&self) -> String {
        let properties =
            self.traits().flat_map(|traits| traits.properties.keys()).map(|name| format!("property:{name}"));
        let classes = self
            .traits()
            .filter(|traits| !traits.class.is_empty())
            .map(|traits| format!("class:{}", traits.class));
        let shapes = self.kinds.iter().flat_map(|kind| &kind.shapes).flatten();
        let shapes = shapes.map(|name| format!("shape:{}", if name.is_empty() { "any" } else { name }));
        let layers = self.layers.iter().filter(|layer| !layer.path.is_empty());
        let lines = [
            ("layers", layers.map(|layer| quote(&layer.path.join("/"))).collect()),
            (
                if self.has_layers() { "tiles (with their counts)" } else { "values (with their counts)" },
                self.commonest_tiles(),
            ),
            (
                "tilesets",
                self.tilesets.iter().map(|(name, first)| format!("{} from {first}", quote(name))).collect(),
            ),
            ("properties", quoted(properties)),
            ("classes", quoted(classes)),
            ("collision shapes", quoted(shapes)),
        ];
        let lines = lines.into_iter().filter(|(_, items): &(_, Vec<String>)| !items.is_empty());
        lines.map(|(title, items)| format!("\n  {title}: {}", list(items))).collect()
    }

    fn commonest_tiles(&self) -> Vec<String> {
        let mut counts = vec![0_u64; self.kinds.len()];
        let chunks = self.layers.iter().flat_map(|layer| &layer.chunks);
        chunks.flat_map(|chunk| &chunk.kinds).for_each(|&kind| counts[kind as usize] += 1);
        let mut used: Vec<_> = counts.into_iter().zip(&self.kinds).filter(|(count, _)| *count > 0).collect();
        used.sort_by_key(|&(count, _)| std::cmp::Reverse(count));
        used.into_iter().filter_map(|(count, kind)| Some(format!("{} ({count})", name_kind(kind)?))).collect()
    }
}

fn name_kind(kind: &Kind) -> Option<String> {
    match (kind.number, kind.names.first()) {
        (Some(number), Some(name)) => Some(format!("{number} or {}", quote(name))),
        (Some(number), None) => Some(number.to_string()),
        (None, name) => name.map(|name| quote(name)),
    }
}

fn quoted(items: impl Iterator<Item = String>) -> Vec<String> {
    items.collect::<BTreeSet<_>>().iter().map(|item| quote(item)).collect()
}
