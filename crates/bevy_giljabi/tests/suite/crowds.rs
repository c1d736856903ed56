use bevy_ecs::prelude::*;
use bevy_giljabi::prelude::*;
use bevy_transform::components::Transform;
use giljabi::crowd::{Agent, Crowd, Hindrance, Position};
use giljabi::{Budget, Place};

use crate::{Game, STEP, TILE, walker_to};

#[test]
fn a_unit_walks_round_a_wall_and_keeps_its_height() {
    let mut game = Game::on(NavMap::new_3d("..#..\n.....".parse().unwrap(), [2.0; 2]).unwrap());
    let unit = game.spawn((0, 0), walker_to(4.5, 0.5));
    game.entity(unit).get_mut::<Transform>().unwrap().translation.y = 7.0;
    game.run(60);
    assert!(game.translation(unit).distance([9.0, 7.0, 1.0].into()) < 0.3, "{}", game.translation(unit));
    assert_eq!(game.seen::<Arrived>().iter().map(|event| event.entity).collect::<Vec<_>>(), [unit]);
    assert!(!game.entity(unit).contains::<CrowdOrder>());
}

#[test]
fn frames_between_steps_move_evenly() {
    let mut game = Game::new("....................");
    let unit = game.spawn((0, 0), walker_to(19.5, 0.5));
    game.run(16);
    game.frames_per_step(4);
    let each_frame = 3.0 * TILE * STEP.as_secs_f32() / 4.0;
    for pair in game.film(unit, 20).windows(2) {
        assert!((pair[1] - pair[0] - each_frame).abs() < 0.01, "{pair:?}");
    }
}

#[test]
fn the_plugin_gives_the_checksum_of_the_library_at_any_frame_rate() {
    let rows = "............\n.....#......\n.....#......\n............";
    let (order, formation) = (Order::near((10.0, 2.0)), Formation::Ranks(2));
    let cells = [(0, 0), (1, 0), (0, 1), (1, 1)];

    let mut map: Map = rows.parse().unwrap();
    let mut crowd = Crowd::new(&map, STEP.as_secs_f32()).unwrap();
    let ids = cells.map(|(x, y)| crowd.add(&map, &Agent::new(), (x as f32 + 0.5, y as f32 + 0.5)).unwrap());
    crowd.order_group(&ids, &order, formation).unwrap();
    for _ in 0..40 {
        crowd.step(&mut map, &mut Budget::work(20_032)).unwrap();
    }

    for frames in [1, 4] {
        let mut game = Game::new(rows);
        let shared = CrowdOrder::group(order.clone(), formation);
        let army = cells.map(|cell| game.spawn(cell, (CrowdAgent::default(), shared.clone())));
        game.entity(army[0]).insert(Name::new("in another table"));
        game.frames_per_step(frames);
        game.run(40 * frames as usize);
        assert_eq!(game.resource::<NavCrowd>().checksum(), crowd.checksum());
    }
}

#[test]
fn fixed_systems_and_observers_see_the_same_transforms_at_any_frame_rate() {
    #[derive(Resource, Default)]
    struct Xs(Vec<f32>);
    fn note(unit: Single<&Transform>, mut xs: ResMut<Xs>) {
        xs.0.push(unit.translation.x);
    }

    let [slow, fast] = [1, 5].map(|frames| {
        let mut game = Game::new("....");
        game.0.init_resource::<Xs>().add_systems(bevy_app::FixedUpdate, note);
        game.0.add_observer(|_: On<Arrived>, unit: Single<&Transform>, xs: ResMut<Xs>| note(unit, xs));
        game.spawn((0, 0), walker_to(3.5, 0.5));
        game.frames_per_step(frames);
        game.run(30 * frames as usize);
        game.resource::<Xs>().0.clone()
    });
    assert_eq!((slow.len(), &slow), (31, &fast));
}

#[test]
fn stairs_change_the_floor_and_are_reported() {
    let mut game = Game::new("..>\n---\n..<");
    game.record::<Passed>().record::<EnteredLink>().record::<Jumped>();
    let order = Order::through([Position::new((1.5, 0.5), 0), Position::new((0.5, 0.5), 1)]);
    let unit = game.spawn((0, 0), (CrowdAgent::default(), CrowdOrder::new(order)));
    game.run(80);
    assert_eq!((game.cell(unit), game.entity(unit).get()), ((0, 0).into(), Some(&Floor(1))));
    assert_eq!((game.seen::<Passed>()[0].waypoint, game.seen::<Jumped>().len()), (0, 1));
    assert_eq!(game.seen::<EnteredLink>()[0].exit, Place::new((2, 0), 1));
}

#[test]
fn a_follower_is_stranded_when_its_leader_is_despawned() {
    let mut game = Game::new("..........");
    let leader = game.spawn((9, 0), CrowdAgent::default());
    let follower = game.spawn((0, 0), (CrowdAgent::default(), CrowdOrder::follow(leader, 1.0)));
    game.run(80);
    assert!(game.cell(follower).x >= 7);
    game.entity(leader).despawn();
    game.run(2);
    let stranded = game.seen::<Stranded>()[0];
    assert_eq!((stranded.entity, stranded.why), (follower, Hindrance::LeaderGone));

    game.entity(follower).insert(CrowdOrder::follow(leader, 1.0));
    game.run(2);
    assert_eq!(game.refusals(), ["dead_unit"]);
}

#[test]
fn a_unit_that_is_off_the_map_leaves_its_transform_to_the_game() {
    let mut game = Game::new("....");
    let unit = game.spawn((0, 0), CrowdAgent::default());
    game.run(1);
    let id = game.resource::<NavCrowd>().id(unit).unwrap();
    game.0.world_mut().resource_mut::<NavCrowd>().take_off_map(id).unwrap();
    game.entity(unit).insert(Transform::from_xyz(-99.0, 0.0, 0.0));
    game.run(3);
    assert_eq!((game.translation(unit).x, game.refusals().len()), (-99.0, 0));

    let map = Map::clone(game.resource::<NavMap>());
    game.0.world_mut().resource_mut::<NavCrowd>().place(&map, id, (3.5, 0.5)).unwrap();
    game.run(1);
    assert_eq!(game.cell(unit), (3, 0));
}

#[test]
fn a_restored_crowd_continues_exactly() {
    let rows = "..........\n....#.....";
    let mut game = Game::new(rows);
    let unit = game.spawn((0, 1), walker_to(9.5, 1.5));
    game.run(10);
    let (bytes, id) = (game.resource::<NavCrowd>().to_bytes(), game.resource::<NavCrowd>().id(unit).unwrap());

    let mut loaded = Game::new(rows);
    let heir = loaded.spawn((0, 0), CrowdAgent::default());
    let crowd = Crowd::from_bytes(loaded.resource::<NavMap>(), &bytes).unwrap();
    assert!(NavCrowd::restore(crowd.clone(), [(heir, id), (heir, id)]).is_err());
    loaded.0.insert_resource(NavCrowd::restore(crowd, [(heir, id)]).unwrap());
    assert_eq!(loaded.film(heir, 70), game.film(unit, 70));
    assert_eq!(loaded.seen::<Arrived>()[0].entity, heir);
}
