//! Lists what a file has to choose from, in the form of selectors.

use std::collections::{BTreeMap, BTreeSet};

use super::{Kind, Layer, Prefix, Sheet};
use crate::error::{list, quote};

impl Sheet {
    /// A line for each sort of choice, each after a line break.
    pub(super) fn offer(&self) -> String {
        let layers = |has_objects: bool| {
            let layers = self.layers.iter().filter(|layer| !layer.path.is_empty());
            distinct(layers.filter(|layer| layer.chunks.is_empty() == has_objects).map(Layer::label))
        };
        let tilesets = self.tilesets.iter().map(|(name, first)| match first {
            Some(first) => format!("{} from {first}", quote(name)),
            None => quote(name),
        });
        let tiles =
            if self.has_layers() { "tiles (with their counts)" } else { "values (with their counts)" };
        let lines = [
            ("layers", layers(false)),
            ("other layers", layers(true)),
            (tiles, self.commonest_tiles()),
            ("tilesets", distinct(tilesets)),
        ];
        let named = Prefix::ALL.map(|prefix| {
            let selectors =
                self.vocabulary.names(prefix).map(|name| quote(&format!("{}:{name}", prefix.word())));
            (title(prefix), list(selectors))
        });
        let lines = lines.into_iter().chain(named).filter(|(_, items)| !items.is_empty());
        lines.map(|(title, items)| format!("\n  {title}: {items}")).collect()
    }

    fn commonest_tiles(&self) -> String {
        let mut counts = vec![0_u64; self.kinds.len()];
        let chunks = self.layers.iter().flat_map(|layer| &layer.chunks);
        chunks.flat_map(|chunk| &chunk.kinds).for_each(|&kind| counts[kind as usize] += 1);
        // Several kinds may have one name, such as a large tile and its mirror image.
        let mut by_name = BTreeMap::new();
        for (order, (count, kind)) in counts.into_iter().zip(&self.kinds).enumerate() {
            if let Some(name) = name_kind(kind).filter(|_| count > 0) {
                by_name.entry(name).or_insert((0, order)).0 += count;
            }
        }
        let mut used = Vec::from_iter(by_name);
        used.sort_by_key(|&(_, (count, order))| (std::cmp::Reverse(count), order));
        list(used.into_iter().map(|(name, (count, _))| format!("{name} ({count})")))
    }
}

fn title(prefix: Prefix) -> &'static str {
    match prefix {
        Prefix::Property => "properties",
        Prefix::Class => "classes",
        Prefix::Shape => "collision shapes",
        Prefix::Object => "objects",
        Prefix::Terrain => "terrains",
        Prefix::Tag => "tags",
        Prefix::Group => "groups of values",
    }
}

fn name_kind(kind: &Kind) -> Option<String> {
    match (kind.unflipped.or(kind.number), kind.names.first()) {
        (Some(number), Some(name)) => Some(format!("{number} or {}", quote(name))),
        (Some(number), None) => Some(number.to_string()),
        (None, name) => name.map(|name| quote(name)),
    }
}

/// Lists each item once, in order.
fn distinct(items: impl Iterator<Item = String>) -> String {
    let mut seen = BTreeSet::new();
    list(items.filter(|item| seen.insert(item.clone())))
}
