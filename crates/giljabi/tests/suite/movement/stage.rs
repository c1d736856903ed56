//! A scene, given in its own coordinates, and played in one of its eight orientations.

use giljabi::crowd::{Agent, Crowd, Event, Formation, Order, Progress, Unit, UnitId};
use giljabi::world::{UnitDef, World};
use giljabi::{Budget, Class, ClassId, Map, Rect, Terrain, Tiles, Wrap};

pub const STEP: f32 = 1.0 / 30.0;
pub type Xy = (f32, f32);

pub fn distance(a: impl Into<[f32; 2]>, b: impl Into<[f32; 2]>) -> f32 {
    let (a, b) = (a.into(), b.into());
    (a[0] - b[0]).hypot(a[1] - b[1])
}

/// The events of some steps of a crowd that has no stage.
pub fn play(crowd: &mut Crowd, map: &mut Map, steps: u32) -> Vec<Event> {
    (0..steps).flat_map(|_| crowd.step(map, &mut Budget::work(50_000)).unwrap().to_vec()).collect()
}

enum Player {
    Crowd(Box<(Map, Crowd)>),
    World(Box<World>),
}

pub struct Stage {
    player: Player,
    /// Its bits mirror x, mirror y and swap the axes.
    orientation: u8,
    size: (u32, u32),
    origin: [i32; 2],
    pub budget: u64,
    pub work: u64,
    pub events: Vec<Event>,
}

/// Plays a scene on an open map in every orientation, each with a crowd and with a world.
pub fn in_every_way(size: (u32, u32), scene: impl Fn(&mut Stage)) {
    in_ways(0..16, size, false, scene);
}

/// The same for a slow scene, in which each of the mirrors, the swap and the two players appear twice.
pub fn in_four_ways(size: (u32, u32), scene: impl Fn(&mut Stage)) {
    in_ways([0, 5, 11, 14], size, false, scene);
}

/// Works like `in_every_way`, on a map whose west and east edges are joined.
pub fn in_every_way_wrapped(size: (u32, u32), scene: impl Fn(&mut Stage)) {
    in_ways(0..16, size, true, scene);
}

fn in_ways(ways: impl IntoIterator<Item = u8>, size: (u32, u32), wraps: bool, scene: impl Fn(&mut Stage)) {
    for way in ways {
        println!("orientation {}, in a {}", way % 8, if way < 8 { "crowd" } else { "world" });
        let (width, height) = if way & 4 == 0 { size } else { (size.1, size.0) };
        let origin = [[0, 0], [-300, 41], [1000, -2000]][usize::from(way % 3)];
        let map = Map::builder(Tiles::filled(width, height, Terrain::OPEN).unwrap())
            .origin(origin)
            .wrap(if wraps { [Wrap::X, Wrap::Y][usize::from(way >> 2 & 1)] } else { Wrap::None })
            .build()
            .unwrap();
        let crowd = Crowd::new(&map, STEP).unwrap();
        let player = match way {
            ..8 => Player::Crowd(Box::new((map, crowd))),
            _ => Player::World(Box::new(World::new(map, STEP).unwrap())),
        };
        scene(&mut Stage {
            player,
            orientation: way % 8,
            size,
            origin,
            budget: 50_000,
            work: 0,
            events: Vec::new(),
        });
    }
}

/// A value of `Agent` or of `UnitDef`, which have the same setters.
#[derive(Clone, Copy)]
pub struct Kind(pub Agent, pub UnitDef);

macro_rules! kind {
    ($($setter:ident($value:expr)),*) => {
        $crate::movement::stage::Kind(
            giljabi::crowd::Agent::new()$(.$setter($value))*,
            giljabi::world::UnitDef::new()$(.$setter($value))*,
        )
    };
}
pub(crate) use kind;

impl Stage {
    fn mirrored(&self, (x, y): Xy) -> [f32; 2] {
        let flip =
            |at: f32, size: u32, bit: u8| if self.orientation & bit == 0 { at } else { size as f32 - at };
        [flip(x, self.size.0, 1), flip(y, self.size.1, 2)]
    }

    fn swapped<T>(&self, [x, y]: [T; 2]) -> [T; 2] {
        if self.orientation & 4 == 0 { [x, y] } else { [y, x] }
    }

    /// A point of the scene, on the map.
    pub fn point(&self, point: Xy) -> [f32; 2] {
        let [x, y] = self.swapped(self.mirrored(point));
        [x + self.origin[0] as f32, y + self.origin[1] as f32]
    }

    pub fn cell(&self, (x, y): (i32, i32)) -> [i32; 2] {
        self.point((x as f32 + 0.5, y as f32 + 0.5)).map(|part| part.floor() as i32)
    }

    /// Where a unit is in the scene.
    pub fn at(&self, unit: UnitId) -> Xy {
        let [x, y] = self.unit(unit).position();
        self.mirrored(self.swapped([x - self.origin[0] as f32, y - self.origin[1] as f32]).into()).into()
    }

    pub fn crowd(&self) -> &Crowd {
        match &self.player {
            Player::Crowd(both) => &both.1,
            Player::World(world) => world.crowd(),
        }
    }

    pub fn world(&mut self) -> Option<&mut World> {
        if let Player::World(world) = &mut self.player { Some(world) } else { None }
    }

    pub fn unit(&self, unit: UnitId) -> Unit<'_> {
        self.crowd().unit(unit).unwrap()
    }

    pub fn map(&mut self) -> &mut Map {
        match &mut self.player {
            Player::Crowd(both) => &mut both.0,
            Player::World(world) => world.map_mut(),
        }
    }

    pub fn rect(&self, (x, y): (i32, i32), (width, height): (u32, u32)) -> Rect {
        let (a, b) = (self.cell((x, y)), self.cell((x + width as i32 - 1, y + height as i32 - 1)));
        Rect::new((a[0].min(b[0]), a[1].min(b[1])), self.swapped([width, height]))
    }

    pub fn fill(&mut self, corner: (i32, i32), size: (u32, u32), terrain: Terrain) {
        let area = self.rect(corner, size);
        self.map().fill(area, terrain).unwrap();
    }

    pub fn wall(&mut self, corner: (i32, i32), size: (u32, u32)) {
        self.fill(corner, size, Terrain::WALL);
    }

    pub fn class_of_size(&mut self, size: u8) -> ClassId {
        self.map().add_class(Class::new().size(size)).unwrap()
    }

    pub fn add(&mut self, kind: Kind, at: Xy) -> UnitId {
        let at = self.point(at);
        match &mut self.player {
            Player::Crowd(both) => both.1.add(&both.0, &kind.0, at).unwrap(),
            Player::World(world) => world.spawn(&kind.1, at).unwrap(),
        }
    }

    pub fn add_group(&mut self, kind: Kind, cell: (i32, i32), count: usize) -> Vec<UnitId> {
        let cell = self.cell(cell);
        match &mut self.player {
            Player::Crowd(both) => both.1.add_group(&both.0, &kind.0, cell, count).unwrap(),
            Player::World(world) => world.spawn_crowd(&kind.1, cell, count).unwrap(),
        }
    }

    pub fn change(&mut self, unit: UnitId, kind: Kind) {
        match &mut self.player {
            Player::Crowd(both) => both.1.set_agent(&both.0, unit, &kind.0).unwrap(),
            Player::World(world) => world.set_def(unit, &kind.1).unwrap(),
        }
    }

    /// Puts a unit somewhere, or takes it off the map.
    pub fn place(&mut self, unit: UnitId, at: Option<Xy>) {
        match (at.map(|at| self.point(at)), &mut self.player) {
            (Some(at), Player::Crowd(both)) => both.1.place(&both.0, unit, at),
            (Some(at), Player::World(world)) => world.place(unit, at),
            (None, Player::Crowd(both)) => both.1.take_off_map(unit),
            (None, Player::World(world)) => world.take_off_map(unit),
        }
        .unwrap();
    }

    pub fn ally(&mut self, a: u8, b: u8) {
        match &mut self.player {
            Player::Crowd(both) => both.1.set_allied(a, b, true).unwrap(),
            Player::World(world) => world.set_allied(a, b, true).unwrap(),
        }
    }

    pub fn order(&mut self, units: &[UnitId], order: &Order) {
        units.iter().for_each(|&unit| match &mut self.player {
            Player::Crowd(both) => both.1.order(unit, order).unwrap(),
            Player::World(world) => world.order(unit, order).unwrap(),
        });
    }

    pub fn order_group(&mut self, units: &[UnitId], order: &Order, formation: Formation) {
        match &mut self.player {
            Player::Crowd(both) => both.1.order_group(units, order, formation).unwrap(),
            Player::World(world) => world.order_group(units, order, formation).unwrap(),
        }
    }

    /// Sends units to a cell, which in a world is `World::send`.
    pub fn send(&mut self, units: &[UnitId], cell: (i32, i32)) {
        let (point, cell) = (self.point((cell.0 as f32 + 0.5, cell.1 as f32 + 0.5)), self.cell(cell));
        match self.world() {
            Some(world) => units.iter().for_each(|&unit| world.send(unit, cell).unwrap()),
            None => self.order(units, &Order::to(point)),
        }
    }

    /// Plays one step, and returns its events.
    pub fn step(&mut self) -> Vec<Event> {
        let budget = &mut Budget::work(self.budget);
        match &mut self.player {
            Player::Crowd(both) => drop(both.1.step(&mut both.0, budget).unwrap()),
            Player::World(world) => drop(world.tick(budget).unwrap()),
        }
        self.work += budget.spent();
        let events = self.crowd().events().to_vec();
        self.events.extend(&events);
        events
    }

    pub fn play(&mut self, steps: u32) {
        (0..steps).for_each(|_| drop(self.step()));
    }

    /// Plays until these units have arrived, calls `watch` after each step, and returns the number of steps.
    #[track_caller]
    pub fn watch_arrival(&mut self, units: &[UnitId], most_steps: u32, mut watch: impl FnMut(&Self)) -> u32 {
        for step in 1..=most_steps {
            self.step();
            watch(self);
            if units.iter().all(|&unit| self.unit(unit).order().is_none()) {
                let failed = units
                    .iter()
                    .map(|&unit| self.unit(unit))
                    .find(|unit| unit.progress() != Progress::Arrived);
                let is_stranded =
                    |event: &&Event| matches!(event, Event::Stranded { unit, .. } if units.contains(unit));
                assert_eq!(self.events.iter().find(is_stranded), None, "{failed:?}");
                return step;
            }
        }
        let late: Vec<_> = units
            .iter()
            .filter(|&&unit| self.unit(unit).order().is_some())
            .map(|&unit| self.unit(unit))
            .collect();
        panic!(
            "after {most_steps} steps, {} units are still on their way, such as {:?}",
            late.len(),
            late[0]
        );
    }

    #[track_caller]
    pub fn arrive(&mut self, units: &[UnitId], most_steps: u32) -> u32 {
        self.watch_arrival(units, most_steps, |_| ())
    }

    pub fn middle(&self, units: &[UnitId]) -> Xy {
        let sum =
            units.iter().map(|&unit| self.at(unit)).fold((0.0, 0.0), |sum, at| (sum.0 + at.0, sum.1 + at.1));
        (sum.0 / units.len() as f32, sum.1 / units.len() as f32)
    }
}
