//! Pictures of a map and of what is on it.

use giljabi::{Cost, Place};
use giljabi_draw::{Format, Piece, Scene, Side};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arguments::{Int, List, argument};
use crate::crowd::Crowd;
use crate::error::{Result, wrong_type};
use crate::field::Field;
use crate::map::Map;
use crate::path::Path;
use crate::polyline::Polyline;
use crate::range::Range;
use crate::results::Record;
use crate::traffic::Traffic;

/// The width of the picture that a notebook shows by itself.
const PREVIEW_PIXELS: Int<u32> = Int(640);

/// `giljabi.Picture`, which holds a PNG file.
pub(crate) type Picture = Record<(Vec<u8>,)>;

/// A copy of something to draw, so that only the map is locked during the drawing.
enum Item {
    Path(giljabi::Path),
    Line(giljabi::Polyline),
    Range(Vec<(Place, Cost)>),
    Field(Box<giljabi::Field>),
    /// The side, the centre and the radius of each unit on floor 0.
    Crowd(Vec<(u8, [f32; 2], f32)>),
    Traffic(Vec<(u8, Place)>),
}

argument!(Item, |value| {
    let py = value.py();
    Ok(if let Ok(path) = value.cast::<Path>() {
        Self::Path(path.get().path.clone())
    } else if let Ok(line) = value.cast::<Polyline>() {
        Self::Line(line.get().line.clone())
    } else if let Ok(range) = value.cast::<Range>() {
        Self::Range(range.get().state.read(py).0.places().collect())
    } else if let Ok(field) = value.cast::<Field>() {
        Self::Field(Box::new(field.get().state.read(py).0.clone()))
    } else if let Ok(crowd) = value.cast::<Crowd>() {
        let crowd = crowd.get().state.read(py);
        let units = crowd.units().filter(|unit| unit.is_on_map() && unit.floor() == 0);
        Self::Crowd(units.map(|unit| (unit.side(), unit.position(), unit.radius())).collect())
    } else if let Ok(traffic) = value.cast::<Traffic>() {
        let traffic = traffic.get().state.read(py);
        Self::Traffic(traffic.units().map(|unit| (unit.agent().side_number(), unit.place())).collect())
    } else {
        return Err(wrong_type("a Path, Polyline, Range, Field, Crowd or Traffic", value).into());
    })
});

impl Item {
    fn add_to<'a>(&'a self, scene: Scene<'a>) -> Scene<'a> {
        // A picture has two colours for units, so sides take them in turn.
        let colours = [(0, Piece::Unit(Side::Blue)), (1, Piece::Unit(Side::Orange))].into_iter();
        match self {
            Self::Path(path) => {
                scene.path(path).start(Place::new(path.start(), path.floor_at(0))).goal(path.end_place())
            }
            Self::Line(line) => scene.line(line),
            Self::Range(costs) => scene.place_costs(costs.iter().copied()),
            Self::Field(field) => scene.place_costs(field.places()).flow(field),
            Self::Crowd(units) => colours.fold(scene, |scene, (parity, piece)| {
                let units = units.iter().filter(|unit| unit.0 % 2 == parity);
                scene.pieces(piece, units.map(|&(_, centre, radius)| (centre, radius)))
            }),
            Self::Traffic(units) => colours.fold(scene, |scene, (parity, piece)| {
                scene.pieces_on(piece, units.iter().filter(|unit| unit.0 % 2 == parity).map(|unit| unit.1))
            }),
        }
    }
}

fn png(py: Python<'_>, map: &Map, items: &[Item], title: &str, width: Option<Int<u32>>) -> Vec<u8> {
    map.read_detached(py, |map| {
        let scene = items.iter().fold(Scene::new(map), |scene, item| item.add_to(scene));
        let picture = giljabi_draw::Picture::new(title, scene);
        Format::Png.draw(&if let Some(width) = width { picture.width(width.0) } else { picture })
    })
}

pub(crate) fn draw(
    map: &Map,
    items: &Bound<'_, PyTuple>,
    title: &str,
    width: Option<Int<u32>>,
) -> Result<Picture> {
    Ok(Record("Picture", (png(items.py(), map, &items.extract::<List<Item>>()?.0, title, width),)))
}

/// The picture of a map, or of one thing on it, for `_repr_png_`.
pub(crate) fn preview(py: Python<'_>, map: &Map, item: Option<&Bound<'_, PyAny>>) -> Result<Vec<u8>> {
    let item: Option<Item> = item.map(|item| item.extract()).transpose()?;
    Ok(png(py, map, item.as_slice(), "", Some(PREVIEW_PIXELS)))
}
