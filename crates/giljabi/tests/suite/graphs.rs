//! Users' own graphs, and road networks.

use giljabi::{Algorithm, Budget, Cost, Error, Graph, GraphFinder, Outcome, Road, Roads};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::algorithms::EXACT;
use crate::oracle::least_costs;

/// The same roads with names for nodes, so that the finder must hash them.
struct Named(Vec<(u32, u32, u32)>);

impl Graph for Named {
    type Node = String;

    fn edges(&self, from: &String, mut edge: impl FnMut(String, Cost)) {
        self.0
            .iter()
            .filter(|road| road.0.to_string() == *from)
            .for_each(|road| edge(road.1.to_string(), road.2.into()));
    }
}

#[test]
fn every_graph_search_keeps_its_guarantee() {
    for seed in 0..300 {
        let mut rng = Pcg32::seed_from_u64(seed);
        let (count, dearest) = (rng.random_range(1..60), [2, 100, 1_000_000][seed as usize % 3]);
        let mut road = || {
            (
                rng.random_range(0..count),
                rng.random_range(0..count),
                rng.random_range(0..dearest) + seed as u32 % 2,
            )
        };
        let list: Vec<(u32, u32, u32)> = (0..count * 5 / 2).map(|_| road()).collect();
        let positions: Vec<[f32; 2]> =
            (0..count).map(|_| [(); 2].map(|()| rng.random_range(-9..9) as f32)).collect();
        let roads = Roads::new(count, list.iter().map(|road| Road::new(road.0, road.1, road.2))).unwrap();
        let roads = if seed % 4 < 2 { roads.baked() } else { roads }.positions(positions.clone()).unwrap();
        let (from, to) = (rng.random_range(0..count), rng.random_range(0..count));
        let least = |price: fn(u32) -> f64| {
            let next = |node| {
                list.iter().filter(|road| road.0 == node).map(|road| (road.1, price(road.2))).collect()
            };
            least_costs(from, next).get(&to).copied()
        };
        let cheapest = least(f64::from);

        let mut finder = GraphFinder::new();
        for &algorithm in Algorithm::ALL {
            let outcome = finder.find(&roads, from, to, algorithm);
            if matches!(algorithm, Algorithm::Jump | Algorithm::Turns | Algorithm::Wall) {
                assert!(matches!(outcome, Err(Error::Unsupported { .. })));
                continue;
            }
            finder.start(&roads, from, to, algorithm).unwrap();
            let mut slices = std::iter::repeat_with(|| finder.step(&roads, &mut Budget::work(1)));
            assert_eq!(slices.find(|outcome| *outcome != Ok(Outcome::Pending)).unwrap(), outcome);
            let route = outcome.unwrap().into_path();
            assert_eq!(route.is_some(), cheapest.is_some());
            let Some(route) = route else { continue };
            let leg = |pair: &[u32]| {
                list.iter().filter(|road| [road.0, road.1] == pair).map(|road| road.2).min().unwrap()
            };
            assert_eq!(route.cost(), route.nodes().windows(2).map(leg).sum::<u32>().into());
            assert_eq!((route.nodes()[0], route.nodes().last()), (from, Some(&to)));
            assert!(
                !EXACT.contains(&algorithm) || Some(route.cost().to_f64()) == cheapest,
                "{algorithm}, seed {seed}"
            );
            assert!(
                algorithm != Algorithm::BreadthFirst
                    || Some(route.nodes().len() as f64 - 1.0) == least(|_| 1.0)
            );
        }

        let named =
            GraphFinder::new().find(&Named(list.clone()), from.to_string(), to.to_string(), Algorithm::Auto);
        assert_eq!(named.unwrap().path().map(|route| route.cost().to_f64()), cheapest);

        let point = [rng.random_range(-20..20) as f32 / 2.0, rng.random_range(-9..9) as f32];
        let distance = |junction: &u32| {
            (0..2).map(|axis| (positions[*junction as usize][axis] - point[axis]).powi(2)).sum::<f32>()
        };
        assert_eq!(
            roads.nearest_junction(point),
            (0..count).min_by(|a, b| distance(a).total_cmp(&distance(b)))
        );
    }
}

#[test]
fn positions_steer_the_search() {
    let roads =
        Roads::new(201, (0..200).flat_map(|junction| Road::new(junction, junction + 1, 7).both_ways()))
            .unwrap();
    let placed = roads.clone().positions((0..201).map(|x| [x as f32, 0.0])).unwrap();
    let expanded = [roads, placed].map(|roads| {
        let mut finder = GraphFinder::new();
        assert_eq!(
            finder.find(&roads, 100, 150, Algorithm::Auto).unwrap().path().unwrap().cost(),
            350.into()
        );
        finder.expanded()
    });
    assert!(expanded[0] >= 99 && expanded[1] == 50, "{expanded:?}");
}

#[test]
fn bad_roads_are_refused() {
    assert!(matches!(
        Roads::new(2, [Road::new(0, 2, 1)]).unwrap_err(),
        Error::UnknownJunction { junction: 2, count: 2, .. }
    ));
    assert!(matches!(Roads::new(u32::MAX, []), Err(Error::TooMany { .. })));
    let roads = Roads::new(3, [Road::new(0, 1, u32::MAX), Road::new(1, 2, 2)]).unwrap();
    assert!(matches!(roads.clone().positions([[0.0, 0.0]]), Err(Error::PositionCount { .. })));
    assert!(matches!(roads.clone().positions([[0.0, f32::NAN]; 3]), Err(Error::NotFinite { .. })));
    assert!(matches!(
        GraphFinder::new().find(&roads, 0, 3, Algorithm::Auto),
        Err(Error::UnknownJunction { .. })
    ));
    for algorithm in [Algorithm::Dijkstra, Algorithm::Bidirectional] {
        assert_eq!(GraphFinder::new().find(&roads, 0, 2, algorithm), Err(Error::Overflow));
    }
    let one_way =
        GraphFinder::new().find(&Named(Vec::new()), String::new(), String::new(), Algorithm::Bidirectional);
    assert_eq!(
        one_way.unwrap_err().to_string(),
        "bidirectional does not work with a graph that is not reversible"
    );
}
