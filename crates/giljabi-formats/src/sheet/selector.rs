//! The selectors of a [`Legend`](crate::Legend), understood against one file.

use std::ops::RangeInclusive;
use std::rc::Rc;

use super::coverage::Extent;
use super::{Kind, Layer, Prefix, Sheet, number};
use crate::error::quote;

pub(super) struct Selector<'a> {
    pub(super) text: String,
    pub(super) layer: Option<&'a str>,
    pub(super) test: Test<'a>,
}

pub(super) enum Test<'a> {
    WholeLayer,
    Tiles(Vec<Tile<'a>>),
    Property(&'a str, Option<&'a str>),
    Label((Prefix, Rc<str>)),
    AnyShape,
}

pub(super) enum Tile<'a> {
    Numbers(RangeInclusive<f64>),
    InTileset(&'a str, RangeInclusive<f64>),
    Name(&'a str),
}

impl<'a> Selector<'a> {
    /// Fails, with the cause, on a name that the file does not define, which is most likely a slip.
    pub(super) fn new(text: &'a str, sheet: &Sheet) -> Result<Self, String> {
        let selector = |layer, test| Self { text: text.to_owned(), layer, test };
        if !sheet.has_layers() {
            return Ok(selector(None, tiles(text.strip_prefix("tile:").unwrap_or(text), sheet)?));
        }
        // A layer's name comes first, whatever marks it holds.
        let no_layer = match check_layer(text, sheet) {
            Ok(()) => return Ok(selector(Some(text), Test::WholeLayer)),
            Err(cause) => cause,
        };
        let Some((word, rest)) = text.split_once(':') else { return Err(no_layer) };
        let prefix = Prefix::ALL.into_iter().find(|prefix| prefix.word() == word);
        if prefix.is_none() && word != "tile" {
            return Err(no_layer);
        }
        let (rest, layer) = rest.split_once('@').map_or((rest, None), |(rest, layer)| (rest, Some(layer)));
        layer.map(|layer| check_layer(layer, sheet)).transpose()?;
        let test = match prefix {
            None => tiles(rest, sheet)?,
            Some(Prefix::Property) => {
                let (name, value) =
                    rest.split_once('=').map_or((rest, None), |(name, value)| (name, Some(value)));
                known(Prefix::Property, name, sheet)?;
                Test::Property(name, value)
            }
            Some(Prefix::Shape) if matches!(rest, "any" | "") => {
                known(Prefix::Shape, "any", sheet).or(Err("no tile has a collision shape"))?;
                Test::AnyShape
            }
            Some(prefix) => Test::Label((prefix, known(prefix, rest, sheet)?)),
        };
        Ok(selector(layer, test))
    }

    pub(super) fn reaches(&self, layer: &Layer) -> bool {
        self.layer.is_none_or(|name| layer.answers_to(name))
    }

    /// Whether it picks this tile or object in a layer that it reaches.
    pub(super) fn picks(&self, layer: &Layer, kind: &Kind) -> bool {
        match &self.test {
            Test::WholeLayer => !kind.is_blank,
            Test::Tiles(tiles) => tiles.iter().any(|tile| match tile {
                Tile::Numbers(range) => {
                    kind.number.iter().chain(&kind.unflipped).any(|own| range.contains(own))
                }
                Tile::InTileset(name, ids) => kind
                    .tile
                    .as_ref()
                    .is_some_and(|(own, id)| **own == **name && ids.contains(&f64::from(*id))),
                Tile::Name(name) => kind.names.iter().any(|own| own == name),
            }),
            Test::Property(name, wanted) => layer
                .property(kind, name)
                .is_some_and(|value| wanted.map_or_else(|| value.is_true(), |wanted| value.matches(wanted))),
            Test::Label(label) => kind.traits.has(label) || !kind.is_blank && layer.traits.has(label),
            Test::AnyShape => kind.shapes.is_some(),
        }
    }

    pub(super) fn extent(&self) -> Extent<'_> {
        match &self.test {
            Test::AnyShape => Extent::Shapes(None),
            Test::Label((Prefix::Shape, name)) => Extent::Shapes(Some(name)),
            _ => Extent::Whole,
        }
    }

    /// Whether what it picks may depend on a tileset that could not be read.
    pub(super) fn needs_tilesets(&self) -> bool {
        !matches!(self.test, Test::WholeLayer | Test::Tiles(_) | Test::Label((Prefix::Object, _)))
    }
}

/// The file's own copy of a name.
pub(super) fn known(prefix: Prefix, name: &str, sheet: &Sheet) -> Result<Rc<str>, String> {
    sheet.vocabulary.get(prefix, name).ok_or_else(|| match prefix {
        Prefix::Shape => format!("no tile has a collision shape named {}", quote(name)),
        Prefix::Object => format!("no object has the name {}", quote(name)),
        Prefix::Property if sheet.lacks_project && sheet.vocabulary.names(Prefix::Class).next().is_some() => {
            format!(
                "nothing has the property {}, unless a class gives it, but no Tiled project was found",
                quote(name)
            )
        }
        _ => format!("nothing has the {} {}", prefix.word(), quote(name)),
    })
}

fn check_layer(name: &str, sheet: &Sheet) -> Result<(), String> {
    if sheet.layers.iter().any(|layer| layer.answers_to(name)) {
        Ok(())
    } else if sheet.image_layers.iter().any(|other| **other == *name) {
        Err(format!("{} is an image layer, which cannot be read as a grid", quote(name)))
    } else {
        Err(format!("there is no layer {}", quote(name)))
    }
}

fn tiles<'a>(list: &'a str, sheet: &Sheet) -> Result<Test<'a>, String> {
    let in_tileset = |item: &'a str| {
        let (name, ids) = item.rsplit_once('/')?;
        sheet.tilesets.iter().find(|(own, _)| **own == *name)?;
        Some(Tile::InTileset(name, range(ids)?))
    };
    let tile = |item: &'a str| {
        let is_defined = || sheet.kinds.iter().any(|kind| kind.names.iter().any(|name| name == item));
        match range(item).map(Tile::Numbers).or_else(|| in_tileset(item)) {
            Some(tile) => Ok(tile),
            None if sheet.free_names || is_defined() => Ok(Tile::Name(item)),
            None => Err(format!("there is no tile {}", quote(item))),
        }
    };
    list.split(',').map(str::trim).map(tile).collect::<Result<_, _>>().map(Test::Tiles)
}

/// Parses `7` or `7-9`. Either end may be negative.
fn range(text: &str) -> Option<RangeInclusive<f64>> {
    let split = |(at, _)| Some(number(&text[..at])?..=number(&text[at + 1..])?);
    number(text).map(|only| only..=only).or_else(|| text.match_indices('-').find_map(split))
}
