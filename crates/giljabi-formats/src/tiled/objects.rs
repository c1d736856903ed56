//! Objects, and the templates that they may be made from.

use std::cell::OnceCell;
use std::path::PathBuf;
use std::rc::Rc;

use giljabi::Layout;
use kurbo::{Affine, Point, Rect, Size, Vec2};

use super::map::MapContext;
use super::properties::class_of;
use super::tileset::{Tileset, positive};
use super::{ID_BITS, Reader, document, is_json, json, xml};
use crate::Result;
use crate::sheet::{Figure, Form, Kind, MAX_NAME_BYTES, Object, Prefix, Traits, Value};
use crate::source::{Source, normalised, within};

/// An object with all that its template says, but not yet placed on a map or a tile.
#[derive(Default)]
pub(super) struct Draft {
    pub(super) name: Option<Rc<str>>,
    own: Rc<Traits>,
    template: Option<Rc<Template>>,
    position: Point,
    size: Size,
    degrees: f64,
    outline: Outline,
    global_id: u32,
}

#[derive(Clone, Default)]
enum Outline {
    #[default]
    Rectangle,
    Ellipse,
    Capsule,
    Point,
    Text,
    Lines(Form),
}

#[derive(Default)]
pub(super) struct Template {
    draft: Draft,
    /// Its tile's tileset, with the first id that the template gives it.
    link: Option<(u32, PathBuf)>,
    /// Read only when a map needs it, because a tileset may itself use this template.
    tileset: OnceCell<Rc<Tileset>>,
}

impl Reader<'_, '_> {
    pub(super) fn draft(&mut self, source: Source<'_>, object: document::Object) -> Result<Draft, String> {
        let template = object.template.as_ref().map(|link| self.template(source, link));
        let plain = Draft::default();
        let base = template.as_ref().map_or(&plain, |template| &template.draft);
        let lines = |points: Vec<document::Pair>, is_filled| {
            Outline::Lines(Form::lines(points.into_iter().map(|pair| Point::new(pair.x, pair.y)), is_filled))
        };
        let outline = match (object.polygon, object.polyline) {
            (Some(points), _) => lines(points, true),
            (_, Some(points)) => lines(points, false),
            _ if object.ellipse => Outline::Ellipse,
            _ if object.capsule => Outline::Capsule,
            _ if object.point => Outline::Point,
            _ if object.text.is_some() => Outline::Text,
            _ => base.outline.clone(),
        };
        let has_size = template.is_none() || positive(object.width, object.height).is_some();
        // Some games write a sign's whole text as its name. That is no reason to refuse the map.
        let has_name = (1..=MAX_NAME_BYTES).contains(&object.name.len());
        Ok(Draft {
            name: has_name.then(|| object.name.into()).or(base.name.clone()),
            own: Rc::new(self.types.own(class_of(&object.class, &object.r#type), &object.properties)?),
            position: Point::new(object.x, object.y),
            size: if has_size { Size::new(object.width, object.height) } else { base.size },
            degrees: object.rotation.unwrap_or(base.degrees),
            outline,
            global_id: object.gid as u32,
            template,
        })
    }

    /// A template that cannot be read gets a note, and says nothing.
    fn template(&mut self, from: Source<'_>, link: &str) -> Rc<Template> {
        let path = from.resolve(link);
        if let Some(known) = self.templates.get(&normalised(&path)) {
            return known.clone();
        }
        let read = from.fetch("template", &path, self.files).map_err(|error| error.cause().to_owned());
        let read = read.and_then(|text| {
            within(&path, |own| self.read_template(own, &text).map_err(|error| error.to_string()))
        });
        let template = Rc::new(read.unwrap_or_else(|cause| {
            self.note(format!("{cause}. Its objects are read without it, so they may lack their shape"));
            Template::default()
        }));
        self.templates.insert(normalised(&path), template.clone());
        template
    }

    fn read_template(&mut self, source: Source<'_>, text: &str) -> Result<Template> {
        let document::Template { tileset, object } = if is_json(text) {
            json::part(source, "a Tiled template", text)??
        } else {
            xml::template(source, text)?
        };
        let draft = self.draft(source, document::Object { template: None, ..object });
        Ok(Template {
            draft: draft.map_err(|cause| source.error(cause))?,
            link: tileset.and_then(|entry| Some((entry.firstgid, source.resolve(&entry.source?)))),
            tileset: OnceCell::new(),
        })
    }

    /// Returns `None` for a text, which is only a label.
    pub(super) fn object(&mut self, map: &MapContext<'_>, read: document::Object) -> Result<Option<Object>> {
        let reference = |id: &dyn std::fmt::Display| format!("{}/{id}", map.serial);
        let targets = read.properties.iter().filter(|property| property.r#type == "object");
        let targets = targets.filter_map(|property| Value::plain(&property.value)).filter(|id| id != "0");
        let (id, targets) = (reference(&read.id), targets.map(|id| reference(&id)).collect());
        let draft = self.draft(map.source, read).map_err(|cause| map.source.error(cause))?;
        if matches!(draft.outline, Outline::Text) {
            return Ok(None);
        }
        let tile = self.tile_of(map, &draft)?;
        let (kind, figure, spot) = match &tile {
            Some(tile) => {
                let (figure, spot) = draft.picture(tile, map);
                (tile.tileset.kind(tile.id, tile.global_id), figure, spot)
            }
            None => {
                let figure = draft.figure(map.frame.from_objects);
                let spot = figure.transform * figure.form.bounds().center();
                (Kind { is_blank: matches!(figure.form, Form::Point), ..Kind::default() }, figure, spot)
            }
        };
        let traits = self.traits_of(&draft, tile.as_ref()).map_err(|cause| map.source.error(cause))?;
        // The class of an area says what it is, as in `collision`, and would make a poor name for a place.
        let class = traits.class.iter().filter(|_| kind.is_blank || tile.is_some());
        let place_names = draft.name.iter().chain(class).cloned().collect();
        let kind = Rc::new(Kind { traits: Rc::new(traits), is_object: true, ..kind });
        Ok(Some(Object { kind, figure, spot, place_names, id, targets }))
    }

    fn tile_of(&mut self, map: &MapContext<'_>, draft: &Draft) -> Result<Option<PlacedTile>> {
        let tile = match draft.template.as_deref() {
            Some(Template { draft: base, link: Some((first, path)), tileset }) if draft.global_id == 0 => {
                if tileset.get().is_none() {
                    let read = self.linked_tileset(map.source, path, None)?;
                    tileset.get_or_init(|| read);
                }
                let id = (base.global_id & ID_BITS).checked_sub(*first).filter(|_| base.global_id != 0);
                id.zip(tileset.get().cloned()).map(|(id, tileset)| {
                    let global_id = map.first_ids.get(&tileset.serial).map(|first| first.saturating_add(id));
                    PlacedTile { tileset, id, flags: base.global_id, global_id }
                })
            }
            _ if draft.global_id == 0 => None,
            _ => {
                let (tileset, id) = map.tile(draft.global_id);
                Some(PlacedTile { tileset, id, flags: draft.global_id, global_id: Some(draft.global_id) })
            }
        };
        tile.iter().for_each(|tile| self.mark_used(&tile.tileset));
        Ok(tile)
    }

    /// The order of the parents is that of Tiled's `Object::resolvedProperty`.
    fn traits_of(&mut self, draft: &Draft, tile: Option<&PlacedTile>) -> Result<Traits, String> {
        let tile = tile.map(|tile| tile.tileset.tile(tile.id));
        let class = draft.class().or_else(|| tile?.own.class.clone());
        let parents = [
            Some(draft.own.clone()),
            draft.template.as_ref().map(|template| template.draft.own.clone()),
            tile.map(|tile| tile.own.clone()),
            self.types.defaults(class.as_ref())?,
            tile.map(|tile| tile.inherited.clone()),
        ];
        let mut traits =
            Traits { class, parents: parents.into_iter().flatten().collect(), ..Traits::default() };
        traits.add_label(Prefix::Object, draft.name.as_deref().unwrap_or(""), &mut self.types.vocabulary)?;
        Ok(traits)
    }
}

/// The tile of a tile object.
struct PlacedTile {
    tileset: Rc<Tileset>,
    id: u32,
    flags: u32,
    /// `None` if only a template names its tileset.
    global_id: Option<u32>,
}

impl Draft {
    pub(super) fn class(&self) -> Option<Rc<str>> {
        self.own.class.clone().or_else(|| self.template.as_ref()?.draft.class())
    }

    pub(super) fn is_marker(&self) -> bool {
        matches!(self.outline, Outline::Point | Outline::Text)
    }

    /// Tiled turns an object on the screen, and so after `to_screen`.
    pub(super) fn figure(&self, to_screen: Affine) -> Figure {
        let form = match self.outline.clone() {
            Outline::Lines(form) => form,
            // Before 1.1, a rectangle with no size was how Tiled marked a point.
            _ if self.size == Size::ZERO => Form::Point,
            Outline::Point | Outline::Text => Form::Point,
            Outline::Rectangle => Form::Rectangle(self.size),
            Outline::Ellipse => Form::Ellipse(self.size),
            Outline::Capsule => Form::Capsule(self.size),
        };
        Figure {
            form,
            transform: self.turn(to_screen) * to_screen * Affine::translate(self.position.to_vec2()),
        }
    }

    fn turn(&self, to_screen: Affine) -> Affine {
        Affine::rotate_about(self.degrees.to_radians(), to_screen * self.position)
    }

    /// The image of a tile object, and the point where it stands: half a cell above the middle of its bottom.
    fn picture(&self, tile: &PlacedTile, map: &MapContext<'_>) -> (Figure, Point) {
        let (frame, own_size) = (map.frame, (self.size != Size::ZERO).then_some(self.size));
        let image = tile.tileset.tile(tile.id).size.or(own_size).unwrap_or(frame.tile_size);
        let size = own_size.unwrap_or(image);
        let usual = Vec2::new(if frame.layout == Layout::Isometric { 0.5 } else { 0.0 }, 1.0);
        let Vec2 { x, y } = tile.tileset.alignment.unwrap_or(usual);
        let corner = frame.from_objects * self.position - Vec2::new(x * size.width, y * size.height);
        let target = Rect::from_origin_size(corner, size);
        let Figure { form, transform } = tile.tileset.picture(image, target, tile.flags, frame.layout);
        let foot = Point::new(target.center().x, target.y1 - size.height.min(frame.tile_size.height) / 2.0);
        let turn = self.turn(frame.from_objects);
        (Figure { form, transform: turn * transform }, turn * foot)
    }
}
