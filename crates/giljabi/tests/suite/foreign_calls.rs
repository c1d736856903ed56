//! What bindings to other languages rely on: error codes, integer forms and setters.

use giljabi::crowd::{self, Crowd};
use giljabi::sense::{Fog, Visibility};
use giljabi::traffic::{self, Traffic};
use giljabi::world::World;
use giljabi::{Class, ClassId, Cost, ErrorCode, Goal, Layout, Map, Path, Query, Stagger};

#[test]
fn each_error_code_keeps_its_number_and_name() {
    let mut recorded: Vec<_> = include_str!("../version_1/error_codes.txt").lines().collect();
    let mut present: Vec<_> = ErrorCode::ALL.iter().map(|code| format!("{} {code}", code.number())).collect();
    recorded.sort_unstable();
    present.sort_unstable();
    assert_eq!(present, recorded, "add a line for each new code to error_codes.txt");
}

#[test]
fn an_error_has_the_code_of_its_variant() {
    let map: Map = ".#.".parse().unwrap();
    let code = |goal| map.path((0, 0), (goal, 0)).unwrap_err().code();
    assert_eq!([1, 2, 3].map(code), [ErrorCode::GoalBlocked, ErrorCode::Unreachable, ErrorCode::Outside]);
}

#[test]
fn costs_and_classes_convert_to_integers_and_back() {
    assert_eq!(Cost::from(3).to_bits(), 3 << 32);
    assert_eq!(Cost::from_bits(1 << 31).to_f64(), 0.5);
    assert_eq!(Cost::from_bits(u64::MAX), Cost::MAX);

    let mut map = Map::new(2, 2).unwrap();
    let added = map.add_class(Class::new()).unwrap();
    assert_eq!((u8::from(added), ClassId::from(1)), (1, added));
    let refused = map.find(&Query::new((0, 0), (1, 1)).class(ClassId::from(2))).unwrap_err();
    assert_eq!(refused.code(), ErrorCode::UnknownClass);
}

#[test]
fn a_setter_does_what_its_builder_does_and_a_refused_one_changes_nothing() {
    let map = Map::new(4, 4).unwrap();

    let mut crowd = Crowd::new(&map, 0.1).unwrap();
    let unset = crowd.to_bytes();
    assert!(crowd.set_substeps(5).is_ok() && crowd.set_speed_at_cost(3).is_ok());
    let before = crowd.to_bytes();
    assert_ne!(before, unset);
    assert!(crowd.set_substeps(0).is_err() && crowd.set_speed_at_cost(0).is_err());
    assert_eq!(crowd.to_bytes(), before);

    let mut traffic = Traffic::new(&map, 0.1).unwrap();
    let unset = traffic.to_bytes();
    assert!(traffic.set_speed_at_cost(3).is_ok());
    let before = traffic.to_bytes();
    assert_ne!(before, unset);
    assert!(traffic.set_speed_at_cost(0).is_err());
    assert_eq!(traffic.to_bytes(), before);

    let mut world = World::new(map, 0.1).unwrap();
    let unset = world.to_bytes();
    assert!(world.set_speed_at_cost(3).is_ok());
    assert_ne!(world.to_bytes(), unset);
    let built = world.clone().substeps(5).unwrap().think_every(2).unwrap();
    assert!(world.set_substeps(5).is_ok() && world.set_think_every(2).is_ok());
    assert!(
        world.set_substeps(0).is_err()
            && world.set_speed_at_cost(0).is_err()
            && world.set_think_every(0).is_err()
    );
    assert_eq!(world.to_bytes(), built.to_bytes());
}

#[test]
fn an_agent_gives_back_what_was_set() {
    let class = ClassId::from(2);
    let agent = crowd::Agent::new().radius(0.5).mass(2.0).speed(4.0).acceleration(6.0).turn_rate(8.0);
    let numbers = [
        agent.body_radius(),
        agent.body_mass(),
        agent.top_speed(),
        agent.top_acceleration(),
        agent.top_turn_rate(),
    ];
    assert_eq!(numbers, [0.5, 2.0, 4.0, 6.0, 8.0]);
    let agent = agent.class(class).side(3).layer(4).immovable(true);
    assert_eq!(
        (agent.class_id(), agent.side_number(), agent.layer_number(), agent.is_immovable()),
        (class, 3, 4, true)
    );
    let agent = traffic::Agent::new().speed(4.0).class(class).side(3);
    assert_eq!((agent.top_speed(), agent.class_id(), agent.side_number()), (4.0, class, 3));
}

#[test]
fn a_layout_is_parsed_from_its_name() {
    assert_eq!("hex-even-q".parse(), Ok(Layout::Hex(Stagger::EvenColumns)));
    assert!(Layout::ALL.iter().all(|&layout| layout.name().parse() == Ok(layout)));
}

#[test]
fn a_saved_fog_opens_with_what_it_knew() {
    let real: Map = "..#..".parse().unwrap();
    let mut fog = Fog::new(&real);
    fog.set_forget_after(2);
    fog.look(&real, (0, 0), None).unwrap();
    fog.tick();
    for bytes in [&fog.to_bytes()[..], include_bytes!("../version_1/corridor.fog")] {
        let mut loaded = Fog::from_bytes(&real, bytes).unwrap();
        assert_eq!([2, 3].map(|x| loaded.visibility((x, 0))), [Visibility::Remembered, Visibility::Unseen]);
        assert!(loaded.tick(), "the wall is forgotten");
    }
    assert_eq!(Fog::from_bytes(&real, &real.to_bytes()).unwrap_err().code(), ErrorCode::NotAFogFile);
}

fn tower() -> Map {
    "...>\n.#..\n---\n...<\n.2..".parse().unwrap()
}

#[test]
fn a_saved_path_opens_whole() {
    let mut map = tower();
    let query = Query::new((0, 1), Goal::any([(1, 1).into(), giljabi::Place::new((0, 0), 1)])).per_turn(3);
    let found = map.find(&query).unwrap().into_path().unwrap();
    let loaded = Path::from_bytes(&found.to_bytes()).unwrap();
    assert!(loaded.places().eq(found.places()) && loaded.turn_ends() == found.turn_ends());

    let stored = Path::from_bytes(include_bytes!("../version_1/stairs.path")).unwrap();
    assert_eq!((stored.cost(), stored.step_count(), stored.goal_index()), (Cost::from(8), 8, Some(1)));
    assert_eq!((stored.turn_ends().len(), stored.cost_on(&map)), (3, Some(Cost::from(8))));
    map.set((1, 0), giljabi::Terrain::WALL).unwrap();
    assert!(!stored.is_valid(&map));
    assert_eq!(Path::from_bytes(&map.to_bytes()).unwrap_err().code(), ErrorCode::NotAPathFile);
}

#[test]
fn a_saved_path_opens_on_every_layout() {
    for &layout in Layout::ALL {
        let tiles = "......\n.##...\n...#2.\n......".parse().unwrap();
        let map = Map::builder(tiles).layout(layout).origin((-3, 5)).wrap(giljabi::Wrap::X).build().unwrap();
        for found in map.bounds().cells().filter_map(|goal| map.path((-3, 5), goal).ok()) {
            let loaded = Path::from_bytes(&found.to_bytes()).unwrap();
            assert!(
                loaded.cells().eq(found.cells()) && loaded.cost_on(&map) == Some(found.cost()),
                "{layout}"
            );
        }
    }
}
