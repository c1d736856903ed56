//! Random shapes on every layout, against plain geometry on the screen.

use giljabi::{Cell, Map, Projection, Terrain};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::tmx::{map_with, objects, walls};

type Point = [f64; 2];

const SIDE: u32 = 9;
const TILE: Point = [32.0, 20.0];

fn layouts() -> Vec<String> {
    let mut layouts = vec![r#""orthogonal""#.to_owned(), r#""isometric""#.to_owned()];
    for (sort, axis, index) in (0..8).map(|bits| {
        (["staggered", "hexagonal"][bits / 4], ["x", "y"][bits / 2 % 2], ["odd", "even"][bits % 2])
    }) {
        layouts.push(format!(r#""{sort}" staggeraxis="{axis}" staggerindex="{index}" hexsidelength="12""#));
    }
    layouts
}

fn crosses([a, b]: [Point; 2], [c, d]: [Point; 2]) -> bool {
    let is_left =
        |p: Point, q: Point, r: Point| (q[0] - p[0]) * (r[1] - p[1]) > (q[1] - p[1]) * (r[0] - p[0]);
    is_left(a, b, c) != is_left(a, b, d) && is_left(c, d, a) != is_left(c, d, b)
}

fn sides(corners: &[Point], is_closed: bool) -> Vec<[Point; 2]> {
    let count = corners.len() - usize::from(!is_closed);
    (0..count).map(|index| [corners[index], corners[(index + 1) % corners.len()]]).collect()
}

fn holds(sides: &[[Point; 2]], point: Point) -> bool {
    sides.iter().filter(|&&side| crosses(side, [point, [-9001.0, -7013.0]])).count() % 2 == 1
}

/// Where Tiled draws a point of an object.
fn on_screen(layout: &str, [x, y]: Point) -> Point {
    if !layout.contains("isometric") {
        return [x, y];
    }
    [(x - y) / TILE[1] * TILE[0] / 2.0 + f64::from(SIDE) * TILE[0] / 2.0, (x + y) / 2.0]
}

fn check(map: &Map, screen: &Projection, shape: &[[Point; 2]], is_filled: bool, text: &str) {
    let centre = |cell: Cell| screen.centre(cell).map(f64::from);
    let corners = |cell: Cell| screen.outline(cell).map(|corner| corner.map(f64::from)).collect::<Vec<_>>();
    let is_wall = |cell: Cell| map.terrain(cell) == Some(Terrain::WALL);
    for cell in map.bounds().cells() {
        let inward = |corner: &Point| {
            [0, 1].map(|axis| centre(cell)[axis] + 0.75 * (corner[axis] - centre(cell)[axis]))
        };
        let core = sides(&corners(cell).iter().map(inward).collect::<Vec<_>>(), true);
        let enters = |side: &[Point; 2]| holds(&core, side[0]) || core.iter().any(|&own| crosses(own, *side));
        assert_eq!(
            is_wall(cell),
            shape.iter().any(enters) || is_filled && holds(shape, centre(cell)),
            "{cell} in {text}"
        );
        let shares_a_side =
            |other: &Cell| corners(*other).iter().filter(|own| corners(cell).contains(own)).count() == 2;
        for other in
            map.bounds().cells().filter(|&other| !is_wall(cell) && !is_wall(other)).filter(shares_a_side)
        {
            let is_closed =
                map.edges().any(|edge| edge.is_closed() && edge.places() == [cell.into(), other.into()]);
            let is_cut = shape.iter().any(|&side| crosses(side, [centre(cell), centre(other)]));
            assert_eq!(is_closed, is_cut, "{cell} to {other} in {text}");
        }
    }
}

#[test]
fn a_shape_covers_the_cores_that_it_enters_and_closes_the_other_steps_that_it_cuts() {
    let (mut random, mut edges) = (Pcg64::seed_from_u64(17), 0);
    for (round, layout) in layouts().iter().cycle().take(120).enumerate() {
        let mut point = |from: f64, to: f64| [0; 2].map(|_| random.random_range(from..to));
        let ([x, y], [width, height], degrees) =
            (point(0.0, 150.0), point(40.0, 120.0), point(0.0, 360.0)[0]);
        let drawn: Vec<_> = (0..5).map(|_| point(-120.0, 120.0)).collect();
        let list = drawn.iter().map(|[x, y]| format!("{x},{y}")).collect::<Vec<_>>().join(" ");
        let (body, corners, is_filled) = match round / 10 % 3 {
            0 => (format!(r#"<polygon points="{list}"/>"#), drawn, true),
            1 => (format!(r#"<polyline points="{list}"/>"#), drawn, false),
            _ => (String::new(), vec![[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]], true),
        };
        let object = format!(
            r#"<object x="{x}" y="{y}" width="{width}" height="{height}" rotation="{degrees}">{body}</object>"#
        );
        let attributes = format!(
            r#"orientation={layout} width="{SIDE}" height="{SIDE}" tilewidth="{}" tileheight="{}""#,
            TILE[0], TILE[1]
        );
        let text = map_with(&attributes, &objects("Walls", &object));
        let (pivot, (sin, cos)) = (on_screen(layout, [x, y]), degrees.to_radians().sin_cos());
        let turned = corners.iter().map(|corner| {
            let point = on_screen(layout, [x + corner[0], y + corner[1]]);
            let (dx, dy) = (point[0] - pivot[0], point[1] - pivot[1]);
            [pivot[0] + dx * cos - dy * sin, pivot[1] + dx * sin + dy * cos]
        });
        let file = walls("Walls", &text).unwrap();
        let (screen, map) = (file.projection().unwrap(), file.into_map().unwrap());
        check(&map, &screen, &sides(&turned.collect::<Vec<_>>(), is_filled), is_filled, &text);
        edges += map.edges().count();
    }
    assert!(edges > 50, "only {edges} edges were tried");
}
