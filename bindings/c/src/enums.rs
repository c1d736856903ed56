//! The enums. Their comments serve both C and C#, so they name no functions.
//!
//! C may put any number in an enum, which Rust does not allow. So an enum that comes from C has an `Any` type. The
//! header shows that as the enum itself, and `choices.rs` checks its value.

pub type AnyStatus = u32;
pub type AnyLayout = u32;
pub type AnyWrap = u32;
pub type AnyMoves = u32;
pub type AnyAlgorithm = u32;
pub type AnyEstimate = u32;
pub type AnyMark = u32;

/// Whether a call has worked, and if not, why. Every release keeps these numbers, and may add more.
#[repr(u32)]
#[derive(Clone, Copy)]
#[expect(dead_code, reason = "the numbers below 1000 come from `giljabi::ErrorCode`")]
pub enum GiljabiStatus {
    /// The call has worked.
    Ok = 0,
    /// The map would have no cells.
    EmptyMap = 1,
    /// The map would have more than 2^28 cells.
    MapTooLarge = 2,
    /// The number of terrain ids does not fit the size.
    TileCount = 3,
    /// A text map has a letter that is not a cell.
    UnknownLetter = 4,
    /// The rows of a text map differ in length.
    RaggedRow = 5,
    /// The origin puts a cell beyond the largest coordinate.
    OriginTooFar = 6,
    /// The map wraps over an odd number of shifted rows or columns.
    OddWrap = 7,
    /// A cell is outside the map.
    Outside = 8,
    /// The map has no such floor.
    NoSuchFloor = 9,
    /// The floors differ in size.
    FloorSize = 10,
    /// A floor of a text map has no rows.
    EmptyFloor = 11,
    /// The two ends of an edge are not neighbours.
    NotNeighbours = 12,
    /// A point is outside the map.
    PointOutside = 13,
    /// A part of a rectangle is outside the map.
    AreaOutside = 14,
    /// The size of a class is out of range.
    UnitSize = 15,
    /// A terrain would cost nothing.
    ZeroCost = 16,
    /// A cost is negative, too large, or not a number.
    CostOutOfRange = 17,
    /// The map has no such class.
    UnknownClass = 18,
    /// A list is longer than its limit.
    TooMany = 19,
    /// The weight of a query is out of range.
    WeightOutOfRange = 20,
    /// A direction is zero.
    NoDirection = 21,
    /// A point is infinite, or not a number.
    NotFinite = 25,
    /// A number is out of range. The message gives the range.
    OutOfRange = 26,
    /// No bake fits in the memory limit.
    BakeTooLarge = 27,
    /// The bake was made for another map.
    ForeignBake = 28,
    /// The fog was made for another map.
    ForeignFog = 29,
    /// The bytes are not a saved map.
    NotAMapFile = 32,
    /// The bytes are not a saved crowd.
    NotACrowdFile = 34,
    /// The saved bytes are damaged or incomplete.
    Damaged = 35,
    /// A newer release has saved the bytes.
    NewerFile = 36,
    /// The unit has been removed, or has never existed.
    DeadUnit = 44,
    /// The unit would be inside a wall.
    UnitInWall = 45,
    /// There is no room for that many units.
    NoRoom = 46,
    /// The map is not the one that the units were made for.
    MapReplaced = 48,
    /// The unit cannot stand on the cell.
    CellBlocked = 49,
    /// Another unit stands on the cell.
    CellTaken = 50,
    /// The bytes are not a saved traffic.
    NotATrafficFile = 51,
    /// The list of goals is empty.
    NoGoal = 52,
    /// The algorithm or the option does not work on this map.
    Unsupported = 54,
    /// A cost would reach 2^32.
    Overflow = 55,
    /// No search is running.
    NotStarted = 56,
    /// The path is empty, or an edit has cut it.
    InvalidPath = 57,
    /// The unit cannot stand on the start.
    StartBlocked = 58,
    /// The unit cannot stand on the goal.
    GoalBlocked = 59,
    /// No path leads to the goal.
    Unreachable = 60,
    /// The bytes are not a saved fog.
    NotAFogFile = 61,
    /// A pointer that is needed is null.
    NullPointer = 1000,
    /// An enum has no such value, or a pointer or a count cannot be right.
    BadArgument = 1001,
    /// The buffer cannot hold the whole result.
    BufferTooSmall = 1002,
    /// The object is in use by another thread, or by another argument of the same call.
    Busy = 1003,
    /// The call would change the map of a fog.
    ReadOnly = 1004,
    /// giljabi has a bug. An object that the call was changing can only be freed.
    Internal = 1005,
}

/// The shape and arrangement of the cells.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum GiljabiLayout {
    /// Squares.
    Square,
    /// The same grid as squares, drawn as diamonds.
    Isometric,
    /// Diamonds, with the odd rows shifted right.
    StaggeredOddRows,
    /// Diamonds, with the even rows shifted right.
    StaggeredEvenRows,
    /// Diamonds, with the odd columns shifted down.
    StaggeredOddColumns,
    /// Diamonds, with the even columns shifted down.
    StaggeredEvenColumns,
    /// Hexagons, with the odd rows shifted right.
    HexOddRows,
    /// Hexagons, with the even rows shifted right.
    HexEvenRows,
    /// Hexagons, with the odd columns shifted down.
    HexOddColumns,
    /// Hexagons, with the even columns shifted down.
    HexEvenColumns,
}

/// Which borders of the map are joined to the opposite border.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum GiljabiWrap {
    /// No border.
    None,
    /// The left and the right.
    X,
    /// The top and the bottom.
    Y,
    /// All four.
    Both,
}

/// When a unit may step diagonally.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum GiljabiMoves {
    /// If both cells beside the step are open.
    Eight,
    /// Never.
    Four,
    /// If at least one cell beside the step is open.
    EightCut,
    /// Even if both cells beside the step are blocked.
    EightSqueeze,
}

/// How a path is found.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum GiljabiAlgorithm {
    /// The cheapest path, by the fastest method that applies.
    Auto,
    /// The cheapest path, by A*.
    Astar,
    /// The cheapest path, by jump point search. It needs uniform costs on a plain grid.
    Jump,
    /// The cheapest path, by block search.
    Blocks,
    /// The cheapest path, by Dijkstra's algorithm.
    Dijkstra,
    /// The cheapest path, by a search from both ends.
    Bidirectional,
    /// The path with the fewest steps.
    BreadthFirst,
    /// The path with the fewest changes of direction.
    Turns,
    /// Some path, by greedy best-first search.
    Greedy,
    /// Some path, by depth-first search.
    DepthFirst,
    /// Some path, by following walls.
    Wall,
}

/// The heuristic of A* and of greedy search.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum GiljabiEstimate {
    /// The most accurate one for the class.
    Auto,
    /// The length of a walk with straight and diagonal steps.
    Octile,
    /// Euclidean distance.
    StraightLine,
    /// Chebyshev distance.
    Square,
    /// Manhattan distance. With diagonal steps, the path may not be the cheapest.
    CityBlock,
    /// Zero.
    None,
}

/// What an overlay does to a cell.
#[repr(u32)]
#[derive(Clone, Copy, PartialEq)]
pub enum GiljabiMark {
    /// No unit may enter the cell. A unit may still step diagonally past its corners.
    Occupied,
    /// A unit may walk through the cell, but may not stop there.
    PassOnly,
    /// Entering the cell ends the move, as a zone of control does.
    EndsMove,
    /// The cell loses its extra cost and its marks.
    Clear,
}

/// How a search for a path has ended, or that it has paused.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum GiljabiOutcome {
    /// The path goes all the way to the goal.
    Found,
    /// The goal cannot be reached, and the path goes as near as it can. A query must ask for this.
    Nearest,
    /// No path leads to the goal.
    Unreachable,
    /// The unit cannot stand on the start.
    StartBlocked,
    /// The unit cannot stand on the goal.
    GoalBlocked,
    /// No path costs as little as the query's limit.
    TooFar,
    /// The work is spent, and the search has paused.
    Pending,
    /// An edit during a pause may have changed the answer. Start the search again.
    MapChanged,
}

/// The state of a range, a field or a bake after a slice of work.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum GiljabiJobState {
    /// It is complete.
    Done,
    /// The work is spent, and there is more to do.
    Pending,
    /// The map was edited during a pause. Start again.
    MapChanged,
}

/// How well a bake still fits its map. Answers are exact in every case.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum GiljabiFreshness {
    /// The class has no bake.
    NoBake,
    /// Nothing has changed for the class.
    Whole,
    /// Moves have only become more expensive or been blocked. Most queries still use the bake.
    Harder,
    /// A move has become cheaper or been opened. Queries ignore the bake until it is refreshed.
    Easier,
}

/// How well a side knows a cell.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum GiljabiVisibility {
    /// The side has never seen the cell, or has forgotten it.
    Unseen,
    /// The side saw the cell earlier, and it may have changed since.
    Remembered,
    /// The side sees the cell now.
    InView,
}

/// The state of the movement of a unit in a crowd.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum GiljabiProgress {
    /// It has nowhere to go.
    Idle,
    /// It is moving towards its goal.
    Moving,
    /// Its route is blocked, and it waits for a new one.
    Blocked,
    /// It is at its goal, or in the crowd round the goal.
    Arrived,
    /// It has given up, because other units have blocked its way for ten seconds.
    Stuck,
    /// A building covers it, and there is no open cell to move it to.
    Buried,
}

/// What has happened to a unit. Traffic reports only the first two.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum GiljabiEventKind {
    /// It has reached its goal, and its order is complete.
    Arrived,
    /// It cannot reach its goal, and has given up its order.
    Stranded,
    /// It has passed a waypoint of its order.
    Passed,
    /// It has started through a link.
    EnteredLink,
    /// Its position has changed at once, for example at the exit of a link.
    Jumped,
}

/// Why a unit has given up its order.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum GiljabiHindrance {
    /// It has not given up.
    None,
    /// It cannot stand on its goal.
    GoalBlocked,
    /// No path leads to the goal.
    Unreachable,
    /// Other units are in the way, and it has found no way past them.
    Stuck,
    /// It is inside a wall, and cannot get out.
    Buried,
    /// A busy or hostile unit of a traffic stands in the only way.
    Blocked,
    /// The unit that it followed has been removed.
    LeaderGone,
}
