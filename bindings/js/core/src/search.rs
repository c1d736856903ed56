//! Searches for a path, and for an any-angle route.

use giljabi::{AngleFinder, AngleQuery, Budget, EventKind, Outcome, Place, Query, Spot, Terrain};
use wasm_bindgen::prelude::*;

use crate::common::{Result, array, object};
use crate::fields::{Fields, Optional};
use crate::map::Map;
use crate::requests;
use crate::values::{budget, class_id, pair, place};

#[wasm_bindgen(raw_module = "../pool.js")]
extern "C" {
    fn pooled(bytes: &[u8]) -> JsValue;
}

/// The kinds of `Outcome`. It crosses the boundary as a number, which is much faster than a string.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum SearchStatus {
    Found = "found",
    Nearest = "nearest",
    Unreachable = "unreachable",
    StartBlocked = "start_blocked",
    GoalBlocked = "goal_blocked",
    TooFar = "too_far",
    Pending = "pending",
    MapChanged = "map_changed",
}

/// A finder, and the path that it found last.
#[wasm_bindgen]
#[derive(Default)]
pub struct Finder {
    finder: giljabi::Finder,
    path: Option<giljabi::Path>,
    events: Vec<f64>,
}

impl Finder {
    fn keep(&mut self, outcome: Outcome) -> SearchStatus {
        let status = SearchStatus::from_str(outcome.name()).unwrap_or(SearchStatus::Unreachable);
        self.path = outcome.into_path();
        status
    }
}

#[wasm_bindgen]
impl Finder {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// The commonest query, which needs no array and no object.
    #[expect(clippy::too_many_arguments)]
    pub fn find(
        &mut self,
        map: &Map,
        x: i32,
        y: i32,
        floor: u16,
        to_x: i32,
        to_y: i32,
        to_floor: u16,
    ) -> Result<SearchStatus> {
        let query = Query::new(Place::new([x, y], floor), Place::new([to_x, to_y], to_floor));
        self.finder.start(&map.read(), &query)?;
        self.step(map, f64::INFINITY)
    }

    pub fn start(&mut self, map: &Map, start: &[i32], goal: &Fields, options: &Fields) -> Result<()> {
        Ok(self.finder.start(&map.read(), &requests::query(place(start), goal, options)?)?)
    }

    pub fn step(&mut self, map: &Map, work: f64) -> Result<SearchStatus> {
        let outcome = self.finder.step(&map.read(), &mut budget(work))?;
        Ok(self.keep(outcome))
    }

    /// Works like `step`, and records each event as its kind, its place, the place of its parent, g and h.
    pub fn step_observed(&mut self, map: &Map, work: f64) -> Result<SearchStatus> {
        let events = &mut self.events;
        let outcome = self.finder.step_observed(&map.read(), &mut budget(work), |event| {
            let kind = match event.kind {
                EventKind::Opened => 0.0,
                EventKind::Expanded => 1.0,
                _ => 2.0,
            };
            events.extend([kind, event.node.x.into(), event.node.y.into(), event.floor.into()]);
            events.extend(event.parent.map_or([f64::NAN; 2], |parent| [parent.x.into(), parent.y.into()]));
            events.extend([event.parent_floor.into(), event.g.to_f64(), event.h.to_f64()]);
        })?;
        Ok(self.keep(outcome))
    }

    pub fn take_events(&mut self) -> Vec<f64> {
        std::mem::take(&mut self.events)
    }

    pub fn nearest(
        &mut self,
        map: &Map,
        start: &[i32],
        terrain: u8,
        options: &Fields,
    ) -> Result<SearchStatus> {
        let (map, survey) = (map.read(), requests::survey(place(start), options)?);
        Ok(self.keep(map.nearest_place(&survey, |place| map.terrain(place) == Some(Terrain::new(terrain)))?))
    }

    pub fn cost(&self) -> f64 {
        self.path.as_ref().map_or(f64::NAN, |path| path.cost().to_f64())
    }

    /// JavaScript keeps a path as bytes, which its garbage collector can free at any time.
    pub fn path_bytes(&self) -> JsValue {
        self.path.as_ref().map(|path| pooled(&path.to_bytes())).into()
    }

    pub fn work(&self) -> f64 {
        self.finder.work() as f64
    }

    pub fn expanded(&self) -> f64 {
        self.finder.expanded() as f64
    }
}

#[wasm_bindgen]
pub fn find_any_angle(map: &Map, start: &[f32], goal: &[f32], options: &Fields) -> Result<JsValue> {
    let query = AngleQuery::new(Spot::new(pair(start))?, Spot::new(pair(goal))?)
        .class(class_id(options.unit_class()))
        .when(options.or_nearest(), AngleQuery::or_nearest);
    let (map, mut finder) = (map.read(), AngleFinder::new());
    finder.start(&map, &query)?;
    let outcome = finder.step(&map, &mut Budget::unlimited())?;
    let line = outcome.path().map_or(JsValue::NULL, |line| {
        let waypoints = array(line.waypoints().iter().map(|spot| array(spot.to_f64())));
        object(&[
            ("waypoints", waypoints),
            ("length", line.length().to_f64().into()),
            ("cost", line.cost().to_f64().into()),
        ])
    });
    Ok(object(&[("status", outcome.name().into()), ("path", line)]))
}
