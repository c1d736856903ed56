//! Tilesets: what is known of each tile, and where it is drawn.

use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use giljabi::Layout;
use kurbo::{Affine, Point, Rect, Size, Vec2};

use super::frame::{Frame, isometric};
use super::properties::class_of;
use super::{ID_BITS, Reader, document, is_json, json, xml};
use crate::error::quote;
use crate::sheet::{Figure, Form, Kind, MARGIN, Prefix, Shape, Shapes, Traits, checked_name};
use crate::source::{Source, normalised, within};
use crate::{Error, Result};

// The top four bits of a global id. On hexagons the last two turn the tile by 60° and by 120°.
const FLIPPED_ACROSS: u32 = 1 << 31;
const FLIPPED_DOWN: u32 = 1 << 30;
const FLIPPED_DIAGONALLY: u32 = 1 << 29;
const TURNED_TWICE: u32 = 1 << 28;

/// Each lookup of a property may go through all of a tile's terrains. Tiled gives a tile up to eight in each Wang set.
const MAX_TERRAINS_OF_A_TILE: usize = 256;

#[derive(Default)]
pub(super) struct Tileset {
    /// Tells it from every other tileset of the world.
    pub(super) serial: usize,
    name: Rc<str>,
    /// Why it could not be read.
    pub(super) missing: Option<Error>,
    /// The tiles that have something said about them.
    tiles: BTreeMap<u32, Tile>,
    other_tiles: Tile,
    offset: Vec2,
    /// Where a tile object's position is on its image, as shares of the width and the height.
    pub(super) alignment: Option<Vec2>,
    fills_cells: bool,
    keeps_proportions: bool,
}

#[derive(Clone, Default)]
pub(super) struct Tile {
    /// Only what is set on the tile itself.
    pub(super) own: Rc<Traits>,
    /// What it has from its terrains and its tileset.
    pub(super) inherited: Rc<Traits>,
    traits: Rc<Traits>,
    shapes: Option<Rc<Shapes>>,
    pub(super) size: Option<Size>,
}

impl Reader<'_, '_> {
    /// The tileset that an entry of a map embeds or links to. `text` is that map.
    pub(super) fn tileset(
        &mut self,
        source: Source<'_>,
        text: &str,
        entry: document::Tileset,
    ) -> Result<Rc<Tileset>> {
        match &entry.source {
            Some(link) => self.linked_tileset(source, &source.resolve(link), Some(entry.firstgid)),
            None => self.add_tileset(source, text, Some(entry.firstgid), Ok(entry)),
        }
    }

    pub(super) fn linked_tileset(
        &mut self,
        from: Source<'_>,
        path: &Path,
        first: Option<u32>,
    ) -> Result<Rc<Tileset>> {
        if let Some(known) = self.tilesets.get(&normalised(path)) {
            return Ok(known.clone());
        }
        let tileset = within(path, |source| match from.fetch("tileset", path, self.files) {
            Ok(text) if is_json(&text) => {
                self.add_tileset(source, &text, first, json::part(source, "a Tiled tileset", &text)?)
            }
            Ok(text) => self.add_tileset(source, &text, first, Ok(xml::tileset(source, &text)?)),
            Err(error) => self.add_tileset(source, "", first, Err(error)),
        })?;
        self.tilesets.insert(normalised(path), tileset.clone());
        Ok(tileset)
    }

    fn add_tileset(
        &mut self,
        source: Source<'_>,
        text: &str,
        first: Option<u32>,
        read: Result<document::Tileset>,
    ) -> Result<Rc<Tileset>> {
        self.tileset_count += 1;
        let mut tileset = match read {
            Ok(read) => {
                let is_old = read.tileproperties.is_some();
                let missing =
                    is_old.then(|| source.error(self.too_old.get_or_insert_with(|| json::too_old(text))));
                let tileset = self.convert(source, read).map_err(|cause| source.error(cause))?;
                self.sheet.tilesets.push((tileset.name.clone(), first.filter(|_| !self.is_world)));
                Tileset { missing, ..tileset }
            }
            Err(error) => Tileset { missing: Some(error), ..Tileset::default() },
        };
        tileset.serial = self.tileset_count;
        if let Some(error) = &tileset.missing {
            let file = if error.file() == self.name { String::new() } else { format!("{}: ", error.file()) };
            self.note(format!("{file}{}. Its tiles are read without their properties", error.cause()));
        }
        Ok(Rc::new(tileset))
    }

    fn convert(&mut self, source: Source<'_>, read: document::Tileset) -> Result<Tileset, String> {
        let shared = Rc::new(self.types.shared(&read.class, &read.properties)?);
        let other_tiles = Tile {
            inherited: shared.clone(),
            traits: shared.clone(),
            size: positive(read.tilewidth, read.tileheight),
            ..Tile::default()
        };
        let (terrains, mut tiles) = (self.terrains_by_tile(&read)?, BTreeMap::new());
        for tile in read.tiles {
            let size = positive(tile.width, tile.height).or(positive(tile.imagewidth, tile.imageheight));
            let (size, mut own) = (
                size.or(other_tiles.size),
                self.types.own(class_of(&tile.class, &tile.r#type), &tile.properties)?,
            );
            let objects = tile.objectgroup.map(|layer| layer.objects).unwrap_or_default();
            let shapes = self.shapes(source, objects, shapes_to_image(&read.grid, size), &mut own)?;
            tiles.insert(tile.id, Tile { own: Rc::new(own), shapes, size, ..other_tiles.clone() });
        }
        for (id, mut parents) in terrains {
            parents.push(shared.clone());
            let inherited = Rc::new(Traits { parents, ..Traits::default() });
            tiles.entry(id).or_insert_with(|| other_tiles.clone()).inherited = inherited;
        }
        for tile in tiles.values_mut() {
            let (class, own, inherited) = (tile.own.class.clone(), tile.own.clone(), tile.inherited.clone());
            let parents =
                [own].into_iter().chain(self.types.defaults(class.as_ref())?).chain([inherited]).collect();
            tile.traits = Rc::new(Traits { class, parents, ..Traits::default() });
        }
        Ok(Tileset {
            name: checked_name(&read.name)?,
            tiles,
            other_tiles,
            offset: Vec2::new(read.tileoffset.x, read.tileoffset.y),
            alignment: alignment(&read.objectalignment),
            fills_cells: read.tilerendersize == "grid",
            keeps_proportions: read.fillmode == "preserve-aspect-fit",
            ..Tileset::default()
        })
    }

    /// The terrains that each tile has some of. In each set, the one that it has most of comes first.
    fn terrains_by_tile(
        &mut self,
        read: &document::Tileset,
    ) -> Result<BTreeMap<u32, Vec<Rc<Traits>>>, String> {
        let old_tiles: Vec<_> = read.tiles.iter().map(|tile| (tile.id, &tile.terrain)).collect();
        let mut sets = vec![(Traits::default(), &read.terrains, 0, old_tiles)];
        for set in &read.wangsets {
            let tiles = set.wangtiles.iter().map(|tile| (tile.tileid, &tile.wangid)).collect();
            sets.push((self.types.shared(&set.class, &set.properties)?, &set.colors, 1, tiles));
        }
        let mut by_tile = BTreeMap::<_, Vec<_>>::new();
        for (set, terrains, first_number, tiles) in sets {
            let (set, mut numbered) = (Rc::new(set), BTreeMap::new());
            for (number, terrain) in (first_number..).zip(terrains) {
                let mut traits = self.types.shared(&terrain.class, &terrain.properties)?;
                traits.add_label(Prefix::Terrain, &terrain.name, &mut self.types.vocabulary)?;
                traits.parents.push(set.clone());
                numbered.insert(number, Rc::new(traits));
            }
            for (id, numbers) in tiles {
                let all = &numbers[..numbers.len().min(8)];
                let mut numbers = all.to_vec();
                numbers.sort_by_key(|&number| (all.iter().filter(|&&other| other != number).count(), number));
                numbers.dedup();
                for terrain in numbers.iter().filter_map(|number| numbered.get(number)) {
                    let own = by_tile.entry(id).or_default();
                    if own.len() == MAX_TERRAINS_OF_A_TILE {
                        let name = quote(&read.name);
                        return Err(format!(
                            "a tile of {name} has more than the limit of {} terrains",
                            own.len()
                        ));
                    }
                    own.push(terrain.clone());
                }
            }
        }
        Ok(by_tile)
    }

    /// Also labels the tile with the names of its shapes.
    fn shapes(
        &mut self,
        source: Source<'_>,
        objects: Vec<document::Object>,
        to_image: Affine,
        tile: &mut Traits,
    ) -> Result<Option<Rc<Shapes>>, String> {
        let mut list = Vec::new();
        for object in objects {
            let draft = self.draft(source, object)?;
            if draft.is_marker() {
                continue;
            }
            let names: Vec<_> = draft.name.iter().chain(&draft.class()).cloned().collect();
            self.types.vocabulary.add(Prefix::Shape, "any")?;
            names
                .iter()
                .try_for_each(|name| tile.add_label(Prefix::Shape, name, &mut self.types.vocabulary))?;
            list.push(Shape { figure: draft.figure(to_image), names });
        }
        let bounds = list.iter().map(|shape| shape.figure.bounds()).reduce(|all, one| all.union(one));
        Ok(bounds.map(|bounds| Rc::new(Shapes { list, bounds })))
    }
}

impl Tileset {
    pub(super) fn tile(&self, id: u32) -> &Tile {
        self.tiles.get(&id).unwrap_or(&self.other_tiles)
    }

    /// The tile `id` of this tileset, which a map calls `global_id`.
    pub(super) fn kind(&self, id: u32, global_id: Option<u32>) -> Kind {
        let Tile { traits, shapes, .. } = self.tile(id).clone();
        let (number, tile) = (global_id.map(|id| f64::from(id & ID_BITS)), Some((self.name.clone(), id)));
        Kind { number, tile, traits, shapes, ..Kind::default() }
    }

    /// Where a tile of a layer is drawn, unless it and its shapes stay in its cell.
    pub(super) fn picture_in_layer(&self, id: u32, flags: u32, frame: &Frame) -> Option<Figure> {
        let (tile, cell) = (self.tile(id), frame.tile_size);
        let image = tile.size.unwrap_or(cell);
        let size = if self.fills_cells { cell } else { image };
        let corner = Point::new(frame.foot.x, frame.foot.y - size.height);
        let picture = self.picture(image, Rect::from_origin_size(corner, size), flags, frame.layout);
        let (drawn, margin) = (picture.bounds().size(), cell * MARGIN);
        let fits = |size: Size| size.width <= cell.width + 1e-6 && size.height <= cell.height + 1e-6;
        let is_in_place = self.offset.x.abs() <= margin.width && self.offset.y.abs() <= margin.height;
        let room = image.to_rect().inflate(margin.width, margin.height);
        let stays = if frame.grid.is_upright() { fits(drawn) && is_in_place } else { fits(size) }
            && tile.shapes.as_ref().is_none_or(|shapes| room.contains_rect(shapes.bounds));
        (!stays && frame.from_objects.is_finite()).then_some(picture)
    }

    /// An image that is drawn into `target`, by the rules of Tiled's `CellRenderer`.
    pub(super) fn picture(&self, image: Size, target: Rect, flags: u32, layout: Layout) -> Figure {
        let mut scale = Vec2::new(target.width() / image.width, target.height() / image.height);
        if self.keeps_proportions {
            scale = Vec2::splat(scale.x.min(scale.y));
        }
        let mut centre = target.center() + Vec2::new(self.offset.x * scale.x, self.offset.y * scale.y);
        let sign = |flag: u32| if flags & flag == 0 { 1.0 } else { -1.0 };
        let (mut across, mut down, mut degrees) = (sign(FLIPPED_ACROSS), sign(FLIPPED_DOWN), 0.0_f64);
        if matches!(layout, Layout::Hex(_)) {
            let turns = [(FLIPPED_DIAGONALLY, 60.0), (TURNED_TWICE, 120.0)];
            degrees = turns.iter().filter(|(flag, _)| flags & flag != 0).map(|(_, turn)| turn).sum();
        } else if flags & FLIPPED_DIAGONALLY != 0 {
            (across, down, degrees) = (down, -across, 90.0);
            // The bottom left corner stays where it is.
            centre += Vec2::splat((target.height() - target.width()) / 2.0);
        }
        let transform = Affine::translate(image.to_vec2() / -2.0)
            .then_scale_non_uniform(scale.x * across, scale.y * down)
            .then_rotate(degrees.to_radians())
            .then_translate(centre.to_vec2());
        Figure { form: Form::Picture(image), transform }
    }
}

pub(super) fn positive(width: f64, height: f64) -> Option<Size> {
    (width > 0.0 && height > 0.0).then_some(Size::new(width, height))
}

/// In a tileset with an isometric grid, shapes are drawn on one cell of that grid, at the bottom of the image.
fn shapes_to_image(grid: &document::Grid, image: Option<Size>) -> Affine {
    match positive(grid.width, grid.height).filter(|_| grid.orientation == "isometric") {
        Some(cell) => {
            let top = Vec2::new((cell.width / 2.0).floor(), image.unwrap_or(cell).height - cell.height);
            isometric(cell).then_translate(top)
        }
        None => Affine::IDENTITY,
    }
}

fn alignment(name: &str) -> Option<Vec2> {
    let names =
        ["topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"];
    let index = names.iter().position(|&own| own == name)?;
    Some(Vec2::new((index % 3) as f64, (index / 3) as f64) / 2.0)
}
