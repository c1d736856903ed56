//! What happens when the game changes components and resources, also in ways that make no sense.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_giljabi::prelude::*;
use bevy_time::{Fixed, Time};
use bevy_transform::components::Transform;
use giljabi::crowd::Agent;

use crate::{Game, STEP, TILE, pawn_to, walker_to};

fn counts(game: &Game) -> [usize; 2] {
    [game.resource::<NavCrowd>().units().len(), game.resource::<NavTraffic>().units().len()]
}

#[test]
fn a_unit_lasts_as_long_as_its_entity_has_an_agent() {
    let mut game = Game::new(".........");
    let [walker, pawn] = [game.spawn((0, 0), walker_to(8.5, 0.5)), game.spawn((0, 0), pawn_to((8, 0)))];
    game.run(2);
    assert_eq!(counts(&game), [1, 1]);
    game.entity(walker).insert(Disabled);
    game.entity(pawn).remove::<TrafficAgent>();
    // Bevy forgets removals after two frames, and here the next step comes much later.
    game.frames_per_step(10);
    game.run(10);
    assert_eq!(counts(&game), [0, 0]);

    game.entity(walker).remove::<Disabled>();
    let twin = game.entity(walker).clone_and_spawn();
    game.run(10);
    assert_eq!(counts(&game), [2, 0]);
    game.entity(twin).despawn();
    game.frames_per_step(1);
    game.run(70);
    assert_eq!((counts(&game), game.cell(walker)), ([1, 0], (8, 0).into()));
}

#[test]
fn removing_an_order_stops_the_unit() {
    let mut game = Game::new(".........");
    let [walker, pawn] = [game.spawn((0, 0), walker_to(8.5, 0.5)), game.spawn((0, 0), pawn_to((8, 0)))];
    game.run(6);
    game.entity(walker).remove::<CrowdOrder>();
    game.entity(pawn).remove::<TrafficOrder>();
    game.run(60);
    assert!(game.cell(walker).x <= 2 && game.cell(pawn).x == 2 && game.seen::<Arrived>().is_empty());
}

#[test]
fn an_observer_can_give_the_next_order_or_despawn_units() {
    let mut game = Game::new("...\n...\n...");
    let pawns = [0, 1, 2].map(|y| game.spawn((0, y), pawn_to((2, y))));
    game.entity(pawns[0]).observe(move |_: On<Arrived>, mut commands: Commands| {
        commands.entity(pawns[1]).insert(TrafficOrder::to((0, 1)));
        commands.entity(pawns[2]).despawn();
    });
    game.run(40);
    assert_eq!((game.cell(pawns[1]), counts(&game)), ((0, 1).into(), [0, 2]));
}

#[test]
fn setting_the_transform_or_the_floor_teleports() {
    let mut game = Game::new(".#..\n---\n....");
    let units = [game.spawn((0, 0), CrowdAgent::default()), game.spawn((0, 0), TrafficAgent::default())];
    game.run(1);
    game.frames_per_step(4);
    let (open, wall) = (game.transform_at((3, 0)), game.transform_at((1, 0)));
    for unit in units {
        game.entity(unit).insert(open);
        assert_eq!(game.film(unit, 8), [open.translation.x; 8]);
        for bad in [wall, Transform::from_xyz(f32::NAN, 0.0, 0.0)] {
            game.entity(unit).insert(bad);
            game.run(8);
            assert_eq!(game.cell(unit), (3, 0));
        }
        game.entity(unit).insert((wall, Floor(1)));
        game.run(8);
        game.entity(unit).insert(Floor(9));
        game.run(8);
        assert_eq!((game.cell(unit), game.entity(unit).get()), ((1, 0).into(), Some(&Floor(1))));
    }
    let [crowd, traffic] =
        ["unit_in_wall", "cell_blocked"].map(|in_wall| [in_wall, "not_finite", "no_such_floor"]);
    assert_eq!(game.refusals(), [crowd, traffic].concat());
}

#[test]
fn a_unit_that_cannot_join_is_reported_once_and_waits() {
    let mut game = Game::new("#..");
    let unit = game.spawn((0, 0), walker_to(2.5, 0.5));
    game.run(10);
    assert_eq!((game.refusals(), counts(&game)), (vec!["unit_in_wall"], [0, 0]));
    game.0.world_mut().resource_mut::<NavMap>().set((0, 0), Terrain::OPEN).unwrap();
    game.run(30);
    assert_eq!(game.cell(unit), (2, 0));
}

#[test]
fn a_bad_agent_or_order_is_refused() {
    let mut game = Game::new(".........");
    let unit = game.spawn((0, 0), walker_to(8.5, 0.5));
    game.run(1);
    game.entity(unit).insert(CrowdAgent(Agent::new().speed(f32::NAN)));
    game.run(8);
    game.entity(unit).insert(CrowdOrder::new(Order::to((99.0, 0.5))));
    game.run(60);
    assert_eq!(game.refusals(), ["out_of_range", "point_outside"]);
    assert!((1..=2).contains(&game.cell(unit).x) && !game.entity(unit).contains::<CrowdOrder>());

    game.entity(unit).insert((CrowdAgent(Agent::new().speed(0.0)), CrowdOrder::new(Order::to((8.5, 0.5)))));
    let film = game.film(unit, 20);
    assert_eq!(film[0], film[19]);
}

#[test]
fn units_go_on_after_the_map_or_the_time_step_is_replaced() {
    let replacements: [fn(&mut World); 4] = [
        |world| world.insert_resource(NavMap::new_2d(Map::new(12, 3).unwrap(), [TILE; 2]).unwrap()),
        |world| **world.resource_mut::<NavMap>() = Map::new(12, 3).unwrap(),
        |world| world.insert_resource(Time::<Fixed>::from_duration(STEP * 4)),
        |world| drop(world.remove_resource::<NavCrowd>()),
    ];
    for replace in replacements {
        let mut game = Game::new(".........");
        let units = [game.spawn((0, 0), walker_to(8.5, 0.5)), game.spawn((0, 0), pawn_to((8, 0)))];
        game.run(10);
        replace(game.0.world_mut());
        game.run(60);
        assert_eq!(units.map(|unit| game.cell(unit).x), [8, 8]);
    }
}

#[test]
fn nothing_moves_without_a_map() {
    let mut game = Game::new("....");
    let unit = game.spawn((0, 0), walker_to(3.5, 0.5));
    let map = game.0.world_mut().remove_resource::<NavMap>().unwrap();
    assert_eq!(game.film(unit, 5), [TILE / 2.0; 5]);
    game.0.insert_resource(map);
    game.run(40);
    assert_eq!(game.cell(unit), (3, 0));
}

#[test]
fn units_at_rest_and_the_map_do_not_count_as_changed() {
    type Moved = Or<(Changed<Transform>, Changed<Floor>)>;
    let mut game = Game::new("....");
    game.spawn((0, 0), walker_to(3.5, 0.5));
    game.spawn((0, 0), pawn_to((3, 0)));
    game.run(100);
    let world = game.0.world_mut();
    let changes = world.register_system(|map: Res<NavMap>, moved: Query<(), Moved>| {
        usize::from(map.is_changed()) + moved.count()
    });
    assert_eq!(world.run_system(changes).unwrap(), 3);
    game.frames_per_step(3);
    game.run(10);
    assert_eq!(game.0.world_mut().run_system(changes).unwrap(), 0);
}
