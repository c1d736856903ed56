//! The map, its edits, and the queries that need no search.

use std::cell::{Ref, RefCell, RefMut};
use std::rc::Rc;

use giljabi::sense::Fog;
use giljabi::{ErrorCode, Link, MapBuilder, Place, Status, Terrain, Tiles};
use wasm_bindgen::prelude::*;

use crate::common::{Error, Result, array, check_size, object};
use crate::fields::{Fields, Optional};
use crate::requests;
use crate::values::{Dimensions, budget, class_id, cost, place, places, rectangle};

/// A crowd or a job holds a clone, so the map lives as long as they do.
#[wasm_bindgen]
#[derive(Clone)]
pub struct Map(Contents);

#[derive(Clone)]
enum Contents {
    Own(Rc<RefCell<giljabi::Map>>),
    /// What a side believes. Only the fog may change it.
    OfFog(Rc<RefCell<Fog>>),
}

fn tiles(width: u32, height: u32, ids: &[u8]) -> Result<Tiles> {
    Ok(Tiles::new(width, height, ids.iter().copied().map(Terrain::new).collect())?)
}

impl Map {
    fn own(map: giljabi::Map) -> Result<Self> {
        check_size(map.width(), map.height(), map.floors().into())?;
        Ok(Self(Contents::Own(Rc::new(RefCell::new(map)))))
    }

    pub(crate) fn of_fog(fog: Rc<RefCell<Fog>>) -> Self {
        Self(Contents::OfFog(fog))
    }

    pub(crate) fn read(&self) -> Ref<'_, giljabi::Map> {
        match &self.0 {
            Contents::Own(map) => map.borrow(),
            Contents::OfFog(fog) => Ref::map(fog.borrow(), Fog::map),
        }
    }

    pub(crate) fn write(&self) -> Result<RefMut<'_, giljabi::Map>> {
        match &self.0 {
            Contents::Own(map) => Ok(map.borrow_mut()),
            Contents::OfFog(_) => {
                Err(Error::new(ErrorCode::Unsupported, "a fog's map is read-only; use its clone()"))
            }
        }
    }

    pub(crate) fn dimensions(&self) -> Dimensions {
        Dimensions::of(&self.read())
    }

    /// A value for each cell, floor by floor and row by row.
    pub(crate) fn table<T>(&self, mut value: impl FnMut(Place) -> T) -> Vec<T> {
        let (bounds, floors) = (self.read().bounds(), self.read().floors());
        let mut table = Vec::with_capacity((bounds.width() * bounds.height() * u32::from(floors)) as usize);
        (0..floors).for_each(|floor| table.extend(bounds.on_floor(floor).places().map(&mut value)));
        table
    }
}

#[wasm_bindgen]
impl Map {
    /// With no `ids`, every cell is open.
    pub fn create(
        width: u32,
        height: u32,
        floors: u16,
        ids: Option<Vec<u8>>,
        options: &Fields,
    ) -> Result<Map> {
        check_size(width, height, floors.into())?;
        let (cells, floors) = ((width * height) as usize, usize::from(floors));
        let ids = ids.unwrap_or_else(|| vec![Terrain::OPEN.id(); cells * floors]);
        if ids.len() != cells * floors {
            let message =
                format!("{} terrain ids were given for a map of {} cells", ids.len(), cells * floors);
            return Err(Error::new(ErrorCode::TileCount, &message));
        }
        let mut builder = giljabi::Map::builder(tiles(width, height, &ids[..cells])?);
        for floor in ids.chunks(cells).skip(1) {
            builder = builder.floor(tiles(width, height, floor)?);
        }
        Self::own(requests::map(builder, options)?)
    }

    pub fn parse(text: &str, options: &Fields) -> Result<Map> {
        Self::own(requests::map(text.parse::<MapBuilder>()?, options)?)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Map> {
        Self::own(giljabi::Map::from_bytes(bytes)?)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.read().to_bytes()
    }

    pub fn copy(&self) -> Result<Map> {
        Self::own(self.read().clone())
    }

    /// What never changes.
    pub fn shape(&self) -> JsValue {
        let map = self.read();
        object(&[
            ("width", map.width().into()),
            ("height", map.height().into()),
            ("floors", map.floors().into()),
            ("origin", array(<[i32; 2]>::from(map.origin()))),
            ("layout", map.layout().name().into()),
            ("wrap", map.wrap().name().into()),
        ])
    }

    pub fn to_array(&self) -> Vec<u8> {
        let map = self.read();
        self.table(|place| map.terrain(place).map_or(0, Terrain::id))
    }

    pub fn terrain(&self, cell: &[i32]) -> Option<u8> {
        self.read().terrain(place(cell)).map(Terrain::id)
    }

    pub fn set(&self, cells: &[i32], terrain: u8) -> Result<()> {
        Ok(self.write()?.set_many(places(cells).map(|place| (place, Terrain::new(terrain))))?)
    }

    pub fn fill(&self, area: &[f64], terrain: u8) -> Result<()> {
        Ok(self.write()?.fill(rectangle(area), Terrain::new(terrain))?)
    }

    pub fn stamp(&self, area: &[f64], ids: &[u8]) -> Result<()> {
        let area = rectangle(area);
        Ok(self
            .write()?
            .stamp(Place::new(area.corner(), area.floor()), &tiles(area.width(), area.height(), ids)?)?)
    }

    pub fn place_names(&self) -> Vec<String> {
        self.read().place_names().map(str::to_owned).collect()
    }

    pub fn places(&self, name: &str) -> Vec<i32> {
        self.dimensions().cells(self.read().places(name).iter().copied())
    }

    pub fn set_places(&self, name: &str, cells: &[i32]) -> Result<()> {
        Ok(self.write()?.set_places(name, places(cells))?)
    }

    pub fn add_class(&self, options: &Fields) -> Result<u8> {
        Ok(self.write()?.add_class(requests::class(options)?)?.into())
    }

    pub fn add_link(&self, from: &[i32], to: &[i32], options: &Fields) -> Result<()> {
        let link = Link::new(place(from), place(to), cost(options.cost())?.unwrap_or(1.into()))
            .with(options.only_for(), |link, classes| link.only_for(classes.into_iter().map(Into::into)));
        Ok(self.write()?.add_links(link.both_ways().into_iter().take(requests::directions(options)))?)
    }

    pub fn links(&self) -> JsValue {
        let dimensions = self.dimensions();
        array(self.read().links().map(|link| {
            let [from, to] = link.places().map(|place| dimensions.cell(place));
            object(&[("from", from), ("to", to), ("cost", link.cost().to_f64().into())])
        }))
    }

    pub fn edges(&self, options: &Fields) -> JsValue {
        let (dimensions, class) = (self.dimensions(), class_id(options.unit_class()));
        array(self.read().edges().filter(|edge| edge.is_for(class)).map(|edge| {
            let [from, to] = edge.places().map(|place| dimensions.cell(place));
            object(&[
                ("from", from),
                ("to", to),
                ("closed", edge.is_closed().into()),
                ("extraCost", edge.added_cost().to_f64().into()),
                ("fixedCost", edge.replaced_cost().into()),
            ])
        }))
    }

    pub fn cost(&self, terrain: u8, options: &Fields) -> Result<Option<u16>> {
        let (map, id) = (self.read(), class_id(options.unit_class()));
        let unknown =
            || Error::new(ErrorCode::UnknownClass, &format!("the map has no class number {}", u8::from(id)));
        Ok(map.class(id).ok_or_else(unknown)?.cost_of(Terrain::new(terrain)))
    }

    pub fn remove_link(&self, from: &[i32], to: &[i32]) -> Result<bool> {
        Ok(self.write()?.remove_link(place(from), place(to)).is_some())
    }

    pub fn add_edges(&self, steps: &[i32], options: &Fields) -> Result<()> {
        Ok(self.write()?.add_edges(requests::edges(steps, options)?)?)
    }

    pub fn remove_edge(&self, from: &[i32], to: &[i32]) -> Result<bool> {
        Ok(self.write()?.remove_edge(place(from), place(to)))
    }

    pub fn is_open(&self, cell: &[i32], options: &Fields) -> bool {
        self.read().is_open(class_id(options.unit_class()), place(cell))
    }

    pub fn reachable(&self, from: &[i32], to: &[i32], options: &Fields) -> Result<bool> {
        Ok(self.read().reachable(class_id(options.unit_class()), place(from), place(to))?)
    }

    pub fn distance(&self, from: &[i32], to: &[i32], options: &Fields) -> Result<u32> {
        Ok(self.read().distance(class_id(options.unit_class()), place(from), place(to))?)
    }

    pub fn moves_from(&self, cell: &[i32], options: &Fields) -> Result<JsValue> {
        let (map, dimensions) = (self.read(), self.dimensions());
        let moves = map.moves_to_places(class_id(options.unit_class()), place(cell))?;
        Ok(array(
            moves.map(|(to, cost)| object(&[("cell", dimensions.cell(to)), ("cost", cost.to_f64().into())])),
        ))
    }

    pub fn sees(&self, from: &[i32], to: &[i32], options: &Fields) -> Result<bool> {
        Ok(requests::sight(options).sees(&self.read(), place(from), place(to), requests::cone(options)?)?)
    }

    pub fn view(&self, from: &[i32], options: &Fields) -> Result<Vec<i32>> {
        let (from, mut sight) = (place(from), requests::sight(options));
        let cells = sight.view(&self.read(), from, requests::cone(options)?)?;
        Ok(self.dimensions().cells(cells.iter().map(|&cell| Place::new(cell, from.floor))))
    }

    pub fn freshness(&self, options: &Fields) -> Option<String> {
        self.read().freshness(class_id(options.unit_class())).map(|freshness| freshness.name().into())
    }

    pub fn refresh(&self, work: f64) -> Result<bool> {
        Ok(self.write()?.refresh(&mut budget(work)) == Status::Done)
    }
}
