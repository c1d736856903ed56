//! A number and a name for each kind of error.

use super::Error;
use crate::names::named;

/// Defines the codes. Each one in the first list belongs to the variant of [`Error`] that has its name.
macro_rules! codes {
    (
        { $($error:ident = $number:literal => $name:literal,)+ }
        { $($(#[$doc:meta])+ $other:ident = $other_number:literal => $other_name:literal,)+ }
    ) => {
        /// The kind of an error, for logs and for programs in other languages. Every release keeps each code's
        /// [number](ErrorCode::number) and [name](ErrorCode::name).
        ///
        /// ```
        /// let error = giljabi::Map::new(0, 0).unwrap_err();
        /// assert_eq!((error.code().number(), error.code().name()), (1, "empty_map"));
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        #[repr(u16)]
        pub enum ErrorCode {
            $(#[doc = concat!("The code of [`Error::", stringify!($error), "`].")] $error = $number,)+
            $($(#[$doc])+ $other = $other_number,)+
        }

        named!(ErrorCode, "error code", { $($error => $name,)+ $($other => $other_name,)+ });

        impl Error {
            /// Returns the kind of the error, which stays the same when its message is reworded.
            pub const fn code(&self) -> ErrorCode {
                match self {
                    $(Self::$error { .. } => ErrorCode::$error,)+
                }
            }
        }
    };
}

// A new code takes the next free number of its list.
codes! {
    {
        EmptyMap = 1 => "empty_map",
        MapTooLarge = 2 => "map_too_large",
        TileCount = 3 => "tile_count",
        UnknownLetter = 4 => "unknown_letter",
        RaggedRow = 5 => "ragged_row",
        OriginTooFar = 6 => "origin_too_far",
        OddWrap = 7 => "odd_wrap",
        Outside = 8 => "outside",
        NoSuchFloor = 9 => "no_such_floor",
        FloorSize = 10 => "floor_size",
        EmptyFloor = 11 => "empty_floor",
        NotNeighbours = 12 => "not_neighbours",
        PointOutside = 13 => "point_outside",
        AreaOutside = 14 => "area_outside",
        UnitSize = 15 => "unit_size",
        ZeroCost = 16 => "zero_cost",
        CostOutOfRange = 17 => "cost_out_of_range",
        UnknownClass = 18 => "unknown_class",
        TooMany = 19 => "too_many",
        WeightOutOfRange = 20 => "weight_out_of_range",
        NoDirection = 21 => "no_direction",
        UnknownJunction = 22 => "unknown_junction",
        UnknownNode = 23 => "unknown_node",
        PositionCount = 24 => "position_count",
        NotFinite = 25 => "not_finite",
        OutOfRange = 26 => "out_of_range",
        BakeTooLarge = 27 => "bake_too_large",
        ForeignBake = 28 => "foreign_bake",
        ForeignFog = 29 => "foreign_fog",
        MazeSize = 30 => "maze_size",
        OpenBorder = 31 => "open_border",
        NotAMapFile = 32 => "not_a_map_file",
        NotAWorldFile = 33 => "not_a_world_file",
        NotACrowdFile = 34 => "not_a_crowd_file",
        Damaged = 35 => "damaged",
        NewerFile = 36 => "newer_file",
        QueenCount = 37 => "queen_count",
        OffBoard = 38 => "off_board",
        NoSuchPart = 39 => "no_such_part",
        UnknownSquare = 40 => "unknown_square",
        SquareCount = 41 => "square_count",
        ImpossiblePosition = 42 => "impossible_position",
        GivensClash = 43 => "givens_clash",
        DeadUnit = 44 => "dead_unit",
        UnitInWall = 45 => "unit_in_wall",
        NoRoom = 46 => "no_room",
        UnknownRules = 47 => "unknown_rules",
        MapReplaced = 48 => "map_replaced",
        CellBlocked = 49 => "cell_blocked",
        CellTaken = 50 => "cell_taken",
        NotATrafficFile = 51 => "not_a_traffic_file",
        NoGoal = 52 => "no_goal",
        UnknownName = 53 => "unknown_name",
        Unsupported = 54 => "unsupported",
        Overflow = 55 => "overflow",
        NotStarted = 56 => "not_started",
        InvalidPath = 57 => "invalid_path",
        StartBlocked = 58 => "start_blocked",
        GoalBlocked = 59 => "goal_blocked",
        Unreachable = 60 => "unreachable",
        NotAFogFile = 61 => "not_a_fog_file",
        NotAPathFile = 62 => "not_a_path_file",
    }
    {
        /// `giljabi-formats` cannot read or write a file, for example because it does not exist.
        FileAccess = 500 => "file_access",
        /// `giljabi-formats` has found an error in the contents of a file.
        BadFile = 501 => "bad_file",
        /// `giljabi-formats` needs a choice from you to read a file, such as which tiles are walls.
        ChoiceNeeded = 502 => "choice_needed",
    }
}

impl ErrorCode {
    /// Returns the code's number, which is from 1 to 999.
    pub const fn number(self) -> u16 {
        self as u16
    }
}
