//! The armies of a skirmish, with flyers and giants among them.

use giljabi::world::{Unit, Weapon, World};
use giljabi::{Class, Terrain};
use giljabi_formats::RulesFile;
use giljabi_formats::generate::Skirmish;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::Result;

/// One archer in this many flies, and one swordsman in this many is a giant.
const ARCHERS_TO_A_FLYER: usize = 5;
const SWORDSMEN_TO_A_GIANT: usize = 50;
const GIANT_HEALTH: f32 = 900.0;

/// The kinds of unit.
#[wasm_bindgen]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// It fights hand to hand.
    Swordsman,
    /// It shoots.
    Archer,
    /// It shoots, and passes over walls and the other kinds.
    Flyer,
    /// It covers two cells by two, and pushes others aside.
    Giant,
}

/// Returns the world, and the kind of each unit in the order of its units.
pub(super) fn muster(units: u32, seed: u32) -> Result<(World, Vec<Kind>)> {
    let rules = RulesFile::parse("rules.toml", include_bytes!("rules.toml"))?.into_table();
    let mut world = Skirmish::new(units, seed.into()).rules(rules).into_world()?;
    let flying = world.map_mut().add_class(Class::new().cost(Terrain::WALL, 1))?;
    let large = world.map_mut().add_class(Class::new().size(2))?;

    let (mut kinds, mut archers, mut swordsmen) = (Vec::new(), 0_usize, 0_usize);
    for id in Vec::from_iter(world.units().map(Unit::id)) {
        let unit = world.unit(id)?;
        let (def, shoots) = (unit.def(), unit.shoots());
        *if shoots { &mut archers } else { &mut swordsmen } += 1;
        let giant = def.class(large).radius(0.9).mass(12.0).speed(2.2).health(GIANT_HEALTH);
        let giant = giant.weapon(Weapon::new(60.0, 0.5, 1.2));
        kinds.push(if shoots && archers.is_multiple_of(ARCHERS_TO_A_FLYER) {
            world.set_def(id, &def.class(flying).layer(1).speed(3.6))?;
            Kind::Flyer
        } else if shoots {
            Kind::Archer
        // A swordsman stays one if a giant would not fit where it stands.
        } else if swordsmen.is_multiple_of(SWORDSMEN_TO_A_GIANT) && world.set_def(id, &giant).is_ok() {
            world.set_health(id, GIANT_HEALTH)?;
            Kind::Giant
        } else {
            Kind::Swordsman
        });
    }
    Ok((world, kinds))
}
