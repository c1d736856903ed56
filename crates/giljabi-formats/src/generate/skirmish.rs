//! Two armies on a field.

use giljabi::world::{Rules, UnitDef, Weapon, World};
use giljabi::{Budget, Cell, ClassId, Error, Map, Rect, Result, Terrain, Tiles};
use rand::{Rng, SeedableRng};

use super::Random;
use crate::RulesFile;

const CELLS_A_UNIT: u32 = 6;
/// Each square of this side has one rock, clear of its edges, so that all open ground is joined.
const PLOT: u32 = 12;
const LARGEST_SQUAD: u32 = 36;

/// Sets up a battle between sides 0 and 1. Each side is made of squads. One squad in three has archers, and the
/// others have swordsmen.
///
/// ```
/// use giljabi_formats::generate::Skirmish;
/// let mut world = Skirmish::new(20, 7).into_world()?;
/// while (0..2).all(|side| world.units().any(|unit| unit.body().side() == side)) {
///     world.tick(&mut Skirmish::budget(&world))?;
/// }
/// # Ok::<(), giljabi::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Skirmish {
    units: u32,
    seed: u64,
    map: Option<Map>,
    rules: Option<Rules>,
}

impl Skirmish {
    /// The rules that both armies follow by default. They are TOML text that a [`RulesFile`] can read.
    pub const RULES: &str = include_str!("skirmish.toml");
    /// The length of a tick, in seconds.
    pub const TIME_STEP: f32 = 1.0 / 30.0;

    /// Creates a battle in which the two sides have `units` units together. They fight on a rocky field whose size
    /// suits that number.
    pub fn new(units: u32, seed: u64) -> Self {
        Self { units, seed, map: None, rules: None }
    }

    /// Uses this map for the battle. The armies start at the two ends of its largest region.
    pub fn map(self, map: Map) -> Self {
        Self { map: Some(map), ..self }
    }

    /// Sets the rules that both armies follow.
    pub fn rules(self, rules: Rules) -> Self {
        Self { rules: Some(rules), ..self }
    }

    /// Returns a budget for one tick. It is enough for every unit to make its decisions on time, and it has the same
    /// amount of work again for pathfinding.
    pub fn budget(world: &World) -> Budget {
        Budget::work(20_000 + 8 * world.units().len() as u64)
    }

    /// Builds the world as it is before its first tick.
    ///
    /// # Errors
    /// Fails if there are too many units for a world or for the map, or if units cannot move on that map.
    pub fn into_world(self) -> Result<World> {
        if self.units as usize > World::MAX_UNITS {
            return Err(Error::TooMany {
                what: "units",
                found: self.units as usize,
                limit: World::MAX_UNITS,
            });
        }
        let random = &mut Random::seed_from_u64(self.seed);
        let map = self.map.map_or_else(|| rocky_field(self.units, random), Ok)?;
        let mut world = World::new(map, Self::TIME_STEP)?;
        let built_in =
            || RulesFile::parse("rules", Self::RULES.as_bytes()).expect("they are sound").into_table();
        let soldier = UnitDef::new().rules(world.add_rules(self.rules.unwrap_or_else(built_in))?);
        let swordsman = soldier.weapon(Weapon::new(20.0, 0.4, 0.8));
        let archer =
            soldier.radius(0.25).speed(2.6).health(60.0).weapon(Weapon::new(14.0, 6.0, 1.5).missile(12.0));

        let ground = largest_region(world.map())?;
        if self.units as usize > 2 * ground.len() {
            let cell = ground.first().copied().unwrap_or(world.map().origin());
            return Err(Error::NoRoom { count: self.units as usize, cell, room: 2 * ground.len() });
        }
        let camp = (9 * ground.len()).div_ceil(20);
        for (side, camp) in [(0, &ground[..camp]), (1, &ground[ground.len() - camp..])] {
            let strength = (self.units + 1 - u32::from(side)) / 2;
            let squad = strength.div_ceil(3).clamp(1, LARGEST_SQUAD);
            for (number, mustered) in (0..strength).step_by(squad as usize).enumerate() {
                let def = if number % 3 == 2 { archer } else { swordsman };
                let site = camp[random.random_range(0..camp.len() as u32) as usize];
                world.spawn_crowd(&def.side(side), site, squad.min(strength - mustered) as usize)?;
            }
        }
        Ok(world)
    }
}

fn rocky_field(units: u32, random: &mut Random) -> Result<Map> {
    let rows = (units * CELLS_A_UNIT * 2 / 3).isqrt().div_ceil(PLOT).max(2);
    let columns = (rows * 3).div_ceil(2);
    let mut map = Map::from(Tiles::filled(columns * PLOT, rows * PLOT, Terrain::OPEN)?);
    for plot in Rect::new((0, 0), (columns, rows)).cells() {
        let size = [(); 2].map(|()| random.random_range(1..=4));
        let [x, y] = size.map(|side| random.random_range(1..PLOT - side) as i32);
        map.fill(Rect::new((plot.x * PLOT as i32 + x, plot.y * PLOT as i32 + y), size), Terrain::WALL)?;
    }
    Ok(map)
}

/// Its cells, from one end of the map's longer side to the other.
fn largest_region(map: &Map) -> Result<Vec<Cell>> {
    let regions = map.regions(ClassId::DEFAULT)?;
    let Some(largest) = regions.iter().max_by_key(|region| region.cell_count()) else {
        return Ok(Vec::new());
    };
    let area = map.area(ClassId::DEFAULT, largest.first_cell());
    let mut cells: Vec<Cell> =
        map.bounds().cells().filter(|&cell| map.area(ClassId::DEFAULT, cell) == area).collect();
    if map.width() >= map.height() {
        cells.sort_unstable();
    }
    Ok(cells)
}
