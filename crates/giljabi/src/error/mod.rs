//! The crate's errors. Where a value exceeds a limit, the error holds both.

mod code;

use alloc::string::String;

pub use code::ErrorCode;

use crate::geom::{Cell, Place, Rect};

/// The result of every fallible call in this crate.
pub type Result<T, E = Error> = core::result::Result<T, E>;

/// The reason why a call failed. An edit that fails leaves the map unchanged.
///
/// Most variants may gain fields, so match them with `..`. The wording of a message may change, but
/// its [code](Error::code) does not.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant and fields mean")]
pub enum Error {
    #[error("the map has no cells")]
    EmptyMap,
    #[error("a map of {width}x{height} passes the limit of {limit} cells")]
    #[non_exhaustive]
    MapTooLarge { width: u64, height: u64, limit: u64 },
    #[error("{found} tiles were given for a map of {width}x{height}")]
    #[non_exhaustive]
    TileCount { found: usize, width: u32, height: u32 },
    #[error(
        "line {line}: unknown letter {letter:?} in column {column}; a text map has . # 1-9 S G > < and ="
    )]
    #[non_exhaustive]
    UnknownLetter { line: usize, column: usize, letter: char },
    #[error("line {line}: the row has {found} cells, but the first row has {expected}")]
    #[non_exhaustive]
    RaggedRow { line: usize, found: usize, expected: usize },
    #[error("with its origin at {origin} the map reaches past the coordinate {}", i32::MAX)]
    #[non_exhaustive]
    OriginTooFar { origin: Cell },
    #[error("shifted {lines} wrap only in an even number, and the map has {count}")]
    #[non_exhaustive]
    OddWrap { lines: &'static str, count: u32 },
    #[error("cell {cell} is outside the map, which spans {bounds}")]
    #[non_exhaustive]
    Outside { cell: Cell, bounds: Rect },
    #[error("there is no floor {floor}; the map has {floors}, numbered from 0")]
    #[non_exhaustive]
    NoSuchFloor { floor: u16, floors: u16 },
    #[error("floor {floor} is {width}x{height}, but floor 0 is {}x{}", expected[0], expected[1])]
    #[non_exhaustive]
    FloorSize { floor: usize, width: u32, height: u32, expected: [u32; 2] },
    #[error("line {line}: a floor has no rows; a line --- goes between two floors")]
    #[non_exhaustive]
    EmptyFloor { line: usize },
    #[error("an edge joins two neighbouring cells, and {from} and {to} are not neighbours")]
    #[non_exhaustive]
    NotNeighbours { from: Place, to: Place },
    #[error("the point {x},{y} is outside the map, whose cells span {bounds}")]
    #[non_exhaustive]
    PointOutside { x: f64, y: f64, bounds: Rect },
    #[error("the area {area} is not wholly inside the map, which spans {bounds}")]
    #[non_exhaustive]
    AreaOutside { area: Rect, bounds: Rect },
    #[error("a unit's size is from 1 to {limit}, not {size}")]
    #[non_exhaustive]
    UnitSize { size: u8, limit: u8 },
    #[error("terrain {terrain} was given the cost 0; a cost is from 1 to 65535")]
    #[non_exhaustive]
    ZeroCost { terrain: u8 },
    #[error("{value} is no cost; a cost is from 0 to just under 4294967296")]
    #[non_exhaustive]
    CostOutOfRange { value: f64 },
    #[error("the map has no class number {index}")]
    #[non_exhaustive]
    UnknownClass { index: usize },
    #[error("{found} {what} pass the limit of {limit}")]
    TooMany { what: &'static str, found: usize, limit: usize },
    #[error("a weight is a number from 0 to 1000")]
    WeightOutOfRange,
    #[error("a facing is the offset of another cell, not 0,0")]
    NoDirection,
    #[error("there is no junction {junction}; the roads have {count}, numbered from 0")]
    #[non_exhaustive]
    UnknownJunction { junction: u32, count: u32 },
    #[error("the graph has no such node")]
    UnknownNode,
    #[error("{found} positions were given for {count} junctions")]
    #[non_exhaustive]
    PositionCount { found: usize, count: u32 },
    #[error("the point {x},{y} is not finite")]
    #[non_exhaustive]
    NotFinite { x: f32, y: f32 },
    #[error("{what} must be {range}, not {value}")]
    #[non_exhaustive]
    OutOfRange { what: &'static str, value: f32, range: &'static str },
    #[error("the lightest bake needs {needed} bytes, and the limit is {limit}")]
    #[non_exhaustive]
    BakeTooLarge { needed: u64, limit: u64 },
    #[error("the bake is for another {what}")]
    #[non_exhaustive]
    ForeignBake { what: &'static str },
    #[error("the fog is for a map of another size, origin, layout or wrap")]
    ForeignFog,
    #[error("a maze has from 1 to {limit} cells, not {width}x{height}")]
    #[non_exhaustive]
    MazeSize { width: u32, height: u32, limit: u32 },
    #[error("the border is open on the {side} side of cell {cell}")]
    #[non_exhaustive]
    OpenBorder { cell: Cell, side: &'static str },
    #[error("it is not a giljabi map file")]
    NotAMapFile,
    #[error("it is not a saved giljabi world")]
    NotAWorldFile,
    #[error("it is not a saved giljabi crowd")]
    NotACrowdFile,
    #[error("the file is damaged: {cause}")]
    #[non_exhaustive]
    Damaged { cause: &'static str },
    #[error("the file is of version {version}, and this release reads up to {known}; update giljabi")]
    #[non_exhaustive]
    NewerFile { version: u32, known: u32 },
    #[error("cannot {job} {size} queens; the number must be from 1 to {limit}")]
    #[non_exhaustive]
    QueenCount { job: &'static str, size: u32, limit: u32 },
    #[error("the queen at {row},{column} is off the board, whose rows and columns run from 0 to {}", size - 1)]
    #[non_exhaustive]
    OffBoard { row: u32, column: u32, size: u32 },
    #[error("there is no part {part} of {parts}; parts are numbered from 1")]
    #[non_exhaustive]
    NoSuchPart { part: u32, parts: u32 },
    #[error("unknown letter {letter:?}; {what} has {letters}")]
    #[non_exhaustive]
    UnknownSquare { letter: char, what: &'static str, letters: &'static str },
    #[error("{what} has {expected} squares, not {found}")]
    #[non_exhaustive]
    SquareCount { what: &'static str, found: usize, expected: usize },
    #[error("no game leads to this position: {cause}")]
    #[non_exhaustive]
    ImpossiblePosition { cause: &'static str },
    #[error(
        "the givens clash: there is a {digit} in row {}, column {} and in row {}, column {}",
        first[0], first[1], second[0], second[1]
    )]
    #[non_exhaustive]
    GivensClash { digit: u8, first: [u8; 2], second: [u8; 2] },
    #[error("the unit has died or was removed")]
    DeadUnit,
    #[error("a unit cannot stand at {x},{y}: it does not fit there")]
    #[non_exhaustive]
    UnitInWall { x: f32, y: f32 },
    #[error("{count} units do not fit in the region of {cell}, which has room for {room}")]
    NoRoom { count: usize, cell: Cell, room: usize },
    #[error("the world has no rules number {index}")]
    #[non_exhaustive]
    UnknownRules { index: usize },
    #[error("the units' map was replaced by one of another size or layout, or with other classes")]
    MapReplaced,
    #[error("a unit cannot stand at {cell}: the cell is blocked, or the unit does not fit there")]
    #[non_exhaustive]
    CellBlocked { cell: Place },
    #[error("another unit stands on {cell}")]
    #[non_exhaustive]
    CellTaken { cell: Place },
    #[error("it is not a saved giljabi traffic")]
    NotATrafficFile,
    #[error("it is not a saved giljabi fog")]
    NotAFogFile,
    #[error("it is not a saved giljabi path")]
    NotAPathFile,
    #[error("the query has no goal")]
    NoGoal,
    #[error("unknown {what} {name:?}; choose from {choices}")]
    #[non_exhaustive]
    UnknownName { what: &'static str, name: String, choices: String },
    #[error("{what} does not work with {because}")]
    #[non_exhaustive]
    Unsupported { what: &'static str, because: &'static str },
    #[error("the route costs more than the greatest cost, 4294967295")]
    Overflow,
    #[error("no search is under way; start one first")]
    NotStarted,
    #[error("the path is not valid on this map; find another")]
    InvalidPath,
    #[error("there is no path: the start is blocked")]
    StartBlocked,
    #[error("there is no path: the goal is blocked")]
    GoalBlocked,
    #[error("there is no path: the goal cannot be reached from the start")]
    Unreachable,
}

impl Error {
    /// Returns the line of a text map that has the error, counted from 1, or `None` for other kinds of error.
    pub fn line(&self) -> Option<usize> {
        match *self {
            Self::UnknownLetter { line, .. } | Self::RaggedRow { line, .. } | Self::EmptyFloor { line } => {
                Some(line)
            }
            _ => None,
        }
    }
}

pub(crate) fn check_count(what: &'static str, found: usize, limit: usize) -> Result<()> {
    if found > limit { Err(Error::TooMany { what, found, limit }) } else { Ok(()) }
}

#[inline]
pub(crate) fn check_point([x, y]: [f32; 2]) -> Result<[f32; 2]> {
    if x.is_finite() && y.is_finite() { Ok([x, y]) } else { Err(Error::NotFinite { x, y }) }
}
