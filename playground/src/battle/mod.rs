//! The skirmish, in which the user commands side 0.

mod armies;
mod orders;

use giljabi::sense::{Fog, Visibility};
use giljabi::world::{Event, Unit, UnitId, World};
use giljabi::{Budget, Cell, Rect, Terrain};
use giljabi_formats::generate::Skirmish;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Result, cell_of};
pub use armies::Kind;
use orders::March;

const PLAYER: u8 = 0;

/// Two armies on a field. A unit is named by its number, which no other ever takes.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Battle {
    world: World,
    ids: Vec<UnitId>,
    kinds: Vec<Kind>,
    marches: Vec<March>,
    fallen: Vec<[f32; 2]>,
    stranded: u32,
    /// For each change to the buildings, the cells that it changed, as they were.
    undo: Vec<Vec<(Cell, Terrain)>>,
}

/// What a unit is doing, and why.
#[wasm_bindgen(getter_with_clone)]
#[derive(Debug)]
pub struct Dossier {
    /// The side that it is on.
    pub side: u8,
    /// The health that it has left.
    pub health: f32,
    /// Its state.
    pub state: String,
    /// For how many ticks it has been in that state.
    pub ticks: u32,
    /// The rule that put it there, with the facts on which that fired.
    pub why: Option<String>,
    /// The enemy that it is after.
    pub target: Option<u32>,
}

#[wasm_bindgen]
impl Battle {
    /// A battle of `units` in all, before its first tick.
    #[wasm_bindgen(constructor)]
    pub fn new(units: u32, seed: u32) -> Result<Battle> {
        let (world, kinds) = armies::muster(units, seed)?;
        let ids = world.units().map(Unit::id).collect();
        Ok(Self { world, ids, kinds, marches: Vec::new(), fallen: Vec::new(), stranded: 0, undo: Vec::new() })
    }

    /// The length of a tick.
    #[wasm_bindgen(js_name = tickSeconds)]
    pub fn tick_seconds() -> f32 {
        Skirmish::TIME_STEP
    }

    /// The number of columns.
    #[wasm_bindgen(getter)]
    pub fn width(&self) -> u32 {
        self.world.map().width()
    }

    /// The number of rows.
    #[wasm_bindgen(getter)]
    pub fn height(&self) -> u32 {
        self.world.map().height()
    }

    /// How many ticks there have been.
    #[wasm_bindgen(getter)]
    pub fn ticks(&self) -> u32 {
        self.world.ticks() as u32
    }

    /// Moves on by a tick, and returns how much of the budget was spent.
    pub fn tick(&mut self, work: u32) -> Result<u32> {
        let budget = &mut Budget::work(work.into());
        let mut finished = Vec::new();
        for &event in self.world.tick(budget)? {
            match event {
                Event::Died { unit, position, .. } => {
                    self.fallen.push(position);
                    finished.push(unit);
                }
                Event::Arrived { unit, .. } => finished.push(unit),
                Event::Stranded { unit, .. } => {
                    self.stranded += 1;
                    finished.push(unit);
                }
                _ => {}
            }
        }
        finished.sort_unstable();
        self.end_marches(&finished);
        Ok(budget.spent() as u32)
    }

    /// How many times a unit has given up an order of the user's.
    #[wasm_bindgen(getter)]
    pub fn stranded(&self) -> u32 {
        self.stranded
    }

    /// How many units of a side are alive.
    pub fn strength(&self, side: u8) -> u32 {
        self.world.units().filter(|unit| unit.body().side() == side).count() as u32
    }

    /// The number, x, y, radius, side and kind of each unit that the user can see.
    pub fn units(&self) -> Vec<f32> {
        let seen = self.world.units().filter(|unit| self.shows(unit.body().side(), unit.position()));
        seen.flat_map(|unit| {
            let ([x, y], body) = (unit.position(), unit.body());
            let number = unit.id().index();
            [number as f32, x, y, body.radius(), body.side().into(), (self.kinds[number] as u8).into()]
        })
        .collect()
    }

    /// The x and y of each missile that the user can see, and of its velocity.
    pub fn missiles(&self) -> Vec<f32> {
        let seen =
            self.world.missiles().iter().filter(|missile| self.shows(missile.side(), missile.position()));
        seen.flat_map(|missile| [missile.position(), missile.velocity()]).flatten().collect()
    }

    /// The x and y of each place where a unit has died, on ground that the user has seen.
    pub fn fallen(&self) -> Vec<f32> {
        self.fallen
            .iter()
            .filter(|&&at| self.visibility(at) != Visibility::Unseen)
            .flatten()
            .copied()
            .collect()
    }

    /// For each cell as the user knows it: 0 open and 1 wall in view, 2 and 3 the same from memory, 4 unseen.
    pub fn ground(&self) -> Vec<u8> {
        let fog = self.world.fog(PLAYER);
        let map = fog.map_or(self.world.map(), Fog::map);
        let look = |cell| {
            let is_wall = u8::from(map.terrain(cell) == Some(Terrain::WALL));
            match fog.map_or(Visibility::InView, |fog| fog.visibility(cell)) {
                Visibility::InView => is_wall,
                Visibility::Remembered => 2 + is_wall,
                _ => 4,
            }
        };
        map.bounds().cells().map(look).collect()
    }

    /// Has the user's side plan on what it has seen from now on, or on the real map.
    #[wasm_bindgen(js_name = setFog)]
    pub fn set_fog(&mut self, is_on: bool) -> Result<()> {
        let fog = is_on.then(|| Fog::new(self.world.map()));
        Ok(self.world.set_fog(PLAYER, fog)?)
    }

    /// Starts a change to the buildings, which [`Battle::undo`] takes back as a whole.
    #[wasm_bindgen(js_name = beginBuilding)]
    pub fn begin_building(&mut self) {
        self.undo.push(Vec::new());
    }

    /// Raises or razes a square building round a cell, as much of it as is on the map.
    pub fn build(&mut self, cell: u32, side: u32, stands: bool) -> Result<()> {
        let (middle, reach) = (cell_of(cell, self.width()), side as i32 / 2);
        let span = |at: i32, limit: u32| ((at - reach).max(0), (at + reach + 1).min(limit as i32));
        let ((left, right), (top, bottom)) = (span(middle.x, self.width()), span(middle.y, self.height()));
        let site = Rect::new((left, top), (right.abs_diff(left), bottom.abs_diff(top)));
        let (map, wanted) = (self.world.map(), if stands { Terrain::WALL } else { Terrain::OPEN });
        let before =
            site.cells().filter_map(|cell| Some((cell, map.terrain(cell).filter(|&old| old != wanted)?)));
        if let Some(change) = self.undo.last_mut() {
            change.extend(before);
        }
        self.world.map_mut().fill(site, wanted)?;
        Ok(self.world.reveal(PLAYER, site)?)
    }

    /// Takes back the last change to the buildings.
    pub fn undo(&mut self) -> Result<()> {
        self.undo.retain(|change| !change.is_empty());
        let change = self.undo.pop().unwrap_or_default();
        self.world.map_mut().set_many(change.iter().copied())?;
        Ok(change.iter().try_for_each(|&(cell, _)| self.world.reveal(PLAYER, Rect::new(cell, (1, 1))))?)
    }

    /// Whether there is a change to take back.
    #[wasm_bindgen(getter, js_name = canUndo)]
    pub fn can_undo(&self) -> bool {
        self.undo.iter().any(|change| !change.is_empty())
    }

    /// What a unit is doing, if it is alive.
    pub fn dossier(&self, unit: u32) -> Option<Dossier> {
        self.unit(unit).map(|unit| Dossier {
            side: unit.body().side(),
            health: unit.health(),
            state: unit.state().unwrap_or_default().into(),
            ticks: (self.world.ticks() - unit.since()) as u32,
            why: unit.explain().map(|transition| {
                // The page does not list the rules, so their numbers would mean nothing. The flags get their names.
                let text =
                    transition.to_string().replace("flag_0", "commanded").replace("flag_1", "told_to_hold");
                text.split_once(": ").map_or(&*text, |(_, rest)| rest).into()
            }),
            target: unit.target().map(|target| target.index() as u32),
        })
    }
}

impl Battle {
    fn unit(&self, number: u32) -> Option<Unit<'_>> {
        self.world.unit(*self.ids.get(number as usize)?).ok()
    }

    fn shows(&self, side: u8, position: [f32; 2]) -> bool {
        side == PLAYER || self.visibility(position) == Visibility::InView
    }

    fn visibility(&self, position: [f32; 2]) -> Visibility {
        self.world.fog(PLAYER).map_or(Visibility::InView, |fog| fog.visibility(position.map(|at| at as i32)))
    }
}
