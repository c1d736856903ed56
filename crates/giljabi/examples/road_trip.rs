//! Finds a route between two clicks on a road map, before and after a road is closed.

use giljabi::{Algorithm, GraphFinder, Road, Roads};

/// Each junction's name and position in kilometres. A junction's number is its index in this list.
const TOWNS: [(&str, [f32; 2]); 7] = [
    ("Harbour", [0.0, 0.0]),
    ("Mill", [18.0, 12.0]),
    ("Orchard", [15.0, -14.0]),
    ("Bridge", [36.0, 4.0]),
    ("Quarry", [40.0, -22.0]),
    ("Abbey", [55.0, 18.0]),
    ("Summit", [66.0, -4.0]),
];
/// The towns at the two ends of each two-way road, and its driving time in minutes.
const TWO_WAY: [(u32, u32, u32); 8] =
    [(0, 1, 20), (0, 2, 25), (1, 3, 18), (2, 3, 30), (2, 4, 35), (3, 5, 22), (4, 6, 45), (5, 6, 28)];
const BRIDGE: u32 = 3;

fn main() -> giljabi::Result<()> {
    let mut finder = GraphFinder::new();
    for (news, closed) in [("All roads are open.", None), ("The bridge is down.", Some(BRIDGE))] {
        let open = TWO_WAY.into_iter().filter(|&(a, b, _)| closed != Some(a) && closed != Some(b));
        let two_way = open.flat_map(|(a, b, minutes)| Road::new(a, b, minutes).both_ways());
        let downhill_only = Road::new(6, 2, 40);
        // With positions, the search is A* and a click can be snapped to a junction.
        let roads = Roads::new(TOWNS.len() as u32, two_way.chain([downhill_only]))?
            .positions(TOWNS.map(|(_, position)| position))?;
        let [home, away] = [[2.0, 1.0], [70.0, 0.0]].map(|click| roads.nearest_junction(click).unwrap());

        println!("{news}");
        for (from, to) in [(home, away), (away, home)] {
            let route = finder.find(&roads, from, to, Algorithm::Auto)?.into_path().expect("a way round");
            let names: Vec<_> = route.nodes().iter().map(|&town| TOWNS[town as usize].0).collect();
            println!("  {:>3} min  {}", route.cost(), names.join(" -> "));
        }
    }
    Ok(())
}
