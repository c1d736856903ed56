//! The values, tiles and entities of LDtk's layers.

use std::collections::BTreeMap;
use std::rc::Rc;

use giljabi::Rect;
use kurbo::{Affine, Point, Size, Vec2};

use super::document::{self, Definitions, Entity};
use crate::Result;
use crate::error::quote;
use crate::sheet::{
    Chunk, Figure, Form, Kind, Layer, Level, MAX_NAME_BYTES, Object, Prefix, Sheet, Traits, Value, add_kind,
    cell_count, check_total, checked_name,
};
use crate::source::Source;

struct Tileset {
    name: Rc<str>,
    /// By the id of the tile.
    tags: BTreeMap<i64, Rc<Traits>>,
}

pub(super) struct Reader<'a> {
    source: Source<'a>,
    pub(super) sheet: Sheet,
    /// The side of a cell of the map, in pixels.
    cell_size: u32,
    /// For each layer, the kind of each value. A value means something else in another layer.
    values: BTreeMap<String, BTreeMap<u32, u32>>,
    tilesets: BTreeMap<i64, Tileset>,
    /// The kind for a tileset, a tile's id, and whether the tile only decorates an IntGrid.
    tiles: BTreeMap<(Option<i64>, i64, bool), Rc<Kind>>,
    value_count: u64,
}

impl<'a> Reader<'a> {
    pub(super) fn new(source: Source<'a>, defs: Definitions, cell_size: u32) -> Result<Self> {
        let (sheet, (values, tilesets, tiles)) = (Sheet::new(Vec::new()), Default::default());
        let mut reader = Self { source, sheet, cell_size, values, tilesets, tiles, value_count: 0 };
        defs.layers.into_iter().try_for_each(|layer| reader.define_values(layer))?;
        defs.tilesets
            .into_iter()
            .try_for_each(|own| reader.define_tags(own))
            .map_err(|cause| source.error(cause))?;
        Ok(reader)
    }

    fn define_values(&mut self, layer: document::LayerDefinition) -> Result<()> {
        let (refusal, mut groups) = (|cause| self.source.error(cause), BTreeMap::new());
        for group in &layer.int_grid_values_groups {
            let (name, mut traits) = (group.identifier.as_deref().unwrap_or(""), Traits::default());
            traits.add_label(Prefix::Group, name, &mut self.sheet.vocabulary).map_err(refusal)?;
            groups.insert(group.uid, Rc::new(traits));
        }
        let values = self.values.entry(layer.identifier).or_default();
        for (position, defined) in (1..).zip(layer.int_grid_values) {
            defined.identifier.as_deref().map(checked_name).transpose().map_err(refusal)?;
            let (value, names) = (defined.value.unwrap_or(position), Vec::from_iter(defined.identifier));
            let traits = defined.group_uid.and_then(|uid| groups.get(&uid).cloned()).unwrap_or_default();
            values.insert(
                value,
                add_kind(self.source, &mut self.sheet.kinds, Kind { names, traits, ..plain(value) })?,
            );
        }
        Ok(())
    }

    fn define_tags(&mut self, tileset: document::Tileset) -> Result<(), String> {
        let (name, mut tags) = (checked_name(&tileset.identifier)?, BTreeMap::<_, Traits>::new());
        for tag in &tileset.enum_tags {
            let label = (Prefix::Tag, self.sheet.vocabulary.add(Prefix::Tag, &tag.enum_value_id)?);
            for &id in &tag.tile_ids {
                tags.entry(id).or_default().labels.insert(label.clone());
            }
        }
        self.sheet.tilesets.push((name.clone(), None));
        let tags = tags.into_iter().map(|(id, own)| (id, Rc::new(own))).collect();
        self.tilesets.insert(tileset.uid, Tileset { name, tags });
        Ok(())
    }

    pub(super) fn add_layer(&mut self, read: document::Layer, level: &Level) -> Result<()> {
        let (source, own_size) = (self.source, f64::from(read.cell_size()));
        let (refusal, cell_size) = (|cause| source.error(cause), f64::from(self.cell_size));
        if !matches!(&*read.sort, "IntGrid" | "Entities" | "Tiles" | "AutoLayer") {
            return Err(refusal(format!("unknown layer type {}", quote(&read.sort))));
        }
        let corner = Vec2::new(level.shift[0] as f64, level.shift[1] as f64) * cell_size;
        let mut layer = Layer {
            path: vec![checked_name(&read.name).map_err(refusal)?],
            floor: level.floor,
            offset: corner + Vec2::new(read.offset_x, read.offset_y),
            scale: (own_size != cell_size).then_some(own_size / cell_size),
            is_automatic: read.sort == "AutoLayer",
            ..Layer::default()
        };
        for tile in read.grid_tiles.iter().chain(&read.auto_layer_tiles) {
            let kind = self.tile_kind(read.tileset, tile.t, read.is_int_grid());
            layer.objects.push(self.rectangle(
                kind,
                Point::new(tile.px[0], tile.px[1]),
                Size::new(own_size, own_size),
            ));
        }
        for entity in &read.entity_instances {
            layer.objects.push(self.entity(entity, own_size).map_err(refusal)?);
        }
        if read.is_int_grid() {
            layer.chunks.push(self.values_of(read, &layer)?);
        }
        self.sheet.add_layer(layer).map_err(refusal)
    }

    fn values_of(&mut self, read: document::Layer, layer: &Layer) -> Result<Chunk> {
        let document::Layer { name, width, height, int_grid_csv: mut kinds, .. } = read;
        let (area, found) = (Rect::new((0, 0), (width, height)), kinds.len() as u64);
        if found != cell_count(area) || found == 0 {
            let advice = if found == 0 { "; if the file is old, save it again in a newer LDtk" } else { "" };
            let name = layer.label();
            let cause = format!(
                "the layer {name} has {found} values in intGridCsv for {width}x{height} cells{advice}"
            );
            return Err(self.source.error(cause));
        }
        self.value_count += found;
        check_total(self.source, "the layers", self.value_count)?;
        let known = self.values.entry(name).or_default();
        for run in kinds.chunk_by_mut(|one, next| one == next) {
            let value = run[0];
            run.fill(match known.get(&value) {
                Some(&kind) => kind,
                None => {
                    *known.entry(value).or_insert(add_kind(self.source, &mut self.sheet.kinds, plain(value))?)
                }
            });
        }
        Ok(Chunk { area, kinds })
    }

    /// Choosing an IntGrid layer picks its values, and not the tiles that rules draw on it.
    fn tile_kind(&mut self, uid: Option<i64>, id: i64, is_blank: bool) -> Rc<Kind> {
        let tileset = uid.and_then(|uid| self.tilesets.get(&uid));
        let kind = || Kind {
            tile: tileset.zip(u32::try_from(id).ok()).map(|(own, id)| (own.name.clone(), id)),
            traits: tileset.and_then(|own| own.tags.get(&id).cloned()).unwrap_or_default(),
            is_blank,
            is_object: true,
            ..Kind::default()
        };
        self.tiles.entry((uid, id, is_blank)).or_insert_with(|| Rc::new(kind())).clone()
    }

    /// `corner` is in pixels from the top left of the layer.
    fn rectangle(&self, kind: Rc<Kind>, corner: Point, size: Size) -> Object {
        let spot = corner - Vec2::splat(f64::from(self.cell_size) / 2.0);
        let figure = Figure { form: Form::Rectangle(size), transform: Affine::translate(spot.to_vec2()) };
        Object { kind, figure, spot, place_names: Vec::new(), id: String::new(), targets: Vec::new() }
    }

    /// `side` is that of its layer's cells.
    fn entity(&mut self, entity: &Entity, side: f64) -> Result<Object, String> {
        let all = &mut self.sheet.vocabulary;
        let class = all.add(Prefix::Class, &entity.name)?;
        let mut traits = Traits { class: Some(class.clone()), ..Traits::default() };
        let (mut place_names, mut targets) = (vec![class], Vec::new());
        entity.tags.iter().try_for_each(|tag| traits.add_label(Prefix::Tag, tag, all))?;
        for field in &entity.field_instances {
            let items = field.value.as_array().map_or(std::slice::from_ref(&field.value), Vec::as_slice);
            targets.extend(items.iter().filter_map(|item| Some(item.get("entityIid")?.as_str()?.to_owned())));
            let (key, texts) =
                (all.add(Prefix::Property, &field.name)?, items.iter().filter_map(Value::plain));
            match Value::plain(&field.value) {
                Some(name)
                    if key.eq_ignore_ascii_case("name") && (1..=MAX_NAME_BYTES).contains(&name.len()) =>
                {
                    traits.add_label(Prefix::Object, &name, all)?;
                    traits.properties.insert(key, Value::text(&name));
                    place_names.push(name.into());
                }
                Some(text) => drop(traits.properties.insert(key, Value::text(&text))),
                None if field.value.is_array() => {
                    traits.properties.insert(key, Value::list(texts.collect()));
                }
                None => {}
            }
        }
        let size = Size::new(entity.width.unwrap_or(side), entity.height.unwrap_or(side));
        let (pivot, cell) = (entity.pivot, entity.cell.unwrap_or_default());
        let [x, y] = entity.px.unwrap_or([0, 1].map(|axis| (cell[axis] + pivot[axis]) * side));
        let corner = Point::new(x - pivot[0] * size.width, y - pivot[1] * size.height);
        let kind = Rc::new(Kind { traits: Rc::new(traits), is_object: true, ..Kind::default() });
        let object = self.rectangle(kind, corner, size);
        // Its place is the cell of its pivot, as LDtk counts it: a pivot on the right or the bottom is one pixel in.
        let inward = |share: f64, length: f64| share * length - f64::from(u8::from(share == 1.0));
        let spot = object.spot + Vec2::new(inward(pivot[0], size.width), inward(pivot[1], size.height));
        Ok(Object { spot, place_names, id: entity.iid.clone(), targets, ..object })
    }
}

fn plain(value: u32) -> Kind {
    Kind { number: Some(value.into()), is_blank: value == 0, ..Kind::default() }
}
