//! Distance and flow fields.

use std::collections::BTreeMap;

use giljabi::{Budget, ClassId, Cost, Error, Field, Link, Map, Moves, Status, Terrain};
use rand::seq::IndexedRandom;

use crate::oracle::{Model, Xy, assert_close, least_costs};
use crate::scenes::{for_scenes, text_map};

const CLASS: ClassId = ClassId::DEFAULT;

/// Follows the oracle's moves backward, from a node `None` that stands for all the goals.
fn costs_to(model: &Model, goals: &[Xy]) -> BTreeMap<Option<Xy>, f64> {
    let mut inward: BTreeMap<Option<Xy>, Vec<(Option<Xy>, f64)>> = BTreeMap::new();
    for from in model.cells().into_iter().filter(|&cell| model.is_open(cell)) {
        let moves = model.moves(from).into_iter().map(|(to, cost, _)| (Some(to), cost));
        for (to, cost) in moves.chain(goals.contains(&from).then_some((None, 0.0))) {
            inward.entry(to).or_default().push((Some(from), cost));
        }
    }
    least_costs(None, |node| inward.get(&node).cloned().unwrap_or_default())
}

/// Returns the work that it took.
fn build_in_slices(field: &mut Field, map: &Map, goals: &[Xy], units: u64) -> u64 {
    field.start(map, CLASS, goals.iter().copied()).unwrap();
    let mut work = 0;
    loop {
        assert!(!field.is_current(map));
        let mut budget = Budget::work(units);
        let status = field.step(map, &mut budget).unwrap();
        assert!(budget.spent() <= units.saturating_add(Budget::MAX_OVERRUN));
        work += budget.spent();
        if status == Status::Done {
            return work;
        }
        assert!(budget.is_spent());
    }
}

#[test]
fn a_field_has_the_least_cost_and_a_way_from_every_cell() {
    for_scenes(0..400, |scene| {
        (0..*[0, 0, 0, 40].choose(&mut scene.rng).unwrap()).for_each(|_| scene.add_link());
        let count = *[1, 1, 2, 9].choose(&mut scene.rng).unwrap();
        let goals: Vec<Xy> = (0..count).map(|_| scene.any_cell()).collect();
        let field = scene.map.field(CLASS, goals.iter().copied()).unwrap();
        let expected = costs_to(&scene.model, &goals);
        for (number, cell) in scene.model.cells().into_iter().enumerate() {
            let Some(&least) = expected.get(&Some(cell)) else {
                assert_eq!((field.cost_from(cell), field.next_from(cell)), (None, None));
                continue;
            };
            assert_close(field.cost_from(cell).unwrap().to_f64(), least);
            assert_eq!(field.next_from(cell).is_none(), goals.contains(&cell));
            if number % 41 == 0 {
                let path = field.path_from(cell).unwrap();
                assert_close(scene.validate(&path, cell), least);
                assert!(goals.contains(&path.end().into()));
                assert_eq!(
                    (field.next_from(cell), field.hops_from(cell)),
                    (path.cells().nth(1), path.hops_to(1))
                );
            }
        }
    });
}

#[test]
fn a_sliced_field_in_used_memory_equals_a_new_one() {
    let used = std::cell::RefCell::new(Field::new());
    for_scenes(0..200, |scene| {
        let (mut whole, sliced) = (Field::new(), &mut *used.borrow_mut());
        sliced.start(&scene.map, CLASS, [scene.model.origin]).unwrap();
        let _ = sliced.step(&scene.map, &mut Budget::work(400)).unwrap();

        let goals = [scene.likely_open_cell(), scene.any_cell()];
        let work = build_in_slices(&mut whole, &scene.map, &goals, u64::MAX);
        let units = *[1, 9, 200].choose(&mut scene.rng).unwrap();
        assert_eq!(build_in_slices(sliced, &scene.map, &goals, units), work);
        for cell in scene.model.cells() {
            let read = |field: &Field| (field.cost_from(cell), field.next_from(cell));
            assert_eq!(read(sliced), read(&whole));
        }
    });
}

#[test]
fn field_source_zero_lets_followers_descend_onto_the_goal() {
    let map = text_map(&["....", ".#.."], Moves::Four);
    let field = map.field(CLASS, [(0, 0)]).unwrap();
    let costs: Vec<_> = map.bounds().cells().map(|cell| field.cost_from(cell)).collect();
    let expected = [Some(0), Some(1), Some(2), Some(3), Some(1), None, Some(3), Some(4)];
    assert_eq!(costs, expected.map(|cost| cost.map(Cost::from)));
    assert_eq!(field.next_from((1, 0)).unwrap(), (0, 0));
    assert_eq!(field.path_from((3, 1)).unwrap().cells().count(), 5);
}

#[test]
fn links_cheaper_than_a_step_are_taken_in_order() {
    let mut map: Map = ".#.#.#..".parse().unwrap();
    let links = [(2, 0, 0.75), (4, 0, 0.25), (2, 4, 0.25), (6, 2, 0.125), (6, 0, 0.875), (0, 6, 0.0)];
    map.add_links(links.map(|(from, to, cost)| Link::new((from, 0), (to, 0), Cost::from_f64(cost).unwrap())))
        .unwrap();
    let field = map.field(CLASS, [(0, 0)]).unwrap();
    assert_eq!(field.cost_from((7, 0)).unwrap().to_f64(), 1.625);
    assert_eq!([6, 7].map(|x| field.hops_from((x, 0))), [true, false]);
}

#[test]
fn clearing_is_sliced_and_a_reused_field_allocates_nothing() {
    let mut map = Map::new(600, 600).unwrap();
    map.set((0, 0), Terrain::WALL).unwrap();
    let mut field = Field::new();
    assert!(build_in_slices(&mut field, &map, &[(0, 0)], 1) > 600 * 600 / 16, "a blocked goal only clears");
    build_in_slices(&mut field, &map, &[(9, 9)], 5000);
    let again = allocation_counter::measure(|| _ = build_in_slices(&mut field, &map, &[(9, 9)], 5000));
    assert_eq!(again.count_total, 0);
}

#[test]
fn a_field_knows_when_its_map_has_changed() {
    let mut map = Map::new(9, 9).unwrap();
    let mut field = map.field(CLASS, [(0, 0)]).unwrap();
    map.set((4, 4), Terrain::WALL).unwrap();
    assert!(!field.is_current(&map));
    map.set((4, 4), Terrain::OPEN).unwrap();
    assert!(field.is_current(&map));

    field.start(&map, CLASS, [(0, 0)]).unwrap();
    assert_eq!(field.step(&map, &mut Budget::work(30)), Ok(Status::Pending));
    assert_eq!(field.step(&Map::new(2, 2).unwrap(), &mut Budget::unlimited()), Ok(Status::MapChanged));
    assert_eq!(field.step(&map, &mut Budget::unlimited()), Err(Error::NotStarted));
    assert!(!field.is_current(&map) && field.cost_from((0, 0)).is_none());
}

#[test]
fn bad_goals_and_overflow_are_errors() {
    let mut map: Map = ".#..".parse().unwrap();
    assert_eq!(map.field(CLASS, [(0, 0); 0]).unwrap_err(), Error::NoGoal);
    assert!(matches!(map.field(CLASS, [(4, 0)]), Err(Error::Outside { .. })));
    assert!(matches!(map.field(CLASS, std::iter::repeat((0, 0))), Err(Error::TooMany { .. })));
    assert_eq!(Field::new().cost_from((0, 0)), None);

    map.add_links([Link::new((2, 0), (0, 0), u32::MAX)]).unwrap();
    assert_eq!(map.field(CLASS, [(0, 0)]).unwrap_err(), Error::Overflow);
    map.add_links([Link::new((3, 0), (0, 0), u32::MAX)]).unwrap();
    assert_eq!(map.field(CLASS, [(0, 0)]).unwrap().cost_from((3, 0)), Some(u32::MAX.into()));
}
