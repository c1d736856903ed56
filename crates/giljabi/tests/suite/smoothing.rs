//! Smoothed paths, checked against polygons laid out in the plane.

use std::cell::Cell;

use giljabi::{
    Algorithm, Class, Error, Layout, Link, Map, Moves, Path, Query, Rect, SmoothPath, Terrain, Wrap,
};
use rand::seq::IndexedRandom;

use crate::oracle::{Model, TOLERANCE, Xy};
use crate::scenes::{build, for_scenes, text_map};

type Point = (f64, f64);

/// Where a centre offset leads, in cell lengths.
fn plane(model: &Model, (along, line): Xy) -> Point {
    let (across, down) = match model.layout {
        Layout::Hex(_) => (0.5, 0.75f64.sqrt()),
        Layout::Staggered(_) => (0.5f64.sqrt(), 0.5f64.sqrt()),
        _ => (1.0, 1.0),
    };
    (f64::from(along) * across, f64::from(line) * down)
}

fn distance(a: Point, b: Point) -> f64 {
    (a.0 - b.0).hypot(a.1 - b.1)
}

fn between(a: Point, b: Point, share: f64) -> Point {
    (a.0 + (b.0 - a.0) * share, a.1 + (b.1 - a.1) * share)
}

/// The least of a convex function on 0 to 1.
fn least(function: impl Fn(f64) -> f64) -> f64 {
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..70 {
        let (a, b) = (low + (high - low) / 3.0, high - (high - low) / 3.0);
        if function(a) < function(b) { high = b } else { low = a }
    }
    function(low)
}

/// How far `point` is from the cell whose centre is at `centre`.
fn gap(model: &Model, centre: Point, point: Point) -> f64 {
    let sides: Vec<Point> = model.sides().into_iter().map(|by| plane(model, by)).collect();
    let (x, y) = (point.0 - centre.0, point.1 - centre.1);
    let half_side = if model.is_hex() { 12f64.sqrt().recip() } else { 0.5 };
    let facing = sides.iter().map(|n| (x * n.0 + y * n.1, x * n.1 - y * n.0));
    let (out, sideways) = facing.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
    if out <= 0.5 { 0.0 } else { (out - 0.5).hypot((sideways.abs() - half_side).max(0.0)) }
}

/// Every cell round two cells, on the map or off it, with its centre.
fn surroundings(model: &Model, a: Xy, b: Xy, reach: i32) -> Vec<(Xy, Point)> {
    let span = |a: i32, b: i32| a.min(b) - reach..=a.max(b) + reach;
    let cells = span(a.1, b.1).flat_map(|y| span(a.0, b.0).map(move |x| (x, y)));
    cells.map(|cell| (cell, plane(model, model.centre(cell)))).collect()
}

/// Whether a unit on the line between two cells keeps `radius` from walls, and its cell from where it cannot stand.
fn is_clear(model: &Model, a: Xy, b: Xy, radius: f64) -> bool {
    let [from, to] = [a, b].map(|cell| plane(model, model.centre(cell)));
    let sides = model.sides();
    let far_corner = plane(model, (sides[0].0 + sides[1].0, sides[0].1 + sides[1].1));
    let middle = between((0.0, 0.0), far_corner, f64::from(model.size - 1) / 2.0);
    let touches = |centre: Point, radius: f64| {
        let offside = ((centre.0 - from.0) * (to.1 - from.1) - (centre.1 - from.1) * (to.0 - from.0)).abs();
        offside < (radius + 1.0) * distance(from, to)
            && least(|share| gap(model, centre, between(from, to, share))) <= radius + 1e-8
    };
    surroundings(model, a, b, 2 * (model.size + radius as i32) + 2).into_iter().all(|(cell, centre)| {
        let cell = model.on_map(cell);
        let is_wall = cell.is_none_or(|cell| model.tiles[model.slot(cell)] == 0);
        !(is_wall && touches((centre.0 - middle.0, centre.1 - middle.1), radius)
            || touches(centre, 0.0) && cell.is_none_or(|cell| !model.is_open(cell)))
    })
}

/// Length times terrain. Each point pays for the nearest centre, and one between two cells pays half for each.
fn line_cost(model: &Model, a: Xy, b: Xy) -> f64 {
    let [from, to] = [a, b].map(|cell| plane(model, model.centre(cell)));
    let sides: Vec<Point> = model.sides().into_iter().map(|by| plane(model, by)).collect();
    let cost_in = |(cell, centre): (Xy, Point)| {
        let (mut enters, mut leaves, mut weight) = (0f64, 1f64, 1.0);
        for side in &sides {
            let [start, end] =
                [from, to].map(|at| (at.0 - centre.0) * side.0 + (at.1 - centre.1) * side.1 - 0.5);
            if start.abs().max(end.abs()) < 1e-9 {
                weight = 0.5;
            } else if start > 0.0 && end > 0.0 {
                return 0.0;
            } else if start > 0.0 {
                enters = enters.max(start / (start - end));
            } else if end > 0.0 {
                leaves = leaves.min(start / (start - end));
            }
        }
        let price = || model.price(model.on_map(cell).unwrap()).unwrap();
        if leaves - enters > 1e-9 { (leaves - enters) * weight * price() } else { 0.0 }
    };
    surroundings(model, a, b, 2).into_iter().map(cost_in).sum::<f64>() * distance(from, to)
}

/// The ends of each hop.
fn hops(waypoints: &[giljabi::Cell], hops_to: impl Fn(usize) -> bool) -> Vec<&[giljabi::Cell]> {
    (1..).zip(waypoints.windows(2)).filter(|&(index, _)| hops_to(index)).map(|(_, ends)| ends).collect()
}

/// Checks every segment, and returns the ends of those that were added.
fn check(model: &Model, path: &Path, smooth: &SmoothPath, radius: f64) -> Vec<(Xy, Xy)> {
    assert_eq!(
        hops(smooth.waypoints(), |at| smooth.hops_to(at)),
        hops(path.waypoints(), |at| path.hops_to(at))
    );
    assert_eq!((smooth.waypoints()[0], smooth.waypoints().last()), (path.start(), Some(&path.end())));
    let cells: Vec<Xy> = path.cells().map(Xy::from).collect();
    let (mut added, mut total) = (Vec::new(), 0.0);
    for (index, ends) in (1..).zip(smooth.waypoints().windows(2)) {
        let [first, last] = [0, 1].map(|end| cells.iter().position(|&cell| ends[end] == cell).unwrap());
        let (a, b, steps) = (cells[first], cells[last], cells[first..=last].windows(2));
        let step = |pair: &[Xy]| model.moves(pair[0]).into_iter().find(|step| step.0 == pair[1]).unwrap();
        let paid: f64 = steps.clone().map(|pair| step(pair).1).sum();
        if smooth.hops_to(index) || steps.clone().all(|pair| step(pair).2 == step(&cells[first..]).2) {
            total += paid;
            continue;
        }
        assert!(is_clear(model, a, b, radius), "{a:?} to {b:?} at {radius}");
        let (cost, crossed) = (line_cost(model, a, b), steps.map(|pair| line_cost(model, pair[0], pair[1])));
        assert!(cost <= paid.min(crossed.sum()) + TOLERANCE, "{a:?} to {b:?}");
        total += cost;
        added.push((a, b));
    }
    assert!((smooth.cost().to_f64() - total).abs() < 1e-5 && smooth.cost() <= path.cost());
    added
}

#[test]
fn no_added_line_touches_a_wall_or_raises_the_cost() {
    let (lines, spoiled) = (Cell::new(0), Cell::new(0));
    for_scenes(0..900, |scene| {
        let algorithm =
            *[Algorithm::Auto, Algorithm::Greedy, Algorithm::BreadthFirst].choose(&mut scene.rng).unwrap();
        let query = Query::new(scene.likely_open_cell(), scene.likely_open_cell()).algorithm(algorithm);
        let Some(path) = scene.map.find(&query).unwrap().into_path() else { return };
        let radius = *[0.0, 0.0, 0.1, 0.3, 0.5, 0.75, 1.6].choose(&mut scene.rng).unwrap();
        let smooth = path.smooth(&scene.map, radius).unwrap();
        let added = check(&scene.model, &path, &smooth, radius.into());
        lines.set(lines.get() + added.len());

        scene.edit();
        let are_clear = added.iter().all(|&(a, b)| is_clear(&scene.model, a, b, radius.into()));
        if !are_clear || path.is_valid(&scene.map) {
            assert_eq!(smooth.is_valid(&scene.map), are_clear);
            spoiled.set(spoiled.get() + usize::from(!are_clear));
        }
    });
    assert!(lines.get() > 300 && spoiled.get() > 10, "{lines:?} {spoiled:?}");
}

#[test]
fn open_ground_is_crossed_in_one_line() {
    let bent = Cell::new(0);
    for_scenes(0..600, |scene| {
        let (from, to, mut bare) = (scene.any_cell(), scene.any_cell(), scene.model.clone());
        bare.tiles.fill(2);
        bare.links.clear();
        let map = build(&bare);
        // A shifted layout's edge is jagged, and can block a line between two cells near it.
        let is_inland = |cell: Xy| {
            surroundings(&bare, cell, cell, 2 * bare.size).iter().all(|near| map.bounds().contains(near.0))
        };
        if let Ok(path) = map.path(from, to)
            && bare.wrap == Wrap::None
            && path.cells().all(|cell| is_inland(cell.into()))
        {
            assert!(path.smooth(&map, 0.4).unwrap().waypoints().len() <= 2);
            bent.set(bent.get() + u32::from(path.waypoints().len() > 2));
        }
    });
    assert!(bent.get() > 10, "{bent:?}");
}

#[test]
fn smooth_clips_wall_sees_a_grazed_wall() {
    let map = text_map(&[".....", "..#..", "....."], Moves::Eight);
    let smooth = map.path((0, 0), (4, 1)).unwrap().smooth(&map, 0.0).unwrap();
    assert_eq!(smooth.waypoints(), [(0, 0), (2, 0), (4, 1)]);
    assert_eq!(smooth.cost().to_string(), "4.236068");
}

#[test]
fn smooth_ignores_mud_takes_no_short_cut_through_it() {
    let map = text_map(&[".....", ".999.", ".999."], Moves::Four);
    let path = map.path((0, 2), (4, 2)).unwrap();
    let smooth = path.smooth(&map, 0.0).unwrap();
    assert_eq!(path.cost().to_f64(), 8.0);
    assert!(smooth.cost() <= path.cost() && smooth.cost().to_f64() > 6.8, "{smooth:?}");
}

#[test]
fn touching_a_corner_counts() {
    let map = text_map(&[".#..", "...."], Moves::Four);
    assert_eq!(map.path((0, 0), (1, 1)).unwrap().smooth(&map, 0.0).unwrap().waypoints().len(), 3);
}

#[test]
fn a_unit_leaves_a_building_as_its_path_did() {
    let mut map = Map::new(12, 9).unwrap();
    let wide = map.add_class(Class::new().size(2)).unwrap();
    map.fill(Rect::new((0, 0), (5, 9)), Terrain::WALL).unwrap();
    let query = Query::new((2, 1), (10, 4)).class(wide).leave_blocked_start();
    let smooth = map.find(&query).unwrap().path().unwrap().smooth(&map, 0.9).unwrap();
    assert_eq!(smooth.waypoints(), [(2, 1), (5, 1), (10, 4)]);
    map.set((11, 8), Terrain::WALL).unwrap();
    assert!(smooth.is_valid(&map));
}

#[test]
fn a_bad_radius_or_a_spoiled_path_is_an_error() {
    let mut map: Map = "...#.".parse().unwrap();
    map.add_links([Link::new((2, 0), (4, 0), 1)]).unwrap();
    let path = map.path((0, 0), (4, 0)).unwrap();
    for radius in [-0.1, 17.0, f32::NAN] {
        assert!(matches!(path.smooth(&map, radius), Err(Error::OutOfRange { .. })));
    }
    let smooth = path.smooth(&map, SmoothPath::MAX_RADIUS).unwrap();
    let (mut walled, mut unlinked) = (map.clone(), map);
    walled.set((1, 0), Terrain::WALL).unwrap();
    unlinked.remove_link((2, 0), (4, 0));
    for map in [walled, unlinked, Map::new(2, 2).unwrap()] {
        assert_eq!(path.smooth(&map, 0.0), Err(Error::InvalidPath));
        assert!(!smooth.is_valid(&map));
    }
}
