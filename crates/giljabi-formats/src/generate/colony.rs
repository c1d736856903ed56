//! A colony: floors of rooms and corridors, joined by stairs.
//!
//! Each floor is halved again and again, first by corridors and then by walls. Walls lie on even rows and columns, and
//! doors on odd ones. So a later wall never blocks a door, and a cell whose x and y are odd is open on every floor.

use std::ops::Range;

use giljabi::{Map, Tiles};
use rand::{Rng, SeedableRng};

use super::Random;
use super::canvas::{Point, points};
use crate::{Error, MapFile, Result, text_map};

const NAME: &str = "colony";
/// Inside its outer wall, such a floor has room for a start, a goal and stairs.
const SMALLEST_SIDE: u32 = 5;
/// Ten floors of 250 by 250 cells then have 351 staircases.
const CELLS_A_STAIRCASE: u32 = 1600;
/// A part of a floor is halved by a wide corridor, a narrow one or a wall, if it is at least this long.
const WIDE_CORRIDOR_FROM: u32 = 100;
const CORRIDOR_FROM: u32 = 32;
const WALL_FROM: u32 = 12;
/// A wall has a door for each this many cells, and at least one.
const CELLS_A_DOOR: u32 = 10;
const FURNITURE_PERCENT: u32 = 12;

const CORRIDOR: u8 = b'.';
const DOOR: u8 = b'4';
const ROOM_FLOORS: [u8; 4] = *b".223";
const FURNITURE: [u8; 2] = *b"58";

/// Makes floors of rooms and corridors, joined by stairs. The start is on floor 0, and the goal is in the opposite corner
/// of the last floor. Every open cell can be reached under every move rule.
///
/// A corridor costs 1, a room 1 to 3, a door 4, and furniture 5 or 8. Two neighbouring floors have a staircase for each
/// 1,600 cells of a floor, and at least one. They have fewer if the map would pass [`Map::MAX_LINKS`].
///
/// ```
/// let colony = giljabi_formats::generate::colony(60, 40, 3, 7)?;
/// let (start, goal) = (colony.start_place()?.expect("it has an S"), colony.goal_places()[0]);
/// assert_eq!(colony.into_map()?.path(start, goal)?.end_place().floor, 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// Fails if a floor is smaller than 5×5, if the number of floors is not from 1 to [`Map::MAX_FLOORS`], or if all the floors
/// together have more than 2²⁸ cells.
pub fn colony(width: u32, height: u32, floors: u16, seed: u64) -> Result<MapFile> {
    check(width, height, floors).map_err(|cause| Error::new(NAME, None, cause))?;
    let random = &mut Random::seed_from_u64(seed);
    let mut plans: Vec<_> = (0..floors).map(|_| Plan::new(width, height, random)).collect();
    let (start, goal) = ((1, 1), ((width - 3) | 1, (height - 3) | 1));
    let most = Map::MAX_LINKS as u32 / 2 / u32::from(floors - 1).max(1);
    for floor in 1..plans.len() {
        for _ in 0..(width * height / CELLS_A_STAIRCASE).clamp(1, most) {
            let stairs = loop {
                let point = (odd_within(1..width - 1, random), odd_within(1..height - 1, random));
                if point != start && point != goal && *plans[floor].letter(point) != b'<' {
                    break point;
                }
            };
            let upper = plans[floor - 1].letter(stairs);
            *upper = if *upper == b'<' { b'=' } else { b'>' };
            *plans[floor].letter(stairs) = b'<';
        }
    }
    *plans[0].letter(start) = b'S';
    *plans[usize::from(floors - 1)].letter(goal) = b'G';
    let texts: Vec<_> = plans.iter().map(|plan| String::from_utf8_lossy(&plan.text)).collect();
    text_map::parse(NAME, &texts.join("---\n"))
}

fn check(width: u32, height: u32, floors: u16) -> Result<(), String> {
    let cells = u128::from(width) * u128::from(height) * u128::from(floors);
    if width.min(height) < SMALLEST_SIDE {
        Err(format!("a floor must be at least {SMALLEST_SIDE}x{SMALLEST_SIDE}, not {width}x{height}"))
    } else if !(1..=Map::MAX_FLOORS).contains(&floors.into()) {
        Err(format!("the number of floors must be from 1 to {}, not {floors}", Map::MAX_FLOORS))
    } else if cells > Tiles::MAX_CELLS as u128 {
        Err(format!("the floors have {cells} cells in all, but the limit is {}", Tiles::MAX_CELLS))
    } else {
        Ok(())
    }
}

/// `span` has an odd number.
fn odd_within(span: Range<u32>, random: &mut Random) -> u32 {
    2 * random.random_range(span.start / 2..span.end / 2) + 1
}

/// The text of one floor.
struct Plan {
    size: [u32; 2],
    text: Vec<u8>,
}

impl Plan {
    fn new(width: u32, height: u32, random: &mut Random) -> Self {
        let row = "#".repeat(width as usize) + "\n";
        let mut plan = Self { size: [width, height], text: row.repeat(height as usize).into_bytes() };
        plan.build([1..width - 1, 1..height - 1], random);
        plan
    }

    fn letter(&mut self, (x, y): Point) -> &mut u8 {
        &mut self.text[(y * (self.size[0] + 1) + x) as usize]
    }

    /// Fills these columns and rows, which begin on odd numbers, with rooms.
    fn build(&mut self, part: [Range<u32>; 2], random: &mut Random) {
        let axis = usize::from(part[1].len() > part[0].len());
        let (long, short) = (part[axis].clone(), part[1 - axis].clone());
        let point = |along: u32, across: u32| if axis == 0 { (along, across) } else { (across, along) };
        let length = long.end - long.start;
        let corridor_width = match length {
            WIDE_CORRIDOR_FROM.. => 3,
            CORRIDOR_FROM.. => 1,
            WALL_FROM.. => 0,
            _ => return self.furnish(part, random),
        };
        let first_wall = odd_within(long.start + length / 3..long.end - length / 3, random) - 1;
        let last_wall = if corridor_width == 0 { first_wall } else { first_wall + corridor_width + 1 };
        for wall in (first_wall..=last_wall).step_by(corridor_width as usize + 1) {
            for _ in 0..(short.len() as u32 / CELLS_A_DOOR).max(1) {
                *self.letter(point(wall, odd_within(short.clone(), random))) = DOOR;
            }
        }
        // A corridor goes through the wall at each end to meet an earlier corridor, but not through the outer wall.
        let ends = (short.start - 1).max(1)..(short.end + 1).min(self.size[1 - axis] - 1);
        for (along, across) in points(first_wall + 1..last_wall, ends) {
            *self.letter(point(along, across)) = CORRIDOR;
        }
        for half in [long.start..first_wall, last_wall + 1..long.end] {
            let mut part = part.clone();
            part[axis] = half;
            self.build(part, random);
        }
    }

    fn furnish(&mut self, [columns, rows]: [Range<u32>; 2], random: &mut Random) {
        let pick = |letters: &[u8], random: &mut Random| {
            letters[random.random_range(0..letters.len() as u32) as usize]
        };
        let floor = pick(&ROOM_FLOORS, random);
        for point in points(columns, rows) {
            let is_furniture = random.random_range(0..100) < FURNITURE_PERCENT;
            *self.letter(point) = if is_furniture { pick(&FURNITURE, random) } else { floor };
        }
    }
}
