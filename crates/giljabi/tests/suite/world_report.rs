//! All that a game can read from a world, as text.
//!
//! The `.txt` files in `version_1` hold this text, so its style must not change.

use giljabi::sense::Visibility;
use giljabi::world::{Unit, World};
use giljabi::{Cell, Map, Terrain};

pub fn report(world: &World) -> Vec<String> {
    let map = world.map();
    let mut lines = vec![
        format!("tick {}", world.ticks()),
        format!("map at {}, {:?}, wrap {:?}", map.origin(), map.layout(), map.wrap()),
    ];
    for id in map.class_ids() {
        let (class, is_baked) = (map.class(id).unwrap(), map.attached(id).is_some());
        lines.push(format!("class: size {}, {:?}, baked {is_baked}", class.unit_size(), class.move_rule()));
    }
    lines.extend(contents(map));
    for (side, fog) in (0..16).filter_map(|side| Some((side, world.fog(side)?))) {
        lines.push(format!("side {side} believes"));
        lines.extend(contents(fog.map()));
        lines.push(format!("side {side} sees (o), remembers (-) or has not seen (?)"));
        lines.extend(rows(map, |cell| match fog.visibility(cell) {
            Visibility::InView => 'o',
            Visibility::Remembered => '-',
            _ => '?',
        }));
    }
    let mut units: Vec<_> = world.units().collect();
    units.sort_by_key(|unit| unit.id().index());
    lines.extend(units.into_iter().flat_map(|unit| unit_lines(map, unit)));
    lines.extend(world.missiles().iter().map(|missile| {
        format!(
            "missile of side {} at {:?}, moving {:?}",
            missile.side(),
            missile.position(),
            missile.velocity()
        )
    }));
    lines
}

fn contents(map: &Map) -> Vec<String> {
    let mut lines = rows(map, |cell| match map.terrain(cell).unwrap() {
        Terrain::WALL => '#',
        Terrain::OPEN => '.',
        other => char::from_digit(other.id().into(), 10).unwrap(),
    });
    let link = |link: giljabi::Link| {
        format!("link {} to {}, cost {}", link.entry(), link.exit(), link.cost().to_f64())
    };
    lines.extend(map.links().map(link));
    lines
}

fn rows(map: &Map, letter: impl Fn(Cell) -> char) -> Vec<String> {
    let letters: Vec<_> = map.bounds().cells().map(letter).collect();
    letters.chunks(map.width() as usize).map(String::from_iter).collect()
}

fn unit_lines(map: &Map, unit: Unit<'_>) -> Vec<String> {
    let (id, body) = (u64::from(unit.id()), unit.body());
    let class = map.class_ids().position(|class| class == body.class()).unwrap();
    let (side, radius, health, flags) = (body.side(), body.radius(), unit.health(), unit.flags());
    let mut lines = vec![
        format!("unit {id}: side {side}, class {class}, radius {radius}, health {health}, flags {flags}"),
        format!("  at {:?}, moving {:?}, action {:?}", unit.position(), body.velocity(), unit.action()),
    ];
    lines.extend(unit.order().map(|goal| format!("  sent to {goal}")));
    lines.extend(unit.target().map(|target| format!("  target {}", u64::from(target))));
    lines.extend(unit.state().map(|state| format!("  in state {state} since tick {}", unit.since())));
    lines.extend(unit.explain().map(|why| {
        format!(
            "  by rule {}, from {} after {} ticks",
            why.index(),
            why.before().state(),
            why.before().ticks()
        )
    }));
    lines
}
