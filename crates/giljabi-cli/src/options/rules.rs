//! The flags that say how units move.

use anyhow::{Result, bail};
use clap::{Args, value_parser};
use giljabi::{Class, ClassId, Layout, Map, Moves, Stagger, Terrain, Wrap};
use giljabi_formats::MapFile;

use super::values::one_of;
use crate::output::note;

/// A value of `--moves`. To the library hexagons are a layout, but on the command line they are one more rule.
#[derive(Clone, Copy, PartialEq)]
enum Rule {
    Square(Moves),
    Hex(Stagger),
}

const RULES: [(&str, Rule); 8] = [
    ("4", Rule::Square(Moves::Four)),
    ("8", Rule::Square(Moves::Eight)),
    ("8-cut", Rule::Square(Moves::EightCut)),
    ("8-squeeze", Rule::Square(Moves::EightSqueeze)),
    ("hex-odd-r", Rule::Hex(Stagger::OddRows)),
    ("hex-even-r", Rule::Hex(Stagger::EvenRows)),
    ("hex-odd-q", Rule::Hex(Stagger::OddColumns)),
    ("hex-even-q", Rule::Hex(Stagger::EvenColumns)),
];

impl Rule {
    fn name(self) -> &'static str {
        RULES.iter().find(|(_, rule)| *rule == self).expect("every rule is listed").0
    }
}

/// A value of `--diagonal`.
#[derive(Clone, Copy, PartialEq)]
enum Diagonal {
    One,
    Sqrt2,
}

impl Diagonal {
    fn of(class: &Class) -> Self {
        if class.diagonal_length() == 1.into() { Self::One } else { Self::Sqrt2 }
    }

    fn name(self) -> &'static str {
        if self == Self::One { "1" } else { "sqrt2" }
    }

    fn apply(self, class: Class) -> Class {
        match self {
            _ if Self::of(&class) == self => class,
            Self::One => class.diagonals_cost_one(),
            // A class cannot go back to √2, so this copies the rest of it to a new one.
            Self::Sqrt2 => {
                let plain = Class::new().moves(class.move_rule()).size(class.unit_size());
                (0..=u8::MAX).map(Terrain::new).fold(plain, |copy, terrain| match class.cost_of(terrain) {
                    Some(cost) => copy.cost(terrain, cost),
                    None => copy.forbid(terrain),
                })
            }
        }
    }
}

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Rules")]
pub(crate) struct Rules {
    /// How units move. A diagonal step passes between two cells. With 8, both must be open. With 8-cut, one must be
    /// open. With 8-squeeze, both may be walls [default: 8, or the file's rule]
    #[arg(long, value_name = "RULE", value_parser = one_of(RULES))]
    moves: Option<Rule>,

    /// The length of a diagonal step. With 1, it costs what a straight step does [default: sqrt2, or the file's rule]
    #[arg(long, value_name = "LENGTH")]
    #[arg(value_parser = one_of([Diagonal::One, Diagonal::Sqrt2].map(|length| (length.name(), length))))]
    diagonal: Option<Diagonal>,

    /// The unit covers N by N cells. Its position is its top-left cell [default: 1, or the file's size]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=8))]
    size: Option<u8>,

    /// Join opposite edges of the map, so that a unit can leave on one side and enter on the other
    #[arg(long, value_name = "AXES", value_parser = one_of([("x", Wrap::X), ("y", Wrap::Y), ("xy", Wrap::Both)]))]
    wrap: Option<Wrap>,
}

impl Rules {
    /// Builds the file's map, with a default class that follows these rules, or the file where they are silent.
    pub(crate) fn build(&self, file: MapFile) -> Result<Map> {
        let (name, class) = (file.name().to_owned(), file.class().clone());
        let class = self.size.into_iter().fold(class, Class::size);
        let class = self.diagonal.into_iter().fold(class, |class, length| length.apply(class));
        let (class, layout) = match (self.moves, file.layout()) {
            (None, layout) => (class, layout.unwrap_or_default()),
            (Some(rule), Some(Layout::Hex(stagger))) if rule != Rule::Hex(stagger) => {
                let (asked, drawn) = (rule.name(), Rule::Hex(stagger).name());
                bail!(
                    "{name} is drawn in hexagons, {drawn}, which --moves {asked} does not fit; leave it out"
                )
            }
            (Some(Rule::Square(moves)), layout) => (class.moves(moves), layout.unwrap_or_default()),
            (Some(Rule::Hex(stagger)), None | Some(Layout::Hex(_))) => (class, Layout::Hex(stagger)),
            (Some(rule), Some(_)) => {
                bail!("{name} is drawn in four-sided cells, which --moves {} does not fit", rule.name())
            }
        };
        let wrap = self.wrap.or(file.saved().map(Map::wrap)).unwrap_or(Wrap::None);
        let is_baked = |map: &Map| map.freshness(ClassId::DEFAULT).is_some();
        let was_baked = file.saved().is_some_and(is_baked);
        let map = file.into_map_with(class, layout, wrap)?;
        if was_baked && !is_baked(&map) {
            note(format!("{name} was baked under other rules; yours apply, and its bake is not used"));
        }
        Ok(map)
    }

    /// These rules, with `--moves 4` where neither they nor the file say how units move.
    pub(crate) fn or_sides_only(self, file: &MapFile) -> Self {
        let is_silent = file.saved().is_none() && !matches!(file.layout(), Some(Layout::Hex(_)));
        Self { moves: self.moves.or(is_silent.then_some(Rule::Square(Moves::Four))), ..self }
    }

    /// The value of `--moves` that a map follows.
    pub(crate) fn moves_name(map: &Map) -> &'static str {
        let moves = map.class(ClassId::DEFAULT).map(|class| class.move_rule()).unwrap_or_default();
        match map.layout() {
            Layout::Hex(stagger) => Rule::Hex(stagger).name(),
            _ => Rule::Square(moves).name(),
        }
    }

    /// The value of `--diagonal` that a map follows.
    pub(crate) fn diagonal_name(map: &Map) -> &'static str {
        map.class(ClassId::DEFAULT).map_or(Diagonal::Sqrt2, Diagonal::of).name()
    }

    pub(crate) fn has_unit_diagonals(&self) -> bool {
        self.diagonal == Some(Diagonal::One)
    }

    pub(crate) fn are_default(&self) -> bool {
        self.moves.is_none_or(|rule| rule == Rule::Square(Moves::Eight))
            && !self.has_unit_diagonals()
            && self.size.is_none_or(|size| size == 1)
            && self.wrap.is_none()
    }
}
