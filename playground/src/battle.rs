//! The skirmish, in which the user commands side 0.

use giljabi::sense::{Fog, Visibility};
use giljabi::world::{Event, Unit, UnitId, World};
use giljabi::{Budget, Rect, Terrain};
use giljabi_formats::generate::Skirmish;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Result, cell_of, index_of};

const PLAYER: u8 = 0;
/// A unit looks round when it thinks. This outlasts the wait between thoughts, so that the fog does not flicker.
const TICKS_IN_VIEW: u32 = 20;

/// Two armies on a field. A unit is named by its number, which no other ever takes.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Battle {
    world: World,
    ids: Vec<UnitId>,
    fallen: Vec<f32>,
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
    /// The cell that it has been sent to.
    pub order: Option<u32>,
}

#[wasm_bindgen]
impl Battle {
    /// A battle of `units` in all, before its first tick.
    #[wasm_bindgen(constructor)]
    pub fn new(units: u32, seed: u32) -> Result<Battle> {
        let world = Skirmish::new(units, seed.into()).into_world()?;
        Ok(Self { ids: world.units().map(Unit::id).collect(), world, fallen: Vec::new() })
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
        for event in self.world.tick(budget)? {
            if let Event::Died { position, .. } = event {
                self.fallen.extend(position);
            }
        }
        Ok(budget.spent() as u32)
    }

    /// How many units of a side are alive.
    pub fn strength(&self, side: u8) -> u32 {
        self.world.units().filter(|unit| unit.body().side() == side).count() as u32
    }

    /// The number, x, y, radius and side of each unit that the user can see.
    pub fn units(&self) -> Vec<f32> {
        let seen = self.world.units().filter(|unit| self.shows(unit.body().side(), unit.position()));
        seen.flat_map(|unit| {
            let ([x, y], body) = (unit.position(), unit.body());
            [unit.id().index() as f32, x, y, body.radius(), body.side().into()]
        })
        .collect()
    }

    /// The x and y of each missile that the user can see, and of its velocity.
    pub fn missiles(&self) -> Vec<f32> {
        let seen =
            self.world.missiles().iter().filter(|missile| self.shows(missile.side(), missile.position()));
        seen.flat_map(|missile| [missile.position(), missile.velocity()]).flatten().collect()
    }

    /// The x and y of each place where a unit has died.
    pub fn fallen(&self) -> Vec<f32> {
        self.fallen.clone()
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
        let map = self.world.map();
        let mut fog = is_on.then(|| Fog::new(map).in_view_for(TICKS_IN_VIEW));
        // The units clear it as they think, but a paused battle should show where they stand.
        if let Some(fog) = &mut fog {
            for unit in self.world.units().filter(|unit| unit.body().side() == PLAYER) {
                fog.look(map, unit.body().cell(map), 2)?;
            }
        }
        Ok(self.world.set_fog(PLAYER, fog)?)
    }

    /// Orders those of these units that are alive and the user's to a cell, and returns how many they are.
    pub fn send(&mut self, units: &[u32], cell: u32) -> Result<u32> {
        let own =
            units.iter().filter_map(|&unit| self.unit(unit)).filter(|unit| unit.body().side() == PLAYER);
        let (own, cell): (Vec<_>, _) = (own.map(Unit::id).collect(), cell_of(cell, self.width()));
        own.iter().try_for_each(|&unit| self.world.send(unit, cell))?;
        Ok(own.len() as u32)
    }

    /// Raises or razes a square building round a cell, as much of it as is on the map.
    pub fn build(&mut self, cell: u32, side: u32, stands: bool) -> Result<()> {
        let (middle, reach) = (cell_of(cell, self.width()), side as i32 / 2);
        let span = |at: i32, limit: u32| ((at - reach).max(0), (at + reach + 1).min(limit as i32));
        let ((left, right), (top, bottom)) = (span(middle.x, self.width()), span(middle.y, self.height()));
        let site = Rect::new((left, top), (right.abs_diff(left), bottom.abs_diff(top)));
        Ok(self.world.map_mut().fill(site, if stands { Terrain::WALL } else { Terrain::OPEN })?)
    }

    /// What a unit is doing, if it is alive.
    pub fn dossier(&self, unit: u32) -> Option<Dossier> {
        self.unit(unit).map(|unit| Dossier {
            side: unit.body().side(),
            health: unit.health(),
            state: unit.state().unwrap_or_default().into(),
            ticks: (self.world.ticks() - unit.since()) as u32,
            why: unit.explain().map(|transition| transition.to_string()),
            target: unit.target().map(|target| target.index() as u32),
            order: unit.order().map(|cell| index_of(cell, self.width())),
        })
    }
}

impl Battle {
    fn unit(&self, number: u32) -> Option<Unit<'_>> {
        self.world.unit(*self.ids.get(number as usize)?).ok()
    }

    fn shows(&self, side: u8, position: [f32; 2]) -> bool {
        let is_in_view = |fog: &Fog| fog.visibility(position.map(|at| at as i32)) == Visibility::InView;
        side == PLAYER || self.world.fog(PLAYER).is_none_or(is_in_view)
    }
}
