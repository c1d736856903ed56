//! The objects that name places, and those that link them.

use std::collections::{BTreeMap, BTreeSet};

use giljabi::{Link, Place};

use super::selector::{Selector, Test};
use super::{Layer, Object, Sheet};
use crate::MapFile;
use crate::error::{list, quote};

impl Sheet {
    fn place_of(&self, layer: &Layer, object: &Object) -> Option<Place> {
        Some(self.place(self.index(self.grid.node_at(object.spot + layer.offset)?, layer.floor)?))
    }

    fn objects(&self) -> impl Iterator<Item = (&Layer, &Object)> {
        self.layers.iter().flat_map(|layer| layer.objects.iter().map(move |object| (layer, object)))
    }

    /// Returns a note on the places that are not on the map.
    pub(super) fn add_places(&self, file: &mut MapFile) -> Option<String> {
        let (mut known, mut outside) = (BTreeSet::new(), BTreeSet::new());
        for (layer, object) in self.objects() {
            for name in &object.place_names {
                match self.place_of(layer, object) {
                    Some(place) if known.insert((name, place)) => file.add_place(name, place),
                    Some(_) => {}
                    None => drop(outside.insert(name)),
                }
            }
        }
        let names = list(outside.iter().map(|name| quote(name)));
        (!outside.is_empty())
            .then(|| format!("these places are left out, because they are not on the map: {names}"))
    }

    /// Links each object that a selector picks to the objects that it refers to. Returns notes on what leads nowhere.
    pub(super) fn add_links(&self, selectors: &[Selector<'_>], file: &mut MapFile) -> Vec<String> {
        let named = self.objects().filter(|(_, object)| !selectors.is_empty() && !object.id.is_empty());
        let by_id: BTreeMap<_, _> =
            named.map(|(layer, object)| (&object.id, self.place_of(layer, object))).collect();
        let mut notes = Vec::new();
        for selector in selectors {
            let (before, mut lost) = (file.links.len(), 0);
            // Unlike a wall, a link may well be a point, so a layer's name picks those too.
            let is_layer = matches!(selector.test, Test::WholeLayer);
            let picked = self.objects().filter(|(layer, own)| {
                selector.reaches(layer) && (is_layer || selector.picks(layer, &own.kind))
            });
            for (layer, object) in picked {
                for target in &object.targets {
                    match (self.place_of(layer, object), by_id.get(target).copied().flatten()) {
                        (Some(from), Some(to)) => {
                            file.links.extend((from != to).then(|| Link::new(from, to, 1)));
                        }
                        _ => lost += 1,
                    }
                }
            }
            if lost > 0 {
                notes.push(format!(
                    "{lost} of the links of {} have an end that is not on the map",
                    quote(&selector.text)
                ));
            } else if file.links.len() == before {
                notes.push(format!("{} picks no object that refers to another", quote(&selector.text)));
            }
        }
        notes
    }
}
