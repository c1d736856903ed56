//! Tower defence: refuse a tower that would block every path to the base, and guide every enemy with one
//! field.

use giljabi::{Cell, Class, ClassId, Map, Moves, Rect, Terrain};

const GROUND: &str = "
..............#...............
..............#...............
..............#...............
..............................
..............................
..............#...............
..............#...............";

fn main() -> giljabi::Result<()> {
    let mut map = Map::builder(GROUND.parse()?).class(Class::new().moves(Moves::Four)).build()?;
    let (gate, base) = (Cell::new(0, 0), Cell::new(29, 3));

    for (corner, size) in [((5, 0), (2, 5)), ((9, 2), (2, 5)), ((14, 3), (1, 2)), ((21, 1), (2, 6))] {
        let tower = Rect::new(corner, size);
        if map.would_cut(ClassId::DEFAULT, tower.cells(), gate, base)? {
            println!("A tower on {tower} is refused: it would seal the base off.");
        } else {
            map.fill(tower, Terrain::WALL)?;
            println!("A tower on {tower} is built: the walk now costs {}.", map.path(gate, base)?.cost());
        }
    }

    // One field gives the next step for every enemy, wherever it stands.
    let field = map.field(ClassId::DEFAULT, [base])?;
    let trodden: Vec<Cell> = std::iter::successors(Some(gate), |&cell| field.next_from(cell)).collect();
    for cell in map.bounds().cells() {
        let letter = match field.next_from(cell).map(|next| (next.x - cell.x, next.y - cell.y)) {
            _ if cell == base => 'B',
            None => '#',
            _ if !trodden.contains(&cell) => '.',
            Some((1, _)) => '>',
            Some((-1, _)) => '<',
            Some((_, 1)) => 'v',
            Some(_) => '^',
        };
        print!("{}{letter}", if cell.x == 0 { '\n' } else { ' ' });
    }
    println!();
    Ok(())
}
