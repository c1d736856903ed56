//! A small strategy game on a `Crowd`, with its own economy and combat.
//!
//! Workers fell a forest, and the wood pays for an army. The army marches in ranks through the gap that they have cut,
//! and storms a fort with its flyers and an ally.

use std::collections::BTreeMap;

use giljabi::crowd::{Agent, Crowd, Event, Formation, Hindrance, Order, UnitId};
use giljabi::{Budget, Cell, Class, ClassId, Goal, Map, Rect, Result, Terrain, Tiles};

const TREE: Terrain = Terrain::new(2);
const PLAYER: u8 = 0;
const ALLY: u8 = 1;
const ENEMY: u8 = 2;
const HALL: Cell = Cell::new(4, 15);
const FORT: (f32, f32) = (55.0, 15.0);
const PRICE_OF_ARMY: u32 = 36;
const STEPS_A_SECOND: u64 = 30;
const SIGHT: f32 = 7.0;

#[derive(Clone, Copy, PartialEq)]
enum Job {
    Fetching,
    Felling { tree: Cell, done_at: u64 },
    Carrying,
}

struct Soldier {
    health: i32,
    /// From its edge to its target's edge.
    range: f32,
    target: Option<UnitId>,
}

struct Game {
    map: Map,
    crowd: Crowd,
    workers: BTreeMap<UnitId, Job>,
    soldiers: BTreeMap<UnitId, Soldier>,
    wood: u32,
}

fn main() -> Result<()> {
    let mut map =
        Map::builder(Tiles::filled(64, 30, Terrain::OPEN)?).class(Class::new().forbid(TREE)).build()?;
    map.fill(Rect::new((20, 0), (3, 30)), TREE)?;
    for corner in [(46, 0), (46, 18)] {
        map.fill(Rect::new(corner, (2, 12)), Terrain::WALL)?;
    }
    let crowd = Crowd::new(&map, 1.0 / STEPS_A_SECOND as f32)?;
    let mut game = Game { map, crowd, workers: BTreeMap::new(), soldiers: BTreeMap::new(), wood: 0 };
    game.crowd.set_allied(PLAYER, ALLY, true)?;
    for worker in game.crowd.add_group(&game.map, &Agent::new(), HALL, 8)? {
        game.fetch_wood(worker)?;
    }
    for guard in game.recruit(Agent::new().side(ENEMY), (52, 15), 30, 0.3)? {
        game.crowd.order(guard, &Order::hold())?;
    }

    while game.wood < PRICE_OF_ARMY {
        game.step()?;
    }
    println!("After {} s the workers have brought {} wood.", game.seconds(), game.wood);
    game.raise_army()?;
    (0..14 * STEPS_A_SECOND).try_for_each(|_| game.step())?;
    game.print()?;
    while game.count(ENEMY) > 0 {
        game.step()?;
    }
    println!(
        "After {} s the fort falls to {} soldiers and {} allies.",
        game.seconds(),
        game.count(PLAYER),
        game.count(ALLY)
    );
    assert!(
        game.count(PLAYER) >= 20 && game.wood > PRICE_OF_ARMY,
        "the army wins well, and the work goes on"
    );
    Ok(())
}

impl Game {
    fn raise_army(&mut self) -> Result<()> {
        let large = self.map.add_class(Class::new().size(2).forbid(TREE))?;
        let flying = self.map.add_class(Class::new().cost(TREE, 1).cost(Terrain::WALL, 1))?;
        let tank =
            Agent::new().class(large).radius(0.8).speed(2.5).mass(10.0).acceleration(6.0).turn_rate(2.0);
        let swordsmen = self.recruit(Agent::new().speed(4.0), (13, 6), 18, 0.3)?;
        let archers = self.recruit(Agent::new(), (8, 6), 12, 4.0)?;
        let tanks = self.recruit(tank, (9, 23), 3, 3.0)?;
        let flyers = self.recruit(Agent::new().class(flying).layer(1).speed(5.0), (3, 3), 4, 2.0)?;
        let allies = self.recruit(Agent::new().side(ALLY), (33, 26), 10, 0.3)?;

        let attack = Order::through([(30.0, 15.0), FORT]);
        self.crowd.order_group(&[swordsmen, archers].concat(), &attack, Formation::Ranks(6))?;
        self.crowd.order_group(&tanks, &attack, Formation::Keep)?;
        flyers
            .into_iter()
            .chain(allies)
            .try_for_each(|escort| self.crowd.order(escort, &Order::follow(tanks[0], 2.0)))
    }

    fn recruit(&mut self, agent: Agent, cell: (i32, i32), count: usize, range: f32) -> Result<Vec<UnitId>> {
        let units = self.crowd.add_group(&self.map, &agent, cell, count)?;
        self.soldiers.extend(units.iter().map(|&unit| (unit, Soldier { health: 12, range, target: None })));
        Ok(units)
    }

    fn step(&mut self) -> Result<()> {
        assert!(self.seconds() < 180, "the game ends in three minutes");
        for event in self.crowd.step(&mut self.map, &mut Budget::work(20_000))?.to_vec() {
            match event {
                Event::Arrived { unit, .. } if self.workers.contains_key(&unit) => self.start_work(unit)?,
                // It picks another target when it next fights.
                Event::Stranded { why: Hindrance::LeaderGone, .. } => {}
                Event::Stranded { unit, why, .. } => panic!("{unit:?} is stranded: {why}"),
                _ => {}
            }
        }
        for (worker, job) in self.workers.clone() {
            if let Job::Felling { tree, done_at } = job
                && done_at == self.crowd.ticks()
            {
                self.map.set(tree, Terrain::OPEN)?;
                self.workers.insert(worker, Job::Carrying);
                self.crowd.order(worker, &Order::reach(Goal::within(2, HALL)))?;
            }
        }
        if self.crowd.ticks().is_multiple_of(STEPS_A_SECOND / 2) {
            Vec::from_iter(self.soldiers.keys().copied())
                .into_iter()
                .try_for_each(|unit| self.fight(unit))?;
        }
        Ok(())
    }

    /// A tree beside a cell, which no worker is felling.
    fn tree_beside(&self, cell: Cell) -> Option<Cell> {
        let is_taken =
            |cell| self.workers.values().any(|job| matches!(job, Job::Felling { tree, .. } if *tree == cell));
        let beside = [(1, 0), (0, 1), (0, -1), (-1, 0)].map(|(x, y)| Cell::new(cell.x + x, cell.y + y));
        beside.into_iter().find(|&cell| self.map.terrain(cell) == Some(TREE) && !is_taken(cell))
    }

    fn fetch_wood(&mut self, worker: UnitId) -> Result<()> {
        self.workers.insert(worker, Job::Fetching);
        let is_workplace =
            |&cell: &Cell| self.map.is_open(ClassId::DEFAULT, cell) && self.tree_beside(cell).is_some();
        let workplaces = Vec::from_iter(self.map.bounds().cells().filter(is_workplace));
        if workplaces.is_empty() {
            Ok(())
        } else {
            self.crowd.order(worker, &Order::reach(Goal::any(workplaces)))
        }
    }

    fn start_work(&mut self, worker: UnitId) -> Result<()> {
        let cell = self.crowd.unit(worker)?.cell();
        match (self.workers[&worker], self.tree_beside(cell)) {
            (Job::Fetching, Some(tree)) => {
                self.workers
                    .insert(worker, Job::Felling { tree, done_at: self.crowd.ticks() + STEPS_A_SECOND });
                self.crowd.face(worker, [(tree.x - cell.x) as f32, (tree.y - cell.y) as f32])
            }
            (job, _) => {
                self.wood += u32::from(job == Job::Carrying);
                self.fetch_wood(worker)
            }
        }
    }

    /// Has a soldier close on the nearest enemy in sight, and hit it if it is in range. Guards keep their posts.
    fn fight(&mut self, id: UnitId) -> Result<()> {
        let (Ok(unit), Some(soldier)) = (self.crowd.unit(id), self.soldiers.get_mut(&id)) else {
            return Ok(());
        };
        let (side, range) = (unit.side(), soldier.range);
        let found =
            self.crowd.nearest(unit.position(), SIGHT, |other| !self.crowd.is_allied(side, other.side()))?;
        let had_target = std::mem::replace(&mut soldier.target, found).is_some();
        let Some(target) = found else {
            return if had_target && side != ENEMY {
                self.crowd.order(id, &Order::near(FORT))
            } else {
                Ok(())
            };
        };
        let (enemy, [x, y]) = (self.crowd.unit(target)?, unit.position());
        let gap = (enemy.position()[0] - x).hypot(enemy.position()[1] - y) - unit.radius() - enemy.radius();
        if side != ENEMY {
            self.crowd.order(id, &Order::follow(target, range))?;
        }
        if let Some(victim) = self.soldiers.get_mut(&target).filter(|_| gap <= range) {
            victim.health -= 1;
            if victim.health == 0 {
                self.soldiers.remove(&target);
                self.crowd.remove(target)?;
            }
        }
        Ok(())
    }

    fn count(&self, side: u8) -> usize {
        self.crowd
            .units()
            .filter(|unit| unit.side() == side && self.soldiers.contains_key(&unit.id()))
            .count()
    }

    fn print(&self) -> Result<()> {
        for cell in self.map.bounds().cells() {
            let unit = self.crowd.nearest([cell.x as f32 + 0.5, cell.y as f32 + 0.5], 0.6, |_| true)?;
            let letter = match (unit, self.map.terrain(cell)) {
                (Some(unit), _) if self.workers.contains_key(&unit) => 'w',
                (Some(unit), _) => ['o', 'a', 'X'][usize::from(self.crowd.unit(unit)?.side())],
                (_, Some(TREE)) => 'T',
                (_, Some(Terrain::WALL)) => '#',
                _ => '.',
            };
            print!("{letter}{}", if cell.x + 1 == self.map.width() as i32 { "\n" } else { "" });
        }
        Ok(())
    }

    fn seconds(&self) -> u64 {
        self.crowd.ticks() / STEPS_A_SECOND
    }
}
