//! A saved crowd or a saved traffic: loaded onto a map, stepped, given orders, and saved again.
#![cfg_attr(fuzzing, no_main)]

use giljabi::crowd::{self, Crowd, Order};
use giljabi::traffic::{self, Traffic};
use giljabi::{Budget, Map, Terrain};
use giljabi_fuzz::{mend, spread, unit_maps};

giljabi_fuzz::target!(run);

const WORK: [u64; 3] = [50, 300, 20_000];

fn run(bytes: &[u8]) {
    let mut bytes = bytes.to_vec();
    mend(&mut bytes);
    for map in unit_maps() {
        if let Ok(crowd) = Crowd::from_bytes(map, &bytes) {
            run_crowd(crowd, map.clone());
        }
        if let Ok(traffic) = Traffic::from_bytes(map, &bytes) {
            run_traffic(traffic, map.clone());
        }
    }
}

fn run_crowd(mut crowd: Crowd, mut map: Map) {
    for cell in spread(&map, 3) {
        for work in WORK {
            drop(crowd.step(&mut map, &mut Budget::work(work)));
        }
        let first = crowd.units().next().map(|unit| unit.id());
        drop(first.map(|unit| crowd.order(unit, &Order::reach(cell))));
        drop(crowd.add_group(&map, &crowd::Agent::new(), cell, 2));
        map.set(cell, Terrain::WALL).unwrap();
    }
    Crowd::from_bytes(&map, &crowd.to_bytes()).expect("what was saved loads");
}

fn run_traffic(mut traffic: Traffic, mut map: Map) {
    for cell in spread(&map, 3) {
        for work in WORK {
            drop(traffic.step(&map, &mut Budget::work(work)));
        }
        let (first, last) =
            (traffic.units().next().map(|unit| unit.id()), traffic.units().last().map(|unit| unit.id()));
        drop(first.map(|unit| traffic.order(unit, cell)));
        drop(last.map(|unit| traffic.remove(unit)));
        drop(traffic.add(&map, &traffic::Agent::new(), cell));
        map.set(cell, Terrain::WALL).unwrap();
    }
    Traffic::from_bytes(&map, &traffic.to_bytes()).expect("what was saved loads");
}
