//! Seeded random maps, each as a library map and as the oracle's model, edited in step.

use std::ops::Range;

use giljabi::{
    Algorithm, Budget, Class, Error, Finder, Layout, Link, Map, Moves, Outcome, Path, Query, Rect, Stagger,
    Terrain, Tiles, Wrap,
};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::oracle::{Model, Xy, assert_close};

pub const STAGGERS: [Stagger; 4] =
    [Stagger::OddRows, Stagger::EvenRows, Stagger::OddColumns, Stagger::EvenColumns];

pub struct Scene {
    pub model: Model,
    pub map: Map,
    pub rng: Pcg32,
    /// The terrains other than walls that the map is made of and edited with.
    palette: Vec<u8>,
}

/// Runs `check` on the scene of each seed, naming the seed that fails.
pub fn for_scenes(seeds: Range<u64>, check: impl Fn(&mut Scene)) {
    let sizes = [
        (1, 1),
        (1, 40),
        (2, 2),
        (7, 5),
        (16, 16),
        (17, 33),
        (24, 20),
        (35, 34),
        (63, 9),
        (64, 18),
        (12, 65),
        (420, 3),
    ];
    for_seeds(seeds, |rng| check(&mut Scene::new(rng.clone(), &sizes)));
}

/// The same on maps that span several blocks of block search, whose corners lie 15 cells apart.
pub fn for_large_scenes(seeds: Range<u64>, check: impl Fn(&mut Scene)) {
    let sizes = [(45, 46), (47, 60), (61, 62), (31, 100)];
    for_seeds(seeds, |rng| check(&mut Scene::new(rng.clone(), &sizes)));
}

/// Runs `check` with a generator for each seed, naming the seed that fails.
pub fn for_seeds(seeds: Range<u64>, check: impl Fn(&mut Pcg32)) {
    struct Blame(u64);
    impl Drop for Blame {
        fn drop(&mut self) {
            if std::thread::panicking() {
                eprintln!("in the scene of seed {}", self.0);
            }
        }
    }
    let factor = std::env::var("GILJABI_SEEDS").map_or(1, |factor| factor.parse().unwrap());
    for seed in seeds.start..seeds.start + (seeds.end - seeds.start) * factor {
        let _blame = Blame(seed);
        check(&mut Pcg32::seed_from_u64(seed));
    }
}

impl Scene {
    fn new(mut rng: Pcg32, sizes: &[(i32, i32)]) -> Self {
        let (mut width, mut height) = *sizes.choose(&mut rng).unwrap();
        if rng.random() {
            (width, height) = (height, width);
        }
        let stagger = *STAGGERS.choose(&mut rng).unwrap();
        let layouts = [
            Layout::Square,
            Layout::Square,
            Layout::Isometric,
            Layout::Staggered(stagger),
            Layout::Hex(stagger),
        ];
        let layout = *layouts.choose(&mut rng).unwrap();
        let wrap = if rng.random_bool(0.75) { Wrap::None } else { *Wrap::ALL.choose(&mut rng).unwrap() };
        if wrap != Wrap::None {
            // Round a smaller map two different steps lead to one cell, and cells no longer tell the cost.
            (width, height) = (width.max(5), height.max(5));
            if layout.stagger().is_some() {
                (width, height) = (width + width % 2, height + height % 2);
            }
        }
        let palettes: [&[u8]; 5] = [&[1], &[1], &[3], &[1, 1, 1, 2, 9], &[2, 3, 200]];
        let palette = palettes.choose(&mut rng).unwrap().to_vec();
        let size = if matches!(layout, Layout::Hex(_)) {
            1
        } else {
            *[1, 1, 1, 1, 1, 2, 3, 8].choose(&mut rng).unwrap()
        };
        let walls = [0.0, 0.01, 0.05, 0.15, 0.3, 0.45].choose(&mut rng).unwrap() / f64::from(size * size);
        let mut tile = || if rng.random_bool(walls) { 0 } else { *palette.choose(&mut rng).unwrap() };
        let tiles = (0..width * height).map(|_| tile()).collect();
        let origin = if rng.random() { (0, 0) } else { (rng.random_range(-9..9), rng.random_range(-9..9)) };
        let moves = *Moves::ALL.choose(&mut rng).unwrap();
        let model = Model { width, height, origin, layout, wrap, moves, size, tiles, links: Vec::new() };
        let mut scene = Self { map: build(&model), model, rng, palette };
        for _ in 0..scene.rng.random_range(0..6) {
            scene.edit();
        }
        if scene.rng.random_bool(0.25) {
            (0..*[1, 3, 12].choose(&mut scene.rng).unwrap()).for_each(|_| scene.add_link());
        }
        scene
    }

    pub fn add_link(&mut self) {
        let (from, to) = (self.any_cell(), self.any_cell());
        // Beside a step between the same cells, a path's cells would no longer tell its cost.
        if self.model.squared_distance(from, to) > 2.0 {
            let cost = *[0, 1, 7, 50].choose(&mut self.rng).unwrap();
            self.model.links.retain(|link| (link.0, link.1) != (from, to));
            self.model.links.push((from, to, cost.into()));
            self.map.add_links([Link::new(from, to, cost)]).unwrap();
        }
    }

    pub fn can_jump(&self) -> bool {
        let costs: std::collections::BTreeSet<_> =
            self.model.tiles.iter().filter(|&&tile| tile > 0).collect();
        costs.len() <= 1 && !self.model.is_hex() && self.can_follow_walls()
    }

    pub fn can_follow_walls(&self) -> bool {
        self.model.wrap == Wrap::None && self.model.links.is_empty()
    }

    /// Runs a query whole and in slices, which must agree. `None` if the algorithm rightly refuses the map.
    pub fn find(&mut self, query: &Query, algorithm: Algorithm) -> Option<Outcome> {
        let query = query.clone().algorithm(algorithm);
        let applies = match algorithm {
            Algorithm::Jump => self.can_jump(),
            Algorithm::Wall => self.can_follow_walls(),
            _ => true,
        };
        let mut finder = Finder::new();
        let whole = finder.find(&self.map, &query);
        if !applies {
            assert!(matches!(whole, Err(Error::Unsupported { .. })));
            return None;
        }
        let (counts, units) =
            ((finder.expanded(), finder.work()), *[1, 9, 200].choose(&mut self.rng).unwrap());
        assert_eq!(Ok(find_in_slices(&mut finder, &self.map, &query, units).0), whole);
        assert_eq!((finder.expanded(), finder.work()), counts);
        whole.ok()
    }

    pub fn any_cell(&mut self) -> Xy {
        let (left, top) = self.model.origin;
        (left + self.rng.random_range(0..self.model.width), top + self.rng.random_range(0..self.model.height))
    }

    /// An open cell, unless those are scarce.
    pub fn likely_open_cell(&mut self) -> Xy {
        let cells: Vec<Xy> = (0..8).map(|_| self.any_cell()).collect();
        cells.iter().copied().find(|&cell| self.model.is_open(cell)).unwrap_or(cells[0])
    }

    pub fn edit_cell(&mut self) {
        let cell = self.any_cell();
        let slot = self.model.slot(cell);
        let is_wall = self.model.tiles[slot] != 0 && self.rng.random();
        self.model.tiles[slot] = if is_wall { 0 } else { *self.palette.choose(&mut self.rng).unwrap() };
        self.map.set(cell, Terrain::new(self.model.tiles[slot])).unwrap();
    }

    /// Sets a cell, fills a block or a long wall, or stamps noise.
    pub fn edit(&mut self) {
        let corner = self.any_cell();
        let (long, short) = (self.rng.random_range(1..80), self.rng.random_range(1..6));
        let (width, height) =
            *[(1, 1), (short, 4), (long, 1), (1, long), (short, long)].choose(&mut self.rng).unwrap();
        let width = width.min(self.model.origin.0 + self.model.width - corner.0) as u32;
        let height = height.min(self.model.origin.1 + self.model.height - corner.1) as u32;
        let area = Rect::new(corner, (width, height));
        let noisy = self.rng.random_bool(0.25);
        let mut tile = || if self.rng.random() { 0 } else { *self.palette.choose(&mut self.rng).unwrap() };
        let first = tile();
        let tiles: Vec<Terrain> =
            area.cells().map(|_| Terrain::new(if noisy { tile() } else { first })).collect();
        for (cell, tile) in area.cells().zip(&tiles) {
            let slot = self.model.slot(cell.into());
            self.model.tiles[slot] = tile.id();
        }
        match tiles[..] {
            [only] => self.map.set(corner, only),
            _ if noisy => self.map.stamp(corner, &Tiles::new(width, height, tiles).unwrap()),
            _ => self.map.fill(area, Terrain::new(first)),
        }
        .unwrap();
    }

    /// Checks that a path is legal, starts at `start`, and costs what it says, which it returns.
    #[track_caller]
    pub fn validate(&self, path: &Path, start: Xy) -> f64 {
        assert_eq!(path.start(), start);
        assert_eq!(path.cells().last(), Some(path.end()));
        assert_close(path.cost().to_f64(), self.model.walk(path).expect("every step is legal"));
        path.cost().to_f64()
    }
}

/// A map built in one go, with no history of edits.
pub fn build(model: &Model) -> Map {
    let terrain = model.tiles.iter().map(|&id| Terrain::new(id)).collect();
    let mut map = Map::builder(Tiles::new(model.width as u32, model.height as u32, terrain).unwrap())
        .class(Class::new().moves(model.moves).size(model.size as u8))
        .layout(model.layout)
        .origin(model.origin)
        .wrap(model.wrap)
        .build()
        .unwrap();
    map.add_links(model.links.iter().rev().map(|link| Link::new(link.0, link.1, link.2 as u32))).unwrap();
    map
}

pub fn text_map(rows: &[&str], moves: Moves) -> Map {
    Map::builder(rows.join("\n").parse().unwrap()).class(Class::new().moves(moves)).build().unwrap()
}

/// Runs a query in slices, checking that none overruns, and returns the outcome and the number of slices.
pub fn find_in_slices(finder: &mut Finder, map: &Map, query: &Query, units: u64) -> (Outcome, u64) {
    finder.start(map, query).unwrap();
    for slices in 1.. {
        let mut budget = Budget::work(units);
        let outcome = finder.step(map, &mut budget).unwrap();
        assert!(budget.spent() <= units + Budget::MAX_OVERRUN, "a slice of {units} spent {}", budget.spent());
        if outcome != Outcome::Pending {
            return (outcome, slices);
        }
        assert!(budget.is_spent(), "a slice gave up with work to spare");
    }
    unreachable!()
}

/// Runs a query whole and in slices down to a budget of 1, which must agree. Returns the outcome and the work.
#[track_caller]
pub fn find_with_work(map: &Map, query: &Query) -> (Outcome, u64) {
    let mut finder = Finder::new();
    let whole = (finder.find(map, query).unwrap(), finder.work());
    for units in [1, 333] {
        assert_eq!((find_in_slices(&mut finder, map, query, units).0, finder.work()), whole);
    }
    whole
}

/// The eight ways to mirror and turn the cells of a square map.
pub fn symmetries(side: i32) -> impl Iterator<Item = impl Fn(Xy) -> Xy + Copy> {
    (0..8).map(move |way| {
        move |(x, y): Xy| {
            let flip = |value: i32, bit: i32| if way & bit == 0 { value } else { side - 1 - value };
            if way & 4 == 0 { (flip(x, 1), flip(y, 2)) } else { (flip(y, 2), flip(x, 1)) }
        }
    })
}

/// An open square map with these walls.
pub fn walled_map(side: i32, class: Class, walls: impl IntoIterator<Item = Xy>) -> Map {
    let mut terrain = vec![Terrain::OPEN; (side * side) as usize];
    walls.into_iter().for_each(|(x, y)| terrain[(y * side + x) as usize] = Terrain::WALL);
    Map::builder(Tiles::new(side as u32, side as u32, terrain).unwrap()).class(class).build().unwrap()
}
