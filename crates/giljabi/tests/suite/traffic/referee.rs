//! Runs a traffic, and checks each of its ticks against the oracle's model of the map.

use std::collections::BTreeMap;

use giljabi::traffic::{Agent, Event, Hindrance, Traffic, UnitId};
use giljabi::{Budget, Class, ClassId, Edge, Goal, Layout, Link, Map, Moves, Place, Terrain, Wrap};

use crate::oracle::{Model, Xy, least_costs};
use crate::rules::oracle::{At, Rules, Toll, at, place};
use crate::scenes::build;

/// How an order ended.
pub type Ending = Result<(), Hindrance>;

pub struct Game {
    /// The model for the units of the first class.
    pub rules: Rules,
    pub map: Map,
    pub traffic: Traffic,
    /// The work that each tick may do.
    pub work: u64,
    pub may_swap: bool,
    /// The ending of each unit's last order, and the tick of that.
    pub endings: BTreeMap<UnitId, (Ending, u64)>,
    /// How many steps each unit has taken.
    pub steps: BTreeMap<UnitId, u32>,
    sizes: BTreeMap<UnitId, i32>,
    classes: BTreeMap<i32, ClassId>,
    /// The cells of each order that has not ended.
    goals: BTreeMap<UnitId, Vec<At>>,
}

/// The model of a text map with `#` for walls, digits for costs, and anything else for open ground.
pub fn model_of(rows: &[&str], moves: Moves) -> Model {
    let tile = |letter: char| if letter == '#' { 0 } else { letter.to_digit(10).unwrap_or(1) as u8 };
    Model {
        width: rows[0].len() as i32,
        height: rows.len() as i32,
        origin: (0, 0),
        layout: Layout::Square,
        wrap: Wrap::None,
        moves,
        size: 1,
        tiles: rows.iter().flat_map(|row| row.chars().map(tile)).collect(),
        links: Vec::new(),
    }
}

/// The moves from a cell. A unit can step out of a wall, but cannot take a link there.
fn moves(rules: &Rules, from: At) -> Vec<(At, f64)> {
    let mut moves = rules.map_moves(from);
    moves.retain(|step| !rules.links.contains_key(&(from, step.0)) || rules.is_open(from));
    moves
}

impl Game {
    /// A game on one floor.
    pub fn new(model: Model, time_step: Option<f32>) -> Self {
        let map = build(&model);
        let rules = Rules {
            links: model.links.iter().map(|&(from, to, cost)| (((0, from), (0, to)), cost)).collect(),
            floors: vec![model],
            unit_diagonals: false,
            edges: Default::default(),
            marks: BTreeMap::new(),
            start: None,
        };
        Self::with_rules(rules, map, ClassId::DEFAULT, time_step)
    }

    /// `rules` is the model of `map` for `class`.
    pub fn with_rules(rules: Rules, map: Map, class: ClassId, time_step: Option<f32>) -> Self {
        let traffic = time_step.map_or(Traffic::turn_based(&map), |step| Traffic::new(&map, step).unwrap());
        Self {
            classes: BTreeMap::from([(rules.shape().size, class)]),
            rules,
            map,
            traffic,
            work: u64::MAX,
            may_swap: false,
            endings: BTreeMap::new(),
            steps: BTreeMap::new(),
            sizes: BTreeMap::new(),
            goals: BTreeMap::new(),
        }
    }

    /// A turn-based game on a text map with four moves.
    pub fn on(rows: &[&str]) -> Self {
        Self::new(model_of(rows, Moves::Four), None)
    }

    /// A game on several floors. Each staircase costs 1.
    pub fn on_floors(floors: Vec<Model>, stairs: &[[At; 2]], time_step: Option<f32>) -> Self {
        let Self { mut rules, map, .. } = Self::new(floors[0].clone(), None);
        let builder = Map::builder(map.tiles()).class(Class::new().moves(floors[0].moves));
        let mut map = floors[1..]
            .iter()
            .fold(builder, |builder, floor| builder.floor(build(floor).tiles()))
            .build()
            .unwrap();
        map.add_links(stairs.iter().flat_map(|&[a, b]| Link::new(place(a), place(b), 1).both_ways()))
            .unwrap();
        rules.floors = floors;
        rules.links.extend(stairs.iter().flat_map(|&[a, b]| [((a, b), 1.0), ((b, a), 1.0)]));
        Self::with_rules(rules, map, ClassId::DEFAULT, time_step)
    }

    /// Closes the step from one cell of floor 0 to its neighbour.
    pub fn close(&mut self, from: Xy, to: Xy) {
        self.rules.edges[0].insert(((0, from), (0, to)), Toll::Closed);
        self.map.add_edges([Edge::new(from, to).closed()]).unwrap();
    }

    pub fn with_swaps(mut self) -> Self {
        self.traffic.set_friends_swap(true);
        Self { may_swap: true, ..self }
    }

    pub fn try_add(&mut self, agent: Agent, size: i32, cell: impl Into<Place>) -> giljabi::Result<UnitId> {
        let class = Class::new().moves(self.rules.shape().moves).size(size as u8);
        let class = if self.rules.unit_diagonals { class.diagonals_cost_one() } else { class };
        let class = *self.classes.entry(size).or_insert_with(|| self.map.add_class(class).unwrap());
        let unit = self.traffic.add(&self.map, &agent.class(class), cell)?;
        self.sizes.insert(unit, size);
        self.steps.insert(unit, 0);
        Ok(unit)
    }

    pub fn add(&mut self, cell: impl Into<Place>) -> UnitId {
        self.try_add(Agent::new(), 1, cell).unwrap()
    }

    /// Adds a unit with an order.
    pub fn trip(&mut self, from: impl Into<Place>, to: impl Into<Place>) -> UnitId {
        let unit = self.add(from);
        self.order(unit, to);
        unit
    }

    pub fn order(&mut self, unit: UnitId, cell: impl Into<Place>) {
        let cell = cell.into();
        self.order_to(unit, cell.into(), vec![cell]);
    }

    /// `cells` are those of the goal.
    pub fn order_to(&mut self, unit: UnitId, goal: Goal, cells: Vec<impl Into<Place>>) {
        self.traffic.order(unit, goal).unwrap();
        self.goals.insert(unit, cells.into_iter().map(|cell| at(cell.into())).collect());
        self.endings.remove(&unit);
    }

    pub fn stop(&mut self, unit: UnitId) {
        self.traffic.stop(unit).unwrap();
        self.goals.remove(&unit);
    }

    pub fn remove(&mut self, unit: UnitId) {
        self.traffic.remove(unit).unwrap();
        self.goals.remove(&unit);
    }

    pub fn set(&mut self, cell: Xy, tile: u8) {
        let slot = self.rules.shape().slot(cell);
        self.rules.floors[0].tiles[slot] = tile;
        self.map.set(cell, Terrain::new(tile)).unwrap();
    }

    pub fn cell(&self, unit: UnitId) -> Xy {
        self.traffic.unit(unit).unwrap().cell().into()
    }

    pub fn at(&self, unit: UnitId) -> At {
        at(self.traffic.unit(unit).unwrap().place())
    }

    pub fn ending(&self, unit: UnitId) -> Option<Ending> {
        self.endings.get(&unit).map(|ending| ending.0)
    }

    pub fn rules_for(&self, unit: UnitId) -> Rules {
        self.rules_for_size(self.sizes[&unit])
    }

    fn rules_for_size(&self, size: i32) -> Rules {
        let mut rules = self.rules.clone();
        if size != rules.shape().size {
            rules.floors.iter_mut().for_each(|floor| floor.size = size);
            rules.edges[1].clear();
        }
        rules
    }

    /// Runs until every order has ended and every unit is at rest, and returns the number of ticks.
    #[track_caller]
    pub fn settle(&mut self, most_ticks: u64) -> u64 {
        let is_resting = |unit: giljabi::traffic::Unit<'_>| {
            unit.order().is_none() && (unit.destination() == Some(unit.place()) || unit.is_busy())
        };
        let mut ticks = 0;
        while !self.traffic.units().all(is_resting) {
            assert!(ticks < most_ticks, "not at rest after {ticks} ticks:\n{}", self.picture());
            self.tick();
            ticks += 1;
        }
        ticks
    }

    pub fn tick(&mut self) {
        let before: Vec<_> = self.traffic.units().map(|unit| (unit.id(), at(unit.place()))).collect();
        let events = self.traffic.step(&self.map, &mut Budget::work(self.work)).unwrap().to_vec();
        let models: BTreeMap<i32, Rules> =
            self.classes.keys().map(|&size| (size, self.rules_for_size(size))).collect();
        let mut covered = BTreeMap::new();
        for &(id, from) in &before {
            let (unit, rules) = (self.traffic.unit(id).unwrap(), &models[&self.sizes[&id]]);
            let to = at(unit.place());
            if to != from {
                assert!(
                    moves(rules, from).iter().any(|step| step.0 == to),
                    "{id:?} jumped from {from:?} to {to:?}"
                );
                assert!(!unit.is_busy(), "{id:?} is busy, and moved");
                assert_eq!(at(unit.previous_place()), from);
                *self.steps.get_mut(&id).unwrap() += 1;
            }
            for cell in rules.under(to) {
                assert!(covered.insert(cell, id).is_none_or(|other| other == id), "two units share {cell:?}");
                assert_eq!(self.traffic.unit_at(place(cell)).map(|unit| unit.id()), Some(id));
            }
        }
        self.check_crossings(&models, &before);
        for event in events {
            self.check_event(event);
        }
        assert!(
            self.traffic.units().all(|unit| unit.order().is_some() == self.goals.contains_key(&unit.id()))
        );
    }

    /// No step that starts in this tick may run against or across another that has not ended.
    fn check_crossings(&self, models: &BTreeMap<i32, Rules>, before: &[(UnitId, At)]) {
        let (mut moves, mut forbidden) = (BTreeMap::new(), Vec::new());
        let diagonals = self.rules.shape().diagonals();
        for &(id, was) in before {
            let (unit, rules) = (self.traffic.unit(id).unwrap(), &models[&self.sizes[&id]]);
            let (from, to) = (at(unit.previous_place()), at(unit.place()));
            let is_new = to != was;
            if !is_new && unit.step_fraction() == 1.0 {
                continue;
            }
            let diagonal = diagonals.iter().find(|[by, ..]| rules.moved(from, *by) == Some(to));
            for (from, to) in rules.under(from).into_iter().zip(rules.under(to)) {
                moves.insert((from, to), id);
                if is_new && !(self.may_swap && self.sizes[&id] == 1) {
                    forbidden.push(((to, from), id));
                }
                let beside = diagonal.and_then(|&[_, a, b]| rules.moved(from, a).zip(rules.moved(from, b)));
                if let Some((a, b)) = beside.filter(|_| is_new) {
                    forbidden.extend([((a, b), id), ((b, a), id)]);
                }
            }
        }
        for (step, id) in forbidden {
            assert!(moves.get(&step).is_none_or(|&other| other == id), "{id:?} crosses the step {step:?}");
        }
    }

    fn check_event(&mut self, event: Event) {
        let (id, ending) = match event {
            Event::Arrived { unit, .. } => (unit, Ok(())),
            Event::Stranded { unit, why, .. } => (unit, Err(why)),
            _ => panic!("{event:?} is unknown"),
        };
        let goal = self.goals.remove(&id).expect("only an order ends with an event");
        let (unit, rules) = (self.traffic.unit(id).unwrap(), self.rules_for(id));
        let here = at(unit.place());
        match ending {
            Ok(()) => {
                assert!(goal.contains(&here) && unit.step_fraction() == 1.0, "{id:?} arrived at {here:?}");
            }
            Err(Hindrance::GoalBlocked) => assert!(goal.iter().all(|&cell| !rules.is_open(cell))),
            // The unit may have been pushed since its search began.
            Err(Hindrance::Unreachable) => assert!([here, at(unit.previous_place())].iter().any(|&from| {
                let reached = least_costs(from, |cell| moves(&rules, cell));
                goal.iter().all(|cell| !reached.contains_key(cell) || !rules.is_open(*cell))
            })),
            Err(Hindrance::Buried) => assert!(!rules.is_open(here) && moves(&rules, here).is_empty()),
            Err(_) => {}
        }
        self.endings.insert(id, (ending, self.traffic.ticks()));
    }

    /// The floors with a letter for each unit, which is a capital if the unit has an order.
    pub fn picture(&self) -> String {
        let shape = self.rules.shape();
        let letter = |cell: At| match self.traffic.unit_at(place(cell)) {
            Some(unit) => {
                char::from(if unit.order().is_some() { b'A' } else { b'a' } + (unit.id().index() % 26) as u8)
            }
            None if self.rules.floors[usize::from(cell.0)].tiles[shape.slot(cell.1)] == 0 => '#',
            None => '.',
        };
        let cells = self.rules.places();
        cells
            .chunks(shape.width as usize)
            .flat_map(|row| row.iter().map(|&cell| letter(cell)).chain(['\n']))
            .collect()
    }
}
