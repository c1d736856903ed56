//! Reachability and paths equal the oracle's among many links, as links and walls come and go.

use giljabi::{Class, ClassId, Link, Map, Terrain, Tiles};
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::oracle::assert_close;
use crate::scenes::{for_scenes, for_seeds};

#[test]
fn many_links_equal_the_oracle_through_edits() {
    for_scenes(0..80, |scene| {
        (0..60).for_each(|_| scene.add_link());
        for _ in 0..6 {
            for _ in 0..6 {
                scene.edit();
                scene.add_link();
                if !scene.model.links.is_empty() {
                    let place = scene.rng.random_range(0..scene.model.links.len());
                    let (from, to, _) = scene.model.links.swap_remove(place);
                    scene.map.remove_link(from, to).unwrap();
                }
            }
            // A class that is added late must learn of the links too.
            let class = Class::new().moves(scene.model.moves).size(scene.model.size as u8);
            let late = scene.map.add_class(class).unwrap();
            let start = scene.likely_open_cell();
            if !scene.model.is_open(start) {
                continue;
            }
            let costs = scene.model.costs_from(start);
            for cell in scene.map.bounds().cells() {
                for class in [ClassId::DEFAULT, late] {
                    assert_eq!(scene.map.reachable(class, start, cell), Ok(costs.contains_key(&cell.into())));
                }
            }
            let goal = scene.likely_open_cell();
            if let Some(&cost) = costs.get(&goal) {
                assert_close(scene.validate(&scene.map.path(start, goal).unwrap(), start), cost);
            }
        }
    });
}

/// Each even cell of one row is a region, until the wall beside it opens.
#[test]
fn chains_rings_and_junctions_of_regions_split_and_join() {
    for_seeds(0..150, |rng| {
        let width = 2 * *[3, 8, 24].choose(rng).unwrap();
        let mut open: Vec<bool> = (0..width).map(|x| x % 2 == 0).collect();
        let terrain = open.iter().map(|&open| Terrain::new(open.into())).collect();
        let mut map = Map::from(Tiles::new(width as u32, 1, terrain).unwrap());
        let cell = |x: usize| (x as i32, 0);
        let (both_ways, in_order) = (rng.random::<f64>().powi(2), rng.random::<f64>().sqrt());
        let most_links = width * rng.random_range(1..5) / 2;
        let mut links: Vec<(usize, usize)> = Vec::new();
        for _ in 0..150 {
            if rng.random_bool(0.1) {
                let x = rng.random_range(0..width);
                open[x] = rng.random_bool(if x % 2 == 0 { 0.7 } else { 0.3 });
                map.set(cell(x), Terrain::new(open[x].into())).unwrap();
            } else if links.len() < most_links {
                let [from, other] = [0; 2].map(|_| rng.random_range(0..width) & !1);
                let to = if rng.random_bool(in_order) { (from + 2) % width } else { other };
                let new = &[(from, to), (to, from)][..1 + usize::from(rng.random_bool(both_ways))];
                map.add_links(new.iter().map(|&(from, to)| Link::new(cell(from), cell(to), 1))).unwrap();
                links.extend(new);
            } else {
                let (from, to) = *links.choose(rng).unwrap();
                links.retain(|&link| link != (from, to));
                map.remove_link(cell(from), cell(to)).unwrap();
            }

            let steps = (1..width).flat_map(|x| [(x - 1, x), (x, x - 1)]);
            let mut reaches: Vec<u64> = (0..width).map(|x| u64::from(open[x]) << x).collect();
            for (from, to) in steps.chain(links.iter().copied()).filter(|&(from, to)| open[from] && open[to])
            {
                let beyond = reaches[to];
                reaches.iter_mut().filter(|row| **row >> from & 1 != 0).for_each(|row| *row |= beyond);
            }
            for (from, &expected) in reaches.iter().enumerate() {
                let reaches = |to| map.reachable(ClassId::DEFAULT, cell(from), cell(to)).unwrap();
                assert_eq!((0..width).map(|to| u64::from(reaches(to)) << to).sum::<u64>(), expected);
            }
        }
    });
}
