//! A turn of a hex tactics game: where can each unit move, and from where can it attack?

use giljabi::{Cell, Class, Goal, Layout, Map, Query, Stagger, Survey, Terrain};

const FOREST: Terrain = Terrain::new(2);
const RIVER: Terrain = Terrain::new(3);
const BOARD: &str = "
....22...3......
...222...3..##..
....22..3....#..
.#..............
.##.....3..22...
.........3.222..
...22....3..2...";

fn main() -> giljabi::Result<()> {
    let mut map = Map::builder(BOARD.parse()?).layout(Layout::Hex(Stagger::OddRows)).build()?;
    let archer = map.add_class(Class::new().cost(FOREST, 1).cost(RIVER, 2))?;
    let rider = map.add_class(Class::new().cost(FOREST, 4).forbid(RIVER))?;
    let (home, enemy) = (Cell::new(5, 4), Cell::new(12, 3));

    for (name, class, move_points, reach) in [("archer", archer, 4, 4), ("rider", rider, 6, 1)] {
        // One search gives every cell in range, with its cost and its path.
        let range = map.range(&Survey::new(home).class(class).within(move_points).avoid([enemy]))?;
        for cell in map.bounds().cells() {
            let letter = match (range.cost_to(cell), map.terrain(cell)) {
                _ if cell == home => "@".into(),
                _ if cell == enemy => "E".into(),
                (Some(cost), _) => cost.to_string(),
                (_, Some(Terrain::WALL)) => "^".into(),
                (_, Some(FOREST)) => "T".into(),
                (_, Some(RIVER)) => "~".into(),
                _ => ".".into(),
            };
            let indent = if cell.x == 0 && cell.y % 2 == 1 { " " } else { "" };
            print!("{indent}{letter}{}", if cell.x + 1 == map.width() as i32 { "\n" } else { " " });
        }

        let attack = Query::new(home, Goal::within(reach, enemy)).class(class).avoid([enemy]);
        let path = map.find(&attack)?.into_path().expect("the river has a ford");
        let when = if range.cost_to(path.end()).is_some() { "this turn" } else { "in a later turn" };
        println!("The {name} can attack from {} {when}, at a cost of {}.\n", path.end(), path.cost());
    }
    Ok(())
}
