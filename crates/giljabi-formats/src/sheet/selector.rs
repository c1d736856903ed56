//! The selectors of a [`Legend`](crate::Legend), understood against one file.

use std::ops::RangeInclusive;

use super::{Kind, Layer, Sheet, number};
use crate::error::quote;

pub(super) struct Selector<'a> {
    pub(super) text: &'a str,
    layer: Option<&'a str>,
    test: Test<'a>,
}

enum Test<'a> {
    AnyTile,
    Tiles(Vec<Tile<'a>>),
    Property(&'a str, Option<&'a str>),
    Class(&'a str),
    Shape(Option<&'a str>),
}

enum Tile<'a> {
    Numbers(RangeInclusive<f64>),
    Name(&'a str),
}

impl<'a> Selector<'a> {
    /// Fails, with the cause, on a name that the file does not define, which is most likely a slip.
    pub(super) fn new(text: &'a str, sheet: &Sheet) -> Result<Self, String> {
        if !sheet.has_layers() {
            return Ok(Self {
                text,
                layer: None,
                test: tiles(text.strip_prefix("tile:").unwrap_or(text), sheet)?,
            });
        }
        // A layer's name comes first, whatever marks it holds.
        let no_layer = match check_layer(text, sheet) {
            Ok(()) => return Ok(Self { text, layer: Some(text), test: Test::AnyTile }),
            Err(cause) => cause,
        };
        let Some((prefix @ ("tile" | "property" | "class" | "shape"), rest)) = text.split_once(':') else {
            return Err(no_layer);
        };
        let (rest, layer) = rest.split_once('@').map_or((rest, None), |(rest, layer)| (rest, Some(layer)));
        layer.map(|layer| check_layer(layer, sheet)).transpose()?;
        let test = match prefix {
            "tile" => tiles(rest, sheet)?,
            "property" => {
                let (name, value) =
                    rest.split_once('=').map_or((rest, None), |(name, value)| (name, Some(value)));
                check_property(name, sheet)?;
                Test::Property(name, value)
            }
            "class" if !rest.is_empty() && sheet.traits().any(|traits| traits.class == rest) => {
                Test::Class(rest)
            }
            "class" => return Err(format!("no tile or layer has the class {}", quote(rest))),
            _ => {
                let name = Some(rest).filter(|name| !matches!(*name, "any" | ""));
                if !sheet.kinds.iter().any(|kind| has_shape(kind, name)) {
                    let named = name.map(|name| format!(" named {}", quote(name))).unwrap_or_default();
                    return Err(format!("no tile has a collision shape{named}"));
                }
                Test::Shape(name)
            }
        };
        Ok(Self { text, layer, test })
    }

    pub(super) fn reaches(&self, layer: &Layer) -> bool {
        self.layer.is_none_or(|name| layer.answers_to(name))
    }

    /// Whether it picks this kind of tile in a layer that it reaches.
    pub(super) fn picks(&self, layer: &Layer, kind: &Kind) -> bool {
        match self.test {
            Test::AnyTile => !kind.is_blank,
            Test::Tiles(ref tiles) => tiles.iter().any(|tile| match tile {
                Tile::Numbers(range) => kind.number.is_some_and(|number| range.contains(&number)),
                Tile::Name(name) => kind.names.iter().any(|own| own == name),
            }),
            Test::Property(name, wanted) => layer.property(kind, name).is_some_and(|value| match wanted {
                Some(wanted) => {
                    value == wanted || number(value).is_some_and(|own| number(wanted) == Some(own))
                }
                None => {
                    !(value.is_empty() || value.eq_ignore_ascii_case("false") || number(value) == Some(0.0))
                }
            }),
            Test::Class(class) => {
                !kind.is_blank && (kind.traits.class == class || layer.traits.class == class)
            }
            Test::Shape(name) => has_shape(kind, name),
        }
    }
}

pub(super) fn check_property(name: &str, sheet: &Sheet) -> Result<(), String> {
    if sheet.traits().any(|traits| traits.properties.contains_key(name)) {
        Ok(())
    } else {
        Err(format!("no tile or layer has the property {}", quote(name)))
    }
}

fn check_layer(name: &str, sheet: &Sheet) -> Result<(), String> {
    if sheet.layers.iter().any(|layer| layer.answers_to(name)) {
        return Ok(());
    }
    Err(match sheet.other_layers.iter().find(|(other, _)| other == name) {
        Some((_, what)) => format!("{} is {what}, which cannot be read as a grid", quote(name)),
        None => format!("there is no layer {}", quote(name)),
    })
}

fn has_shape(kind: &Kind, name: Option<&str>) -> bool {
    kind.shapes.iter().any(|shape| name.is_none_or(|name| shape.iter().any(|own| own == name)))
}

fn tiles<'a>(list: &'a str, sheet: &Sheet) -> Result<Test<'a>, String> {
    let tile = |item: &'a str| {
        let is_defined = || sheet.kinds.iter().any(|kind| kind.names.iter().any(|name| name == item));
        match range(item).or_else(|| range_in_tileset(item, sheet)) {
            Some(range) => Ok(Tile::Numbers(range)),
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

/// Parses `TILESET/7-9` into global ids.
fn range_in_tileset(text: &str, sheet: &Sheet) -> Option<RangeInclusive<f64>> {
    let (name, ids) = text.rsplit_once('/')?;
    let index = sheet.tilesets.iter().position(|(own, _)| own == name)?;
    let first = f64::from(sheet.tilesets[index].1);
    let last = sheet.tilesets.get(index + 1).map_or(f64::MAX, |&(_, next)| f64::from(next) - 1.0);
    range(ids).map(|ids| first + ids.start().max(0.0)..=last.min(first + ids.end()))
}
