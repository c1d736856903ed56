//! Code that was written for the release still compiles, although arguments accept more types and ids have moved.

use giljabi::sense::{Explorer, Fog, Sight, Visibility};
use giljabi::world::{Event, UnitDef, UnitId, World};
use giljabi::{Budget, Cell, Map, Query};

/// It knows only the bounds that the release had.
fn look_round<C: Into<[i32; 2]> + Copy, R: Into<Option<u32>> + Copy>(corner: C, radius: R) -> usize {
    let map = Map::new(3, 3).unwrap();
    let (mut sight, mut fog) = (Sight::new(), Fog::new(&map));
    fog.look(&map, corner, radius).unwrap();
    assert_eq!(fog.visibility(corner), Visibility::InView);
    assert_eq!(sight.sees(&map, corner, corner, radius), Ok(true));
    assert_eq!(Explorer::new(corner, corner).position(), (0, 0));
    assert!(map.find(&Query::new(corner, corner).via([corner]).avoid([corner])).unwrap().path().is_some());
    sight.view(&map, corner, radius).unwrap().len()
}

#[test]
fn a_caller_may_be_generic_over_cells_and_radii() {
    assert_eq!(
        [look_round((0, 0), 1), look_round([0, 0], Some(1)), look_round(Cell::new(0, 0), None)],
        [4, 4, 9]
    );
}

#[test]
fn the_events_of_a_world_hold_the_ids_of_its_module() {
    let mut world = World::new(Map::new(4, 1).unwrap(), 0.1).unwrap();
    let sent: UnitId = world.spawn(&UnitDef::new(), (0.5, 0.5)).unwrap();
    world.send(sent, (3, 0)).unwrap();
    let arrived: Option<UnitId> =
        (0..200).find_map(|_| match world.tick(&mut Budget::unlimited()).unwrap() {
            [Event::Arrived { unit, .. }] => Some(*unit),
            _ => None,
        });
    assert_eq!(arrived, Some(sent));
}
