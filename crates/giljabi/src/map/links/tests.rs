//! The index of links against a plain list, through random edits.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::Hop;
use crate::geom::{Dir, Metric, Pos, Window};
use crate::{Class, Cost, Layout, Link, Map, Moves, Rect, Stagger, Terrain, Tiles, Wrap};

fn any_pos(map: &Map, rng: &mut Pcg32) -> Pos {
    Pos { x: rng.random_range(0..map.frame.columns), y: rng.random_range(0..map.frame.rows) }
}

/// Calls `check` from time to time, with the links that the map should have.
fn through_edits(check: impl Fn(&Map, &[Hop], &mut Pcg32)) {
    for seed in 0..60 {
        let rng = &mut Pcg32::seed_from_u64(seed);
        let (width, height) = *[(2, 2), (16, 18), (70, 90), (1200, 6), (4, 1100)].choose(rng).unwrap();
        let layouts =
            [Layout::Square, Layout::Staggered(Stagger::OddRows), Layout::Hex(Stagger::EvenColumns)];
        let wrap = if rng.random() { Wrap::None } else { *Wrap::ALL.choose(rng).unwrap() };
        let builder = Map::builder(Tiles::filled(width, height, Terrain::OPEN).unwrap()).wrap(wrap);
        let class = Class::new().moves(*Moves::ALL.choose(rng).unwrap());
        let mut map = builder.layout(*layouts.choose(rng).unwrap()).class(class).build().unwrap();
        let (frame, mut links) = (map.frame, BTreeMap::new());
        let period = *[1, 6, 20].choose(rng).unwrap();
        for round in 0..200 {
            let from = any_pos(&map, rng);
            if rng.random_bool(if round < 100 { 0.8 } else { 0.1 }) {
                let [x, y] = [0; 2].map(|_| period * rng.random_range(-4..5) * rng.random_range(0..3));
                let to = frame.settle(Pos { x: from.x + x, y: from.y + y }).unwrap_or(from);
                let cost = if rng.random_bool(0.02) { rng.random() } else { rng.random_range(0..99) << 32 };
                map.add_links([Link::new(frame.cell(from), frame.cell(to), Cost(cost))]).unwrap();
                links.insert((from, to), cost);
            } else if let Some(&(from, to)) = links.keys().choose(rng) {
                map.remove_link(frame.cell(from), frame.cell(to)).unwrap();
                links.remove(&(from, to));
            }
            let beside = frame.step(from, Dir::new(rng.random_range(0..8))).unwrap_or(from);
            map.set(frame.cell(beside), Terrain::new(rng.random_range(0..2))).unwrap();
            if round % 50 == 40 {
                map.fill(Rect::new((0, 0), (width, height / 2)), Terrain::new(rng.random_range(0..2)))
                    .unwrap();
            }
            if round % 10 == 0 {
                let hops: Vec<_> = links
                    .iter()
                    .map(|(&(near, far), &cost)| Hop { classes: crate::map::ClassSet::ALL, near, far, cost })
                    .collect();
                check(&map, &hops, rng);
            }
        }
    }
}

#[test]
fn look_ups_equal_a_scan_of_all_links() {
    through_edits(|map, hops, rng| {
        assert!(map.links.iter().eq(hops) && map.links.len() == hops.len());
        for inward in [false, true] {
            let mut hops: Vec<_> =
                hops.iter().map(|&hop| if inward { hop.reversed() } else { hop }).collect();
            hops.sort_by_key(|&hop| (hop.near.y / 16, hop.near.x / 16, hop));
            for _ in 0..10 {
                let pos = hops.choose(rng).filter(|_| rng.random()).map_or(any_pos(map, rng), |hop| hop.near);
                assert!(map.links.at(pos, inward).iter().eq(hops.iter().filter(|hop| hop.near == pos)));
                let [a, b, c, d] = [0; 4].map(|_| *[0, 1, 7, 40, 5000].choose(rng).unwrap());
                let (min, end) = (Pos { x: pos.x - a, y: pos.y - b }, Pos { x: pos.x + c, y: pos.y + d });
                let expected = hops.iter().filter(|hop| Window { min, end }.contains(hop.near));
                assert!(map.links.within(Window { min, end }, inward).eq(expected));
            }
        }
    });
}

#[test]
fn clearance_is_a_tight_lower_bound() {
    through_edits(|map, hops, rng| {
        let frame = &map.frame;
        for _ in 0..40 {
            let (pos, inward) = (any_pos(map, rng), rng.random());
            let cap = *[0, 1, 5, 16, 100, u32::MAX].choose(rng).unwrap();
            let along =
                |gap: u32, wraps: bool, size: i32| if wraps { gap.min(size as u32 - gap) } else { gap };
            let distances = hops.iter().map(|hop| if inward { hop.far } else { hop.near }).map(|end| {
                let across = along(end.x.abs_diff(pos.x), frame.wraps_columns, frame.columns);
                across.max(along(end.y.abs_diff(pos.y), frame.wraps_rows, frame.rows))
            });
            let (exact, bound) =
                (distances.fold(cap, u32::min), map.links.clearance(frame, pos, inward, cap));
            let least = if exact <= 16 { exact } else { (exact - 15).clamp(16, 448) };
            assert!((least..=exact).contains(&bound), "{bound} for {exact}");
        }
    });
}

#[test]
fn the_summary_follows_edits() {
    through_edits(|map, hops, _| {
        let gap = |hop: &Hop| map.frame.gap(hop.near, map.frame.extent(hop.far));
        let (long, short): (Vec<_>, Vec<_>) =
            hops.iter().partition(|hop| gap(hop).iter().any(|&gap| gap > 16));
        let periods = [0, 1].map(|axis| {
            let gaps = || long.iter().map(|hop| gap(hop)[axis] as u32);
            let mut divisors = 1..=gaps().max().unwrap_or(0);
            divisors.rfind(|divisor| gaps().all(|gap| gap % divisor == 0)).unwrap_or(0)
        });
        assert_eq!(map.links.periods(), periods);
        let length = |hop| u128::from(Metric::new(map.frame.shape, false).length(gap(hop)));
        let rates = short.iter().filter_map(|hop| (u128::from(hop.cost) << 32).checked_div(length(hop)));
        assert_eq!(u128::from(map.links.least_rate()), rates.fold(u64::MAX.into(), u128::min));
        assert_eq!(map.links.are_whole(), hops.iter().all(|hop| hop.cost as u32 == 0));
    });
}

#[test]
fn scans_stop_at_every_entry_and_at_no_former_one() {
    through_edits(|map, hops, rng| {
        let Some(boards) = &map.layers[0].boards else { return };
        let plain = Map::assemble(map.frame, map.terrain.clone(), map.classes().cloned());
        let mut expected = plain.layers[0].boards.clone().unwrap();
        hops.iter().for_each(|hop| expected.add_stop(map.frame.point(hop.near)));
        let dir = Dir::new(2 * rng.random_range(0..4));
        let (board, expected) = (boards.along(dir), expected.along(dir));
        for pos in map.frame.whole().positions() {
            let bit = board.bit(map.frame.point(pos)) - 1;
            let scan = board.lane().scan(bit, false, &mut 0);
            assert_eq!(scan, expected.lane().scan(bit, false, &mut 0));
            assert!(scan.0 == 1 || map.links_from(pos).is_empty());
        }
    });
}
