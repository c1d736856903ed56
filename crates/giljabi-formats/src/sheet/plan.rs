//! A legend as it applies to one sheet.

use std::collections::BTreeSet;

use super::selector::{Selector, Test, known};
use super::{Kind, Layer, Prefix, Sheet, number};
use crate::error::{list, quote};
use crate::legend::Ground;
use crate::source::Source;
use crate::{Choice, Error, Legend, Result};

pub(super) struct Plan<'a> {
    pub(super) walls: Vec<Selector<'a>>,
    /// What the file suggests, if the legend does not say what blocks. A tile that has a ground is not among them.
    pub(super) default_walls: Vec<Selector<'a>>,
    pub(super) floors: Vec<Selector<'a>>,
    /// The last that applies wins.
    pub(super) grounds: Vec<Ground<Selector<'a>>>,
    pub(super) links: Vec<Selector<'a>>,
}

impl<'a> Plan<'a> {
    pub(super) fn new(source: Source<'_>, sheet: &'a Sheet, legend: &'a Legend) -> Result<Self> {
        let unclear = |cause: &str| {
            let missing =
                sheet.missing_tileset.iter().map(|error| format!("\n  not listed: {}", error.cause()));
            let cause = format!("{cause}. The file offers:{}{}", sheet.offer(), missing.collect::<String>());
            source.error(cause).needing(Choice::Tiles)
        };
        // A name that is not found may well be in the tileset that is missing.
        let unknown = |cause: String, is_in_tileset: bool| -> Error {
            sheet.missing_tileset.clone().filter(|_| is_in_tileset).unwrap_or_else(|| unclear(&cause))
        };
        let checked = |selector: Selector<'a>| match &sheet.missing_tileset {
            Some(error) if selector.needs_tilesets() && !picks_a_shape(&selector, sheet) => {
                Err(error.clone())
            }
            _ => Ok(selector),
        };
        let one = |text: &'a str| {
            checked(Selector::new(text, sheet).map_err(|cause| unknown(cause, text.contains(':')))?)
        };
        let all = |texts: &'a [String]| texts.iter().map(|text| one(text)).collect::<Result<Vec<_>>>();
        let ground = |ground: &'a Ground<String>| {
            Ok(match ground {
                Ground::Terrain(text, terrain) => Ground::Terrain(one(text)?, *terrain),
                Ground::Cost(text, cost) => Ground::Cost(one(text)?, *cost),
                Ground::CostProperty(name) => {
                    known(Prefix::Property, name, sheet).map_err(|cause| unknown(cause, true))?;
                    checked(Selector { text: name.clone(), layer: None, test: Test::Property(name, None) })?;
                    Ground::CostProperty(name.clone())
                }
                Ground::CostValue => Ground::CostValue,
            })
        };
        if sheet.default_walls.is_empty() && !legend.picks_tiles() {
            return Err(unclear("it is unclear what blocks"));
        }
        let default_walls = sheet.default_walls.iter().filter(|_| !legend.says_what_blocks());
        Ok(Self {
            default_walls: default_walls.map(|text| one(text)).collect::<Result<_>>()?,
            grounds: legend.grounds.iter().map(ground).collect::<Result<_>>()?,
            walls: all(&legend.walls)?,
            floors: all(&legend.floors)?,
            links: all(&legend.links)?,
        })
    }

    /// Says which layers were taken for walls.
    pub(super) fn note_on_defaults(&self, sheet: &Sheet) -> Option<String> {
        let (first, names) =
            (self.default_walls.first()?, self.default_walls.iter().map(|own| quote(&own.text)));
        let layers = sheet.layers.iter().filter(|layer| first.layer.is_some() && first.reaches(layer));
        let kinds = layers.flat_map(|layer| &layer.chunks).flat_map(|chunk| &chunk.kinds);
        // Only LDtk's values, which have no tileset, are meant to differ in kind.
        let mut values = kinds.map(|&kind| &sheet.kinds[kind as usize]).filter(|kind| !kind.is_blank);
        let has_several = sheet.geometry.layout.is_none()
            && values.next().is_some_and(|one| values.any(|other| other.number != one.number));
        let taken = match (self.default_walls.len(), has_several && self.grounds.is_empty()) {
            (1, true) => format!("the layer {} has several values, and all are taken for walls", list(names)),
            (1, false) => format!("the layer {} is taken for walls", list(names)),
            _ => format!("the layers {} are taken for walls", list(names)),
        };
        let except =
            if self.grounds.is_empty() { "" } else { ", except for its tiles that are given a cost" };
        first.layer.map(|_| format!("no walls were chosen, so {taken}{except}"))
    }

    /// Says which levels of a world lack the layers that hold the walls of the others.
    pub(super) fn note_on_levels(&self, sheet: &Sheet) -> Option<String> {
        let walls: Vec<_> = self.walls.iter().chain(&self.default_walls).collect();
        let starts = [0].into_iter().chain(sheet.levels.iter().map(|level| level.layers_end));
        let has_walls =
            |layers: &[Layer]| layers.iter().any(|layer| walls.iter().any(|own| own.reaches(layer)));
        let lacking = sheet
            .levels
            .iter()
            .zip(starts)
            .filter(|(level, start)| !has_walls(&sheet.layers[*start..level.layers_end]));
        let names = list(lacking.map(|(level, _)| level.label.clone()));
        (!(walls.is_empty() || names.is_empty()))
            .then(|| format!("these levels have none of the layers for walls: {names}"))
    }

    /// Says where a class may have a default, in a project that was not read, for a property that the legend uses.
    pub(super) fn notes_on_classes(&self, sheet: &Sheet) -> Vec<String> {
        let grounds = self.grounds.iter().filter_map(Ground::selector);
        let selectors = self.walls.iter().chain(&self.floors).chain(grounds);
        let selected = selectors
            .filter_map(|own| if let Test::Property(name, _) = own.test { Some(name) } else { None });
        let costs = self
            .grounds
            .iter()
            .filter_map(|own| if let Ground::CostProperty(name) = own { Some(&**name) } else { None });
        let note = |name: &str| {
            let objects = sheet.layers.iter().flat_map(|layer| &layer.objects).map(|object| &*object.kind);
            let kinds = sheet.kinds.iter().chain(objects).map(|kind| &kind.traits);
            let lacking = kinds.chain(sheet.layers.iter().map(|layer| &layer.traits));
            let lacking = lacking.filter(|traits| traits.property(name).is_none());
            let classes: BTreeSet<_> = lacking.filter_map(|traits| traits.class.as_deref()).collect();
            let (name, names) = (quote(name), list(classes.iter().map(|class| quote(class))));
            (!classes.is_empty()).then(|| {
                format!("no Tiled project was found, so any default that these classes have for {name} is missed: {names}")
            })
        };
        let names: BTreeSet<_> = selected.chain(costs).filter(|_| sheet.lacks_project).collect();
        names.into_iter().filter_map(note).collect()
    }
}

/// Whether a selector picks an object that is no tile. Then it is meant for objects, and does without the tilesets.
fn picks_a_shape(selector: &Selector<'_>, sheet: &Sheet) -> bool {
    sheet.layers.iter().filter(|layer| selector.reaches(layer)).any(|layer| {
        layer.objects.iter().any(|object| object.kind.number.is_none() && selector.picks(layer, &object.kind))
    })
}

/// What a ground says of a tile or an object.
pub(super) enum Paint {
    Terrain(giljabi::Terrain),
    Cost(f64),
    /// Holds the quoted text that should have been a cost.
    NoNumber(String),
}

impl Paint {
    /// Whether a cost scale could make it valid.
    pub(super) fn is_fraction(&self) -> bool {
        matches!(*self, Self::Cost(cost) if cost > 0.0 && cost.fract() != 0.0)
    }
}

impl Ground<Selector<'_>> {
    pub(super) fn reaches(&self, layer: &Layer) -> bool {
        self.selector().is_none_or(|selector| selector.reaches(layer))
    }

    /// For a layer that it reaches.
    pub(super) fn paint(&self, layer: &Layer, kind: &Kind) -> Option<Paint> {
        let written = |text: &str| number(text).map_or_else(|| Paint::NoNumber(quote(text)), Paint::Cost);
        match self {
            Self::Terrain(selector, terrain) => {
                selector.picks(layer, kind).then_some(Paint::Terrain(*terrain))
            }
            Self::Cost(selector, cost) => selector.picks(layer, kind).then_some(Paint::Cost((*cost).into())),
            Self::CostProperty(name) => layer.property(kind, name).map(|value| written(&value.text)),
            Self::CostValue if kind.is_blank || kind.is_object => None,
            Self::CostValue => {
                kind.number.map(Paint::Cost).or_else(|| kind.names.first().map(|name| written(name)))
            }
        }
    }
}
