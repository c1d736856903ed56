//! A tactics game on hexagons. Blue marches over a river to take a hill that Red holds.
//!
//! It has zones of control, rivers, roads, cliffs, routes over several turns, and firing positions.

use giljabi::sense::Sight;
use giljabi::{
    Cell, Class, ClassId, Edge, Goal, Layout, Map, Overlay, Query, Rect, Result, Stagger, Survey, Terrain,
};

const FOREST: Terrain = Terrain::new(3);
const BOARD: &str = "
222332222222222222222
223333222222222#22222
222332222222222222222
222222222222222222222
2#2222222222222222222
2##222222222233222222
222222222222333322222
222233222222233222222
222222222222222222222";
/// The river runs between this column and the next. The road crosses it on a bridge.
const WEST_BANK: i32 = 9;
const ROAD_ROW: i32 = 3;
/// Cliffs surround the hill, but for a ramp from the cell east of it.
const HILL: Cell = Cell::new(17, 4);
const RAMP: Cell = Cell::new(18, 4);

struct Unit {
    letter: char,
    is_blue: bool,
    cell: Cell,
    class: ClassId,
    points: u32,
    /// The least and the greatest distance at which it can hit.
    reach: (u32, u32),
    health: u32,
}

fn neighbours(map: &Map, cell: Cell) -> Result<Vec<Cell>> {
    Ok(Sight::new().view(map, cell, 1)?.iter().copied().filter(|&other| other != cell).collect())
}

/// Returns the map, and the class of a catapult, which can cross the river only on the bridge.
fn battlefield() -> Result<(Map, ClassId)> {
    let mut map = Map::builder(BOARD.parse()?).layout(Layout::Hex(Stagger::OddRows)).build()?;
    let catapult = map.add_class(Class::new().forbid(FOREST))?;
    for bank in Rect::new((WEST_BANK, 0), (1, map.height())).cells() {
        for across in neighbours(&map, bank)?.into_iter().filter(|other| other.x > WEST_BANK) {
            let river = Edge::new(bank, across);
            let is_bridge = bank.y == ROAD_ROW && across.y == ROAD_ROW;
            map.add_edges(river.extra_cost(3).both_ways())?;
            map.add_edges(
                river.closed().only_for([catapult]).both_ways().into_iter().filter(|_| !is_bridge),
            )?;
        }
    }
    let road = (1..map.width() as i32).map(|x| Edge::new((x - 1, ROAD_ROW), (x, ROAD_ROW)).fixed_cost(1));
    map.add_edges(road.flat_map(Edge::both_ways))?;
    let below_cliffs = neighbours(&map, HILL)?.into_iter().filter(|&foot| foot != RAMP);
    map.add_edges(below_cliffs.map(|foot| Edge::new(foot, HILL).closed()))?;
    Ok((map, catapult))
}

/// The other units, as Blue meets them: friends may be passed, and enemies end a move beside them.
fn obstacles(map: &Map, units: &[Unit]) -> Result<Overlay> {
    let mut overlay = Overlay::new();
    for unit in units {
        if unit.is_blue {
            overlay.pass_only(unit.cell);
        } else {
            overlay.occupy(unit.cell);
            neighbours(map, unit.cell)?.into_iter().for_each(|cell| overlay.end_move(cell));
        }
    }
    Ok(overlay)
}

/// Moves a blue unit toward the nearest firing position, and shoots if it gets there.
fn play(map: &Map, units: &mut Vec<Unit>, index: usize, sight: &Sight) -> Result<()> {
    let (overlay, unit) = (obstacles(map, units)?, &units[index]);
    let enemies: Vec<usize> = (0..units.len()).filter(|&other| !units[other].is_blue).collect();
    let firing_positions =
        |&enemy: &usize| Goal::in_sight(unit.reach.0..=unit.reach.1, units[enemy].cell, sight);
    let goal =
        if enemies.is_empty() { HILL.into() } else { Goal::any_of(enemies.iter().map(firing_positions)) };
    let query = Query::new(unit.cell, goal).class(unit.class).overlay(&overlay).per_turn(unit.points);
    let Some(route) = map.find(&query)?.into_path() else { return Ok(()) };

    // The cells that the game would light up for the player hold the end of the first turn.
    let end = route.turn_ends().first().map_or(unit.cell, |end| end.cell);
    let range = map.range(&Survey::new(unit.cell).class(unit.class).overlay(&overlay).within(unit.points))?;
    assert!(range.cost_to(end).is_some());
    assert!(units.iter().all(|other| other.cell != end || other.cell == unit.cell), "two units on one cell");
    if unit.class != ClassId::DEFAULT && unit.cell.x <= WEST_BANK && end.x > WEST_BANK {
        assert!(route.cells().any(|cell| cell == (WEST_BANK, ROAD_ROW)), "the catapult must use the bridge");
    }
    units[index].cell = end;

    if let Some(&target) =
        route.goal_index().and_then(|goal| enemies.get(goal)).filter(|_| end == route.end())
    {
        assert!(sight.sees(map, end, units[target].cell, None)?);
        units[target].health -= 1;
        units.retain(|unit| unit.health > 0);
    }
    Ok(())
}

fn draw(map: &Map, units: &[Unit]) {
    for cell in map.bounds().cells() {
        let letter = match (units.iter().find(|unit| unit.cell == cell), map.terrain(cell)) {
            (Some(unit), _) => unit.letter,
            (_, Some(Terrain::WALL)) => '#',
            (_, Some(FOREST)) => 'T',
            _ if cell == HILL => '^',
            _ if cell.y == ROAD_ROW => '-',
            _ => '.',
        };
        let indent = if cell.x == 0 && cell.y % 2 == 1 { " " } else { "" };
        let after = match cell.x {
            WEST_BANK if cell.y != ROAD_ROW => '~',
            x if x + 1 == map.width() as i32 => '\n',
            _ => ' ',
        };
        print!("{indent}{letter}{after}");
    }
}

fn main() -> Result<()> {
    let ((map, catapult), sight) = (battlefield()?, Sight::new().opaque(FOREST));
    let unit = |letter: char, cell: (i32, i32), class, points, reach| Unit {
        letter,
        is_blue: letter.is_uppercase(),
        cell: cell.into(),
        class,
        points,
        reach,
        health: 3,
    };
    let foot = ClassId::DEFAULT;
    let mut units = vec![
        unit('K', (0, 7), foot, 8, (1, 1)),
        unit('A', (1, 1), foot, 6, (2, 3)),
        unit('C', (0, 8), catapult, 4, (3, 5)),
        unit('s', (12, 3), foot, 0, (1, 1)),
        unit('s', (13, 8), foot, 0, (1, 1)),
        unit('k', HILL.into(), foot, 0, (1, 1)),
    ];
    for turn in 1..=20 {
        for index in 0..3 {
            play(&map, &mut units, index, &sight)?;
        }
        if turn == 3 {
            println!("After three turns:");
            draw(&map, &units);
        }
        if units.iter().any(|unit| unit.is_blue && unit.cell == HILL) {
            println!("Blue has taken the hill in turn {turn}:");
            draw(&map, &units);
            return Ok(());
        }
    }
    panic!("Blue should take the hill within 20 turns");
}
