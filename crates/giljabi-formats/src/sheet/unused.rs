//! Looks for what seems to be collision but has not become a wall. It goes by English names, so it only makes a note.

use std::collections::BTreeSet;

use super::coverage::{Coverage, Hit};
use super::paint::Canvas;
use super::plan::Plan;
use super::selector::{Selector, Test, Tile};
use super::{Kind, Layer, Prefix, Sheet};
use crate::error::{list, quote};

/// A word that begins with one of these speaks of collision.
const BLOCKING_STEMS: [&str; 14] = [
    "collision",
    "collid",
    "solid",
    "obstacle",
    "obstruct",
    "barrier",
    "blocker",
    "blocked",
    "blocking",
    "impass",
    "unpass",
    "unwalk",
    "nowalk",
    "hitbox",
];
const BLOCKING_WORDS: [&str; 6] = ["wall", "walls", "block", "blocks", "fence", "fences"];
/// These speak of collision when they are negated, or are properties that are false.
const PASSING_WORDS: [&str; 5] = ["walk", "walkable", "passable", "traversable", "navigable"];
const NEGATIONS: [&str; 3] = ["no", "non", "not"];

/// Checking a suspect may take a pass over all the layers. Any further ones are reported unchecked.
const MOST_CHECKED: usize = 32;

#[derive(PartialEq)]
enum Meaning {
    Blocks,
    Passes,
    Other,
}

fn meaning(name: &str) -> Meaning {
    let mut spaced = String::new();
    for (before, letter) in " ".chars().chain(name.chars()).zip(name.chars()) {
        spaced.extend((before.is_lowercase() && letter.is_uppercase()).then_some(' '));
        spaced.push(if letter.is_alphabetic() { letter.to_ascii_lowercase() } else { ' ' });
    }
    let has = |words: &[&str]| spaced.split(' ').any(|word| words.contains(&word));
    let has_stem = spaced.split(' ').any(|word| BLOCKING_STEMS.iter().any(|stem| word.starts_with(stem)));
    match (has_stem || has(&BLOCKING_WORDS), has(&PASSING_WORDS), has(&NEGATIONS)) {
        (true, _, false) | (false, true, true) => Meaning::Blocks,
        (false, true, false) => Meaning::Passes,
        _ => Meaning::Other,
    }
}

fn blocks(name: &str) -> bool {
    meaning(name) == Meaning::Blocks
}

impl Sheet {
    pub(super) fn note_on_unused(&self, plan: &Plan<'_>, canvas: &Canvas) -> Option<String> {
        let chosen = || plan.walls.iter().chain(&plan.default_walls).chain(&plan.floors);
        let suspects = self.suspects().filter(|suspect| chosen().all(|own| own.text != suspect.text));
        let mut coverage = Coverage::new(self);
        let unused = suspects.enumerate().filter(|(number, suspect)| {
            let mut layers = self.layers.iter().filter(|layer| suspect.reaches(layer));
            *number >= MOST_CHECKED
                || layers.any(|layer| is_left_open(suspect, layer, plan, canvas, &mut coverage))
        });
        let images = self.image_layers.iter().filter(|name| blocks(name));
        let images = images.map(|name| format!("the image layer {}", quote(name)));
        let names = list(unused.map(|(_, suspect)| quote(&suspect.text)).chain(images));
        (!names.is_empty()).then(|| {
            format!(
                "these look like collision, but some or all of their cells are not used as walls: {names}"
            )
        })
    }

    /// A selector for each name in the file that speaks of collision.
    fn suspects(&self) -> impl Iterator<Item = Selector<'_>> {
        let drawn = self.layers.iter().filter(|layer| !layer.is_automatic);
        let layers: BTreeSet<&str> = drawn.flat_map(|layer| &layer.path).map(|name| &**name).collect();
        let layers = layers.into_iter().filter(|name| blocks(name));
        let layers =
            layers.map(|name| Selector { text: name.to_owned(), layer: Some(name), test: Test::WholeLayer });
        let values: BTreeSet<_> =
            self.kinds.iter().flat_map(|kind| &kind.names).filter(|name| blocks(name)).collect();
        let values =
            values.into_iter().map(|name| (format!("tile:{name}"), Test::Tiles(vec![Tile::Name(name)])));
        let names = Prefix::ALL
            .into_iter()
            .flat_map(|prefix| self.vocabulary.names(prefix).map(move |name| (prefix, name)));
        let named = names.filter_map(|(prefix, name)| {
            let (value, test) = match (prefix, meaning(name)) {
                (Prefix::Shape, _) if **name == *"any" => ("", Test::AnyShape),
                (Prefix::Property, Meaning::Blocks) => ("", Test::Property(name, None)),
                (Prefix::Property, Meaning::Passes) => ("=false", Test::Property(name, Some("false"))),
                // An event is often named by a sentence, such as "block the door".
                (Prefix::Object, _) if name.split_whitespace().count() > 2 => return None,
                (_, Meaning::Blocks) if prefix != Prefix::Shape => ("", Test::Label((prefix, name.clone()))),
                _ => return None,
            };
            Some((format!("{}:{name}{value}", prefix.word()), test))
        });
        layers.chain(named.chain(values).map(|(text, test)| Selector { text, layer: None, test }))
    }
}

/// Whether a unit can walk through something that `suspect` picks, although the legend has said nothing about it.
fn is_left_open(
    suspect: &Selector<'_>,
    layer: &Layer,
    plan: &Plan<'_>,
    canvas: &Canvas,
    coverage: &mut Coverage<'_>,
) -> bool {
    let is_layer = |selector: &Selector<'_>| matches!(selector.test, Test::WholeLayer);
    // A cost for a whole layer says nothing about the few solid tiles in it.
    let grounds = plan.grounds.iter().filter(|ground| {
        ground.reaches(layer) && (is_layer(suspect) || ground.selector().is_some_and(|own| !is_layer(own)))
    });
    let grounds: Vec<_> = grounds.collect();
    let walls: Vec<_> = plan.walls.iter().filter(|own| own.reaches(layer)).collect();
    let choose = |kind: &Kind| {
        let is_open = suspect.picks(layer, kind)
            && !walls.iter().any(|own| own.picks(layer, kind))
            && grounds.iter().all(|ground| ground.paint(layer, kind).is_none());
        Vec::from_iter(is_open.then(|| (suspect.extent(), ())))
    };
    // An error ends the visit at the first open cell. A shape that cannot be laid is suspect too.
    let stop_if_open = |hit, (): &mut ()| match hit {
        Hit::Cell(cell) if canvas.is_wall(cell) => Ok(()),
        Hit::Step(step)
            if step.iter().any(|&cell| canvas.is_wall(cell)) || canvas.closed_steps.contains(&step) =>
        {
            Ok(())
        }
        _ => Err(String::new()),
    };
    coverage.visit(layer, choose, stop_if_open).is_err()
}
