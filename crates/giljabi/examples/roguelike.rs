//! A roguelike that plays itself. The hero explores two floors, and goblins surround the hero until they are hurt.
//!
//! It has diagonals that cost 1, windows, auto-explore, and monsters that surround and flee.

use giljabi::sense::{Fog, Sight, Visibility};
use giljabi::{
    Class, FieldQuery, Goal, Map, MapBuilder, Moves, Overlay, Place, Query, Rect, Result, Survey, Terrain,
};

/// Nobody can walk through a window, but everybody can see through it.
const WINDOW: Terrain = Terrain::new(9);
const DUNGEON: &str = "
###############################
#......#.........#............#
#......9.........#...##..##...#
#......#.........9............#
#......####.######...##..##...#
#................#............#
#......####.####.######.#######
########....#....#............#
#...........#................>#
###############################
---
###############################
#.........#########...........#
#..#...#......................#
#.........#########.#########.#
#..#...#..9.......#.#.......#.#
#.........#.......#.#.......#.#
#####.#####.......#.#####.###.#
#...........................#.#
#####.......................#<#
###############################";
const SIGHT_RADIUS: u32 = 7;

struct Goblin {
    place: Place,
    is_hurt: bool,
    is_awake: bool,
}

struct Game {
    map: Map,
    sight: Sight,
    /// What the hero knows.
    fog: Fog,
    hero: Place,
    goblins: Vec<Goblin>,
}

impl Game {
    fn is_next_to_hero(&self, place: Place) -> bool {
        self.sight.sees(&self.map, self.hero, place, 1) == Ok(true)
    }

    fn goblins_as_obstacles(&self) -> Overlay {
        let mut overlay = Overlay::new();
        self.goblins.iter().for_each(|goblin| overlay.occupy(goblin.place));
        overlay
    }

    /// Hits a goblin, or else walks toward the nearest unseen cell. Returns false when nothing is left to see.
    fn move_hero(&mut self) -> Result<bool> {
        self.fog.look(&self.map, self.hero, SIGHT_RADIUS)?;
        let is_target = |goblin: &Goblin| self.is_next_to_hero(goblin.place);
        if let Some(index) = self.goblins.iter().position(is_target) {
            // The first hit hurts a goblin, and the second kills it.
            if std::mem::replace(&mut self.goblins[index].is_hurt, true) {
                self.goblins.remove(index);
            }
            return Ok(true);
        }
        let is_unseen = |place: Place| self.fog.visibility(place) == Visibility::Unseen;
        let outcome = self.fog.map().nearest_place(&Survey::new(self.hero), is_unseen)?;
        let Some(next) = outcome.path().and_then(|path| path.places().nth(1)) else { return Ok(false) };
        // The far end of a staircase is out of sight, so a goblin may stand there.
        self.fog.reveal(&self.map, Rect::new(next.cell, (1, 1)).on_floor(next.floor))?;
        if self.map.terrain(next) == Some(Terrain::OPEN)
            && self.goblins.iter().all(|goblin| goblin.place != next)
        {
            self.hero = next;
        }
        Ok(true)
    }

    fn move_goblin(&mut self, index: usize) -> Result<()> {
        let Goblin { place, is_hurt, is_awake } = self.goblins[index];
        if !(is_awake || self.sight.sees(&self.map, place, self.hero, SIGHT_RADIUS)?) {
            return Ok(());
        }
        let mut obstacles = self.goblins_as_obstacles();
        obstacles.occupy(self.hero);
        let next = if is_hurt {
            self.map
                .field_with(&FieldQuery::new([self.hero]).overlay(&obstacles).flee(1.5))?
                .next_place(place)
        } else {
            // The other goblins occupy their cells, so each goblin goes round them to a free side of the hero.
            let query = Query::new(place, Goal::ring(1..=1, self.hero)).overlay(&obstacles).or_nearest();
            self.map.find(&query)?.path().and_then(|path| path.places().nth(1))
        };
        self.goblins[index] = Goblin { place: next.unwrap_or(place), is_hurt, is_awake: true };
        Ok(())
    }

    fn draw(&self) {
        for place in self.map.bounds().on_floor(self.hero.floor).places() {
            let goblin = self.goblins.iter().find(|goblin| goblin.place == place);
            let letter = match (self.fog.visibility(place), goblin, self.map.terrain(place)) {
                _ if place == self.hero => '@',
                (Visibility::Unseen, ..) => ' ',
                (_, Some(goblin), _) if goblin.is_hurt => 'h',
                (_, Some(_), _) => 'g',
                (.., Some(Terrain::WALL)) => '#',
                (.., Some(WINDOW)) => '+',
                _ => '.',
            };
            print!("{letter}{}", if place.cell.x + 1 == self.map.width() as i32 { "\n" } else { "" });
        }
    }
}

fn main() -> Result<()> {
    let walker = Class::new().moves(Moves::EightCut).diagonals_cost_one().forbid(WINDOW);
    let (map, sight) = (DUNGEON.parse::<MapBuilder>()?.class(walker).build()?, Sight::new().close_gaps());
    let lairs =
        [((9, 1), 0), ((10, 2), 0), ((9, 3), 0), ((12, 4), 1), ((13, 4), 1), ((12, 5), 1), ((14, 5), 1)];
    let goblins =
        lairs.map(|(cell, floor)| Goblin { place: Place::new(cell, floor), is_hurt: false, is_awake: false });
    let fog = Fog::new(&map).sight(sight.clone());
    let mut game = Game { map, sight, fog, hero: Place::new((2, 2), 0), goblins: goblins.into() };

    let (mut turns, mut most_attackers, mut escapes) = (0, 0, 0);
    while game.move_hero()? {
        for index in 0..game.goblins.len() {
            let was_in_danger =
                game.goblins[index].is_hurt && game.is_next_to_hero(game.goblins[index].place);
            game.move_goblin(index)?;
            escapes += usize::from(was_in_danger && !game.is_next_to_hero(game.goblins[index].place));
        }
        let attackers = game.goblins.iter().filter(|goblin| game.is_next_to_hero(goblin.place)).count();
        if attackers > most_attackers {
            most_attackers = attackers;
            if attackers > 2 {
                println!("In turn {turns}, {attackers} goblins surround the hero:");
                game.draw();
            }
        }
        let mut places: Vec<Place> =
            game.goblins.iter().map(|goblin| goblin.place).chain([game.hero]).collect();
        places.sort();
        assert!(places.windows(2).all(|pair| pair[0] != pair[1]), "two creatures share a cell");
        turns += 1;
        assert!(turns < 1000, "exploring should end");
    }

    let reachable = game.map.range(&Survey::new(game.hero))?;
    assert!(reachable.places().all(|(place, _)| game.fog.visibility(place) != Visibility::Unseen));
    assert!(most_attackers >= 3 && escapes >= 3, "{most_attackers} goblins at once, and {escapes} escapes");
    println!("The hero has seen both floors after {turns} turns. Hurt goblins got away {escapes} times.");
    Ok(())
}
