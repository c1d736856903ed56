//! The `MAP` argument, and the flags that say what an editor's file means.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use clap::Args;
use giljabi::Map;
use giljabi_formats::{Choice, Legend, MapFile, Scenario};

use crate::files::Outputs;
use crate::output::note;

const HEADING: &str = "Files";

#[derive(Args)]
pub(crate) struct MapSource {
    /// The map file: text, Moving AI, a Tiled map or world, LDtk, PNG, CSV or baked. Use - to read standard input
    #[arg(value_name = "MAP")]
    path: PathBuf,

    #[command(flatten)]
    pub(crate) legend: LegendFlags,
}

impl MapSource {
    pub(crate) fn read(&self, outputs: &Outputs<'_>) -> Result<MapFile> {
        self.legend.read(&self.path, outputs)
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Whether it is a file that `bake` wrote. A pipe is not looked into, for that would use up its first bytes.
    pub(crate) fn is_baked_file(&self) -> bool {
        let mut head = Map::MAGIC.map(|_| 0);
        self.path.is_file()
            && File::open(&self.path).and_then(|mut file| file.read_exact(&mut head)).is_ok()
            && head == Map::MAGIC
    }

    pub(crate) fn is_standard_input(&self) -> bool {
        self.path.as_os_str() == "-"
    }
}

#[derive(Args, Default, PartialEq)]
pub(crate) struct LegendFlags {
    /// Turn the tiles and objects of this layer into walls. You may repeat this flag. Instead of a layer, you can give
    /// tile:3,7-9, property:NAME[=VALUE], class:NAME, object:NAME, shape:any, terrain:NAME, tag:NAME, group:NAME, or
    /// values from a CSV file [default: the layers named Collision or Walls]
    #[arg(long, value_name = "LAYER", help_heading = HEADING, allow_negative_numbers = true)]
    walls: Vec<String>,

    /// Make the tiles of this layer the only open cells. Choose the tiles as for --walls
    #[arg(long, value_name = "LAYER", help_heading = HEADING, allow_negative_numbers = true)]
    floor: Vec<String>,

    /// Give the tiles of this layer the cost N, from 1 to 65535. Choose the tiles as for --walls
    #[arg(long, value_name = "LAYER=N", help_heading = HEADING, value_parser = cost, allow_hyphen_values = true)]
    cost: Vec<(String, u16)>,

    /// Take costs from this property of the tiles or layers
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    cost_property: Option<String>,

    /// Use the value of each open cell as its cost, for a CSV file that holds costs
    #[arg(long, help_heading = HEADING)]
    cost_values: bool,

    /// Multiply every cost by N and round it, for a file with costs such as 1.5. Plain ground then costs N
    #[arg(long, value_name = "N", help_heading = HEADING, value_parser = clap::value_parser!(u16).range(1..))]
    cost_scale: Option<u16>,

    /// Link these objects to the objects that they refer to, as stairs or teleporters. Choose them as for --walls
    #[arg(long, value_name = "LAYER", help_heading = HEADING)]
    links: Vec<String>,

    /// Open all the levels of an LDtk world as one map, with a floor for each depth
    #[arg(long, help_heading = HEADING)]
    all_levels: bool,

    /// The Tiled project that has the default properties of classes [default: one in the map's folder or above it]
    #[arg(long, value_name = "FILE", help_heading = HEADING)]
    project: Option<PathBuf>,

    /// The LDtk level to read. Give its name, or its number counted from 0 [default: the first level]
    #[arg(long, value_name = "LEVEL", help_heading = HEADING)]
    level: Option<String>,

    /// The separator in a CSV file. Give one character, or the word tab or space [default: a comma, or tab for .tsv]
    #[arg(long, value_name = "C", help_heading = HEADING, value_parser = separator)]
    separator: Option<char>,
}

impl LegendFlags {
    /// Reads a map. It is an error if one of `outputs` is the map, or a file that the map refers to.
    pub(crate) fn read(&self, path: &Path, outputs: &Outputs<'_>) -> Result<MapFile> {
        outputs.protect(path)?;
        let file = self.legend().read(path).map_err(|error| match error.choice() {
            Some(Choice::Level) => anyhow!("{error}\nChoose one with --level."),
            Some(Choice::Separator) => anyhow!("{error}; say so with --separator"),
            Some(Choice::CostScale) => {
                anyhow!("{error}\nGive one with --cost-scale, such as --cost-scale 10.")
            }
            Some(_) => {
                anyhow!("{error}\nChoose with --walls or --floor: a layer, or tiles as in tile:3,7-9.")
            }
            None => error.into(),
        })?;
        file.linked_files().iter().try_for_each(|linked| outputs.protect(linked))?;
        file.notes().iter().for_each(|text| note(format_args!("{}: {text}", file.name())));
        Ok(file)
    }

    /// Reads the map of a scenario: the one at `path`, or else the one that the scenario names.
    pub(crate) fn read_for(
        &self,
        scenario: &Scenario,
        path: Option<&Path>,
        outputs: &Outputs<'_>,
    ) -> Result<MapFile> {
        let Some(path) = path else {
            ensure!(!self.are_given(), "flags such as --walls apply to a map named with --map MAP");
            if let Some(path) = scenario.map_path() {
                outputs.protect(path)?;
                if !path.exists() {
                    note("if the scenario's map is not beside it, name it with --map MAP");
                }
            }
            return Ok(scenario.read_map()?);
        };
        let file = self.read(path, outputs)?;
        scenario.check_map(&file)?;
        Ok(file)
    }

    pub(crate) fn are_given(&self) -> bool {
        *self != Self::default()
    }

    /// The general choices of cost come first, so that `--cost` overrides them.
    fn legend(&self) -> Legend {
        let legend = if self.cost_values { Legend::new().cost_values() } else { Legend::new() };
        let legend = self.cost_property.iter().fold(legend, Legend::cost_property);
        let legend = self.cost.iter().fold(legend, |legend, (selector, cost)| legend.cost(selector, *cost));
        let legend = self.walls.iter().fold(legend, Legend::walls);
        let legend = self.floor.iter().fold(legend, Legend::floor);
        let legend = self.cost_scale.into_iter().fold(legend, Legend::cost_scale);
        let legend = self.links.iter().fold(legend, Legend::links);
        let legend = self.project.iter().fold(legend, Legend::project);
        let legend = if self.all_levels { legend.all_levels() } else { legend };
        let legend = self.level.iter().fold(legend, Legend::level);
        self.separator.into_iter().fold(legend, Legend::separator)
    }
}

fn cost(text: &str) -> Result<(String, u16), &'static str> {
    let parse = || {
        let (selector, cost) = text.rsplit_once('=')?;
        Some((selector.to_owned(), cost.trim().parse().ok().filter(|&cost| cost > 0)?))
    };
    parse().ok_or("write the tiles, then = and a whole number from 1 to 65535, such as Mud=4")
}

fn separator(text: &str) -> Result<char, &'static str> {
    match text {
        "tab" | "\\t" => Ok('\t'),
        "space" => Ok(' '),
        _ => text.parse().map_err(|_| "a separator is one character, or the word tab or space"),
    }
}
