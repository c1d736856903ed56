//! Options that several commands share, and how their values are typed.

use anyhow::{Context, Result, bail};
use clap::builder::{PossibleValue, PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use clap::{Args, value_parser};
use giljabi::{Cell, Class, ClassId, Cost, Estimate, Layout, Map, Moves, Stagger, Wrap};
use giljabi_formats::MapFile;

pub(crate) use crate::map_source::MapSource;
use crate::output::note;
use crate::question::{Algo, At};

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

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Rules")]
pub(crate) struct Rules {
    /// How units move. A diagonal needs both cells beside it open (8), one (8-cut) or neither (8-squeeze)
    /// [default: 8, or the file's rule]
    #[arg(long, value_name = "RULE", value_parser = one_of(RULES))]
    moves: Option<Rule>,

    /// The unit covers N by N cells and is named by its top-left one [default: 1, or the file's size]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=8))]
    size: Option<u8>,

    /// Join opposite edges of the map
    #[arg(long, value_name = "AXES", value_parser = one_of([("x", Wrap::X), ("y", Wrap::Y), ("xy", Wrap::Both)]))]
    wrap: Option<Wrap>,
}

impl Rules {
    /// Builds the file's map, with a default class that follows these rules, or the file where they are silent.
    pub(crate) fn build(&self, file: MapFile) -> Result<Map> {
        let (name, class) = (file.name().to_owned(), file.class().clone());
        let class = self.size.into_iter().fold(class, Class::size);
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

    pub(crate) fn are_default(&self) -> bool {
        self.moves.is_none_or(|rule| rule == Rule::Square(Moves::Eight))
            && self.size.is_none_or(|size| size == 1)
            && self.wrap.is_none()
    }
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub(crate) struct Search {
    /// The algorithm; auto picks the fastest exact one that applies
    #[arg(long, value_name = "A", default_value = "auto")]
    #[arg(value_parser = one_of(Algo::all().map(|algo| (algo.name(), algo))))]
    pub(crate) algo: Algo,

    /// Where in their cells any-angle paths start and end: the centres, or the top-left corners
    /// [default: centres; in bench, corners]
    #[arg(long, value_name = "WHERE", value_parser = At::parser())]
    pub(crate) at: Option<At>,

    /// Index the map once, at the start, for far faster searches with auto or any-angle
    #[arg(long)]
    pub(crate) bake: bool,

    /// How astar and greedy guess the cost still to come; city-block with diagonals may miss the least cost
    #[arg(long, value_name = "E", default_value = "auto", value_parser = estimate())]
    pub(crate) estimate: Estimate,

    /// Multiply astar's estimate by W; above 1 it searches less, and the path may cost W times the least
    #[arg(long, value_name = "W", default_value_t = 1.0, value_parser = weight, allow_negative_numbers = true)]
    pub(crate) weight: f32,
}

impl Search {
    pub(crate) fn has_estimate(&self) -> bool {
        self.estimate != Estimate::Auto || self.weight != 1.0
    }
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub(crate) struct Slicing {
    /// Search in slices of N work units, as a game would between frames, and count the slices
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub(crate) budget: Option<u64>,
}

/// Parses one of the named values, and lists the names in the help and in errors.
pub(crate) fn one_of<T: Copy + Send + Sync + 'static>(
    values: impl IntoIterator<Item = (&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    let values: Vec<_> = values.into_iter().collect();
    PossibleValuesParser::new(values.iter().map(|&(name, _)| name)).map(move |typed| {
        values.iter().find(|(name, _)| *name == typed).expect("clap passes only the listed names").1
    })
}

/// Other names under which textbooks and engines know the estimates.
const ESTIMATE_SYNONYMS: [(&str, Estimate); 5] = [
    ("euclidean", Estimate::StraightLine),
    ("straight", Estimate::StraightLine),
    ("manhattan", Estimate::CityBlock),
    ("chebyshev", Estimate::Square),
    ("zero", Estimate::None),
];

fn estimate() -> impl TypedValueParser<Value = Estimate> {
    let names = Estimate::ALL.iter().map(|estimate| PossibleValue::new(estimate.name()));
    let synonyms = ESTIMATE_SYNONYMS.map(|(synonym, _)| PossibleValue::new(synonym).hide(true));
    PossibleValuesParser::new(names.chain(synonyms)).try_map(|typed| {
        let synonym = ESTIMATE_SYNONYMS.iter().find(|(synonym, _)| *synonym == typed);
        synonym.map_or_else(|| typed.parse(), |&(_, estimate)| Ok(estimate))
    })
}

/// Checked here, or `batch` would refuse every line for it.
fn weight(text: &str) -> Result<f32, giljabi::Error> {
    text.parse()
        .ok()
        .filter(|weight| (0.0..=giljabi::Query::MAX_WEIGHT).contains(weight))
        .ok_or(giljabi::Error::WeightOutOfRange)
}

pub(crate) fn cost(text: &str) -> Result<Cost> {
    Ok(Cost::from_f64(text.trim().parse().context("a cost is a number, such as 6 or 7.5")?)?)
}

pub(crate) fn thread_count() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=256)
}

/// Parses `X,Y`, also in the brackets that it is printed with.
pub(crate) fn cell(text: &str) -> Result<Cell, &'static str> {
    let parse = || {
        let (x, y) = text.trim_matches(['[', ']', '(', ')', ' ']).split_once(',')?;
        Some(Cell::new(x.trim().parse().ok()?, y.trim().parse().ok()?))
    };
    parse().ok_or("a cell is two 32-bit whole numbers, X,Y, such as 12,5")
}
