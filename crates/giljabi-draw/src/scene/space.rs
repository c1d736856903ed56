//! Where cells and large units lie among a map's points, which are those of [`Spot`].

use giljabi::{Cell, ClassId, Layout, Map, Place, Spot, Stagger, Wrap};

pub(crate) type Point = [f64; 2];

/// The centre of a cell, or about where it would be if it is outside the map.
pub(crate) fn centre(map: &Map, cell: Cell) -> Point {
    Spot::centre(map, cell).map_or([cell.x, cell.y].map(|part| f64::from(part) + 0.5), Spot::to_f64)
}

pub(crate) fn unit_size(map: &Map, class: ClassId) -> u8 {
    map.class(class).map_or(1, |class| class.unit_size())
}

/// From the centre of the cell that names a unit of this size to the middle of the cells that it covers.
pub(crate) fn to_middle(map: &Map, size: u8) -> Point {
    let half = f64::from(size - 1) / 2.0;
    along_unit(map, half, half)
}

/// The middle of a unit of the default class that stands on a cell.
pub(crate) fn middle(map: &Map, cell: Cell) -> Point {
    let ([x, y], [dx, dy]) = (centre(map, cell), to_middle(map, unit_size(map, ClassId::DEFAULT)));
    [x + dx, y + dy]
}

/// The cells from which a unit of this size would cover a cell.
pub(crate) fn covering(map: &Map, Place { floor, cell }: Place, size: u8) -> impl Iterator<Item = Place> {
    let [x, y] = centre(map, cell);
    let steps = (0..size).flat_map(move |u| (0..size).map(move |v| along_unit(map, u.into(), v.into())));
    steps.map(move |[dx, dy]| {
        // A shifted cell's centre is on a whole number, which belongs to the cell before it.
        let [x, y] = [x - dx, y - dy].map(|part| (part - 0.25).floor() as i64);
        let settle = |part: i64, first: i32, length: u32, wrap: Wrap| {
            let wraps = map.wrap() == wrap || map.wrap() == Wrap::Both;
            let first = i64::from(first);
            (if wraps { first + (part - first).rem_euclid(length.into()) } else { part }) as i32
        };
        let origin = map.origin();
        Place::new(
            [settle(x, origin.x, map.width(), Wrap::X), settle(y, origin.y, map.height(), Wrap::Y)],
            floor,
        )
    })
}

/// So many cells along each of a unit's sides.
fn along_unit(map: &Map, u: f64, v: f64) -> Point {
    match map.layout() {
        Layout::Staggered(Stagger::OddRows | Stagger::EvenRows) => [(u - v) / 2.0, u + v],
        Layout::Staggered(_) => [u + v, (u - v) / 2.0],
        _ => [u, v],
    }
}
