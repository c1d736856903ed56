//! Seeded random maps that mix all the rules, each as a library map and as the oracle's model, edited in step.

use std::collections::BTreeMap;
use std::ops::Range;

use giljabi::{Class, ClassId, Cost, Edge, Layout, Link, Map, Moves, Overlay, Terrain, Tiles, Wrap};
use rand::Rng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;

use super::oracle::{At, Mark, Rules, Toll, place};
use crate::oracle::Model;
use crate::scenes::{STAGGERS, for_seeds};

pub struct Scene {
    pub rules: Rules,
    pub map: Map,
    /// The class that the oracle models. The default class has other edges and links.
    pub class: ClassId,
    pub rng: Pcg32,
    palette: Vec<u8>,
    tolls: Vec<Toll>,
}

pub fn for_scenes(seeds: Range<u64>, check: impl Fn(&mut Scene)) {
    let sizes = [(1, 6), (6, 6), (8, 14), (16, 16), (18, 15), (34, 12), (20, 32)];
    for_seeds(seeds, |rng| check(&mut Scene::new(rng.clone(), &sizes)));
}

pub fn for_small_scenes(seeds: Range<u64>, check: impl Fn(&mut Scene)) {
    for_seeds(seeds, |rng| check(&mut Scene::new(rng.clone(), &[(6, 6), (8, 10), (18, 4)])));
}

pub fn cost(lengths: f64) -> Cost {
    Cost::from_f64(lengths).unwrap()
}

impl Scene {
    fn new(mut rng: Pcg32, sizes: &[(i32, i32)]) -> Self {
        let (mut width, mut height) = *sizes.choose(&mut rng).unwrap();
        let stagger = *STAGGERS.choose(&mut rng).unwrap();
        let layout = *[Layout::Square, Layout::Square, Layout::Staggered(stagger), Layout::Hex(stagger)]
            .choose(&mut rng)
            .unwrap();
        let count = *[1, 1, 2, 4].choose(&mut rng).unwrap();
        let wraps = if count == 1 {
            Wrap::ALL
        } else if layout == Layout::Square {
            &[Wrap::X]
        } else {
            &[Wrap::None]
        };
        let wrap = if rng.random_bool(0.8) { Wrap::None } else { *wraps.choose(&mut rng).unwrap() };
        if wrap != Wrap::None {
            (width, height) = (width.max(10), height.max(10) + height % 2);
        }
        let palette = [&[1][..], &[3], &[1, 1, 2, 5], &[2, 3]].choose(&mut rng).unwrap().to_vec();
        let size =
            if matches!(layout, Layout::Hex(_)) { 1 } else { *[1, 1, 1, 2, 3].choose(&mut rng).unwrap() };
        let walls = [0.0, 0.03, 0.15, 0.3].choose(&mut rng).unwrap() / f64::from(size * size);
        let (origin, moves) =
            ((rng.random_range(-9..9), rng.random_range(-9..9)), *Moves::ALL.choose(&mut rng).unwrap());
        let mut floor = |_| {
            let mut tile = |_| if rng.random_bool(walls) { 0 } else { *palette.choose(&mut rng).unwrap() };
            let tiles = (0..width * height).map(&mut tile).collect();
            Model { width, height, origin, layout, wrap, moves, size, tiles, links: Vec::new() }
        };
        let floors: Vec<Model> = (0..count).map(&mut floor).collect();
        let tiles = |floor: &Model| {
            Tiles::new(width as u32, height as u32, floor.tiles.iter().map(|&id| Terrain::new(id)).collect())
                .unwrap()
        };
        let builder = floors[1..]
            .iter()
            .fold(Map::builder(tiles(&floors[0])), |builder, floor| builder.floor(tiles(floor)));
        let mut map = builder.layout(layout).origin(origin).wrap(wrap).build().unwrap();
        let (class, unit_diagonals) = (Class::new().moves(moves).size(size as u8), rng.random_bool(0.25));
        let class = map.add_class(if unit_diagonals { class.diagonals_cost_one() } else { class }).unwrap();
        let tolls = [
            &[Toll::Closed][..],
            &[Toll::Closed, Toll::Extra(2.0), Toll::Extra(0.0)],
            &[Toll::Closed, Toll::Extra(0.5), Toll::Fixed(1.0), Toll::Fixed(7.0)],
            &[Toll::Extra(0.37), Toll::Extra(900_000.0), Toll::Fixed(1.0)],
        ];
        let tolls = tolls.choose(&mut rng).unwrap().to_vec();
        let rules = Rules {
            floors,
            unit_diagonals,
            edges: Default::default(),
            links: BTreeMap::new(),
            marks: BTreeMap::new(),
            start: None,
        };
        let mut scene = Self { rules, map, class, rng, palette, tolls };
        let edges = width * height * count * [0, 1, 10, 40].choose(&mut scene.rng).unwrap() / 100;
        scene.add_edges(edges as usize / (size * size) as usize);
        let links = if count > 1 {
            *[0, 3, 8, 24].choose(&mut scene.rng).unwrap()
        } else {
            *[0, 0, 0, 4].choose(&mut scene.rng).unwrap()
        };
        let are_upright = count > 1 && scene.rng.random_bool(0.7);
        (0..links).for_each(|_| scene.add_link(are_upright));
        scene
    }

    pub fn any_place(&mut self) -> At {
        let (shape, floor) = (self.rules.shape(), self.rng.random_range(0..self.rules.floors.len() as u16));
        (
            floor,
            (
                shape.origin.0 + self.rng.random_range(0..shape.width),
                shape.origin.1 + self.rng.random_range(0..shape.height),
            ),
        )
    }

    pub fn open_place(&mut self) -> Option<At> {
        let places: Vec<At> = (0..8).map(|_| self.any_place()).collect();
        places.into_iter().find(|&unit| self.rules.is_open(unit))
    }

    fn any_step(&mut self) -> Option<(At, At)> {
        let (from, shape) = (self.any_place(), self.rules.shape());
        let diagonals = shape.diagonals().into_iter().map(|diagonal| diagonal[0]).take(1);
        let offsets: Vec<_> = shape.sides().into_iter().chain(diagonals).collect();
        Some((from, self.rules.moved(from, *offsets.choose(&mut self.rng)?)?))
    }

    fn add_edges(&mut self, count: usize) {
        let mut edges = Vec::new();
        for _ in 0..count {
            let Some((from, to)) = self.any_step() else { continue };
            let (toll, audience) =
                (*self.tolls.choose(&mut self.rng).unwrap(), *[0, 0, 0, 1, 2].choose(&mut self.rng).unwrap());
            for (from, to) in [(from, to), (to, from)].into_iter().take(self.rng.random_range(1..4)) {
                let edge = Edge::new(place(from), place(to));
                let edge = match toll {
                    Toll::Closed => edge.closed(),
                    Toll::Extra(extra) => edge.extra_cost(cost(extra)),
                    Toll::Fixed(price) => edge.fixed_cost(price as u16),
                };
                edges.push([edge, edge.only_for([self.class]), edge.only_for([ClassId::DEFAULT])][audience]);
                self.rules.edges.get_mut(audience).map(|edges| edges.insert((from, to), toll));
            }
        }
        self.map.add_edges(edges).unwrap();
    }

    fn add_link(&mut self, is_upright: bool) {
        let (from, mut to) = (self.any_place(), self.any_place());
        to.1 = if is_upright { from.1 } else { to.1 };
        // Beside a step between the same cells, a path's cells would no longer tell its cost.
        if from.0 == to.0 && self.rules.shape().squared_distance(from.1, to.1) <= 2.0 {
            return;
        }
        let (price, is_for_others) =
            (*[1.0, 1.0, 2.5, 9.0].choose(&mut self.rng).unwrap(), self.rng.random_bool(0.2));
        for (from, to) in [(from, to), (to, from)].into_iter().take(self.rng.random_range(1..4)) {
            let link = Link::new(place(from), place(to), cost(price));
            self.map
                .add_links([if is_for_others { link.only_for([ClassId::DEFAULT]) } else { link }])
                .unwrap();
            match is_for_others {
                true => self.rules.links.remove(&(from, to)),
                false => self.rules.links.insert((from, to), price),
            };
        }
    }

    /// Changes a few scattered cells, adds edges, removes some, or adds a link.
    pub fn edit(&mut self) {
        match self.rng.random_range(0..7) {
            0..3 => {
                let mut changes = Vec::new();
                for _ in 0..self.rng.random_range(1..4) {
                    let (cell, tile) = (
                        self.any_place(),
                        if self.rng.random() { 0 } else { *self.palette.choose(&mut self.rng).unwrap() },
                    );
                    let floor = &mut self.rules.floors[usize::from(cell.0)];
                    let slot = floor.slot(cell.1);
                    floor.tiles[slot] = tile;
                    changes.push((place(cell), Terrain::new(tile)));
                }
                self.map.set_many(changes).unwrap();
            }
            3 | 4 => self.add_edges(2),
            5 => {
                let steps: Vec<_> = self.rules.edges.iter().flat_map(BTreeMap::keys).copied().collect();
                for step in steps.choose_multiple(&mut self.rng, 3) {
                    self.rules.edges.iter_mut().for_each(|edges| _ = edges.remove(step));
                    self.map.remove_edge(place(step.0), place(step.1));
                }
            }
            _ => self.add_link(self.rules.floors.len() > 1),
        }
    }

    /// Gives the model a new overlay, which is often empty, for a unit at `start`.
    pub fn new_overlay(&mut self, start: Option<At>) -> Overlay {
        let (mut overlay, size) = (Overlay::new(), self.rules.shape().size as usize);
        (self.rules.marks, self.rules.start) = (BTreeMap::new(), start);
        let count =
            self.rules.places().len() * [0, 0, 3, 20].choose(&mut self.rng).unwrap() / 100 / (size * size);
        let (kinds, extras) = (
            self.rng.random_range(1..5),
            [&[1.0, 4.0][..], &[0.25, 3.0], &[1.001, 2e6]].choose(&mut self.rng).unwrap().to_vec(),
        );
        for _ in 0..count {
            let cell = self.any_place();
            let mark: &mut Mark = self.rules.marks.entry(cell).or_default();
            match self.rng.random_range(0..kinds) {
                0 => {
                    let extra = *extras.choose(&mut self.rng).unwrap();
                    mark.extra += extra;
                    overlay.add_cost(place(cell), cost(extra));
                }
                1 => (mark.occupied, ()) = (true, overlay.occupy(place(cell))),
                2 => (mark.pass_only, ()) = (true, overlay.pass_only(place(cell))),
                _ => (mark.ends_move, ()) = (true, overlay.end_move(place(cell))),
            }
        }
        overlay
    }
}
