//! A file that has been read, as a plain object.

use giljabi::{Layout, Map, Moves, Projection, Wrap};
use giljabi_formats::MapFile;
use wasm_bindgen::JsValue;

use crate::common::{Result, array, check_size, object};

/// The options that replace what a file says about its map and its default class.
#[derive(Default)]
pub(crate) struct Rules {
    layout: Option<Layout>,
    wrap: Option<Wrap>,
    moves: Option<Moves>,
    size: Option<u8>,
    diagonals_cost_one: bool,
}

impl Rules {
    pub(crate) fn set(&mut self, option: &str, text: &str, number: u16) -> Result<()> {
        match option {
            "layout" => self.layout = Some(text.parse()?),
            "wrap" => self.wrap = Some(text.parse()?),
            "moves" => self.moves = Some(text.parse()?),
            "size" => self.size = Some(number as u8),
            _ => self.diagonals_cost_one = true,
        }
        Ok(())
    }

    fn build(&self, file: MapFile) -> Result<Map> {
        let class = file.class().clone();
        let (moves, size) = (self.moves.unwrap_or(class.move_rule()), self.size.unwrap_or(class.unit_size()));
        let class = class.moves(moves).size(size);
        let class = if self.diagonals_cost_one { class.diagonals_cost_one() } else { class };
        let layout = self.layout.or(file.layout()).unwrap_or_default();
        let wrap = self.wrap.or(file.saved().map(Map::wrap)).unwrap_or_default();
        Ok(file.into_map_with(class, layout, wrap)?)
    }
}

pub(crate) fn summary(file: MapFile, rules: &Rules) -> Result<JsValue> {
    check_size(file.tiles().width(), file.tiles().height(), file.floors().into())?;
    Ok(object(&[
        ("notes", array(file.notes())),
        ("tileSize", file.tile_size().map(array).into()),
        ("projection", file.projection().map(|projection| arguments(projection, &file)).transpose()?.into()),
        ("bytes", rules.build(file)?.to_bytes().into()),
    ]))
}

/// The arguments from which the other module makes the same projection.
fn arguments(projection: Projection, file: &MapFile) -> Result<JsValue> {
    let (layout, hex_side) = (file.layout().unwrap_or_default(), file.hex_side().map(|side| side as f32));
    // An editor may round the size of a tile, so this measures it.
    let tile_size = [0, 1].map(|axis| {
        let corners = projection.outline([0, 0]).map(|corner| corner[axis]);
        corners.clone().fold(f32::MIN, f32::max) - corners.fold(f32::MAX, f32::min)
    });
    let plain = Projection::new(layout, tile_size)?;
    let plain = hex_side.map_or(Ok(plain), |side| plain.hex_side(side))?;
    let offset = [0, 1].map(|axis| projection.centre([0, 0])[axis] - plain.centre([0, 0])[axis]);
    let options = object(&[("hexSide", hex_side.into()), ("offset", array(offset))]);
    Ok(array([layout.name().into(), array(tile_size), options]))
}
