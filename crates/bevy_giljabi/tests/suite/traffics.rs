use bevy_giljabi::prelude::*;
use bevy_transform::components::Transform;
use giljabi::traffic::{Agent, Traffic};
use giljabi::{Class, Layout, Link, Projection, Tiles};

use crate::{Game, pawn_to};

#[test]
fn a_pawn_glides_from_cell_to_cell() {
    let mut game = Game::new("...");
    let pawn = game.spawn((0, 0), pawn_to((2, 0)));
    game.run(1);
    game.frames_per_step(2);
    // Four cells of 16 pixels in a second, and 32 frames.
    let expected: Vec<_> = (1..=20).map(|frame| (8.0 + 2.0 * frame as f32).min(40.0)).collect();
    assert_eq!(game.film(pawn, 20), expected);
    assert_eq!(game.seen::<Arrived>().len(), 1);
}

#[test]
fn a_pawn_is_never_drawn_between_the_ends_of_a_link() {
    let mut map: Map = ".####.".parse().unwrap();
    map.add_links([Link::new((0, 0), (5, 0), 2)]).unwrap();
    let mut game = Game::on(NavMap::new_2d(map, [1.0; 2]).unwrap());
    let pawn = game.spawn((0, 0), pawn_to((5, 0)));
    game.frames_per_step(4);
    let mut places = game.film(pawn, 60);
    places.dedup();
    assert_eq!(places, [0.5, 5.5]);
}

#[test]
fn a_busy_pawn_waits() {
    let mut game = Game::new("...");
    let pawn = game.spawn((0, 0), (pawn_to((2, 0)), Busy));
    game.run(20);
    assert_eq!(game.cell(pawn), (0, 0));
    game.entity(pawn).remove::<Busy>();
    game.run(20);
    assert_eq!(game.cell(pawn), (2, 0));
}

#[test]
fn a_game_can_bring_its_own_traffic() {
    let mut game = Game::new("......");
    let traffic = Traffic::turn_based(game.resource::<NavMap>());
    game.0.insert_resource(NavTraffic::new(traffic));
    let pawn = game.spawn((0, 0), pawn_to((5, 0)));
    game.run(3);
    let traffic = game.resource::<NavTraffic>();
    assert_eq!(traffic.entity(traffic.unit_at((3, 0)).unwrap().id()), Some(pawn));
}

#[test]
fn a_transform_is_in_the_middle_of_its_cells_on_every_layout() {
    for &layout in Layout::ALL {
        let mut map =
            Map::builder(Tiles::filled(12, 12, Terrain::OPEN).unwrap()).layout(layout).build().unwrap();
        let size = if matches!(layout, Layout::Hex(_)) { 1 } else { 2 };
        let class = map.add_class(Class::new().size(size)).unwrap();
        let projection = Projection::new(layout, [32.0, 16.0]).unwrap().offset([-50.0, 9.0]).unwrap();
        let mut game = Game::on(NavMap::new_2d(map, [1.0; 2]).unwrap().with_projection(projection));
        let pawn = game
            .spawn((3, 3), (TrafficAgent(Agent::new().speed(9.0).class(class)), TrafficOrder::to((7, 6))));
        game.run(40);

        let (map, traffic) = (game.resource::<NavMap>(), game.resource::<NavTraffic>());
        let covered = map.bounds().cells().filter(|&cell| traffic.unit_at(cell).is_some());
        let middle = covered.map(|cell| map.centre(cell)).sum::<bevy_math::Vec3>() / f32::from(size * size);
        assert_eq!((game.translation(pawn), game.seen::<Arrived>().len()), (middle, 1), "{layout}");

        // A unit that is spawned there gets the same cells.
        game.entity(pawn).despawn();
        game.0
            .world_mut()
            .spawn((TrafficAgent(Agent::new().class(class)), Transform::from_translation(middle)));
        game.run(1);
        assert_eq!(game.resource::<NavTraffic>().units().next().unwrap().cell(), (7, 6), "{layout}");
    }
}
