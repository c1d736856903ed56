/*
 * giljabi: paths, sight and moving units for tile-based games. Licence: MIT or Apache-2.0.
 *
 * Errors.   A function that can fail returns a GiljabiStatus, and giljabi_last_error() has the message. A call with a
 *           bad argument changes nothing.
 * Objects.  You own each object that a function makes. If that function fails, it gives null. Free each object once,
 *           with its own `free` function, in any order. Freeing null does nothing.
 * Pointers. A pointer must be null or valid. Null is an error, unless the comment allows it or the pointer is to a
 *           list of 0 items. The library keeps no pointer of yours after a call. Text is UTF-8, and ends
 *           with a zero byte.
 * Buffers.  A function that lists things takes `buffer`, `capacity` and `count`. It writes at most `capacity` items,
 *           and sets `count` to the length of the whole list. If that is more than `capacity`, it returns
 *           GILJABI_ERROR_BUFFER_TOO_SMALL. To ask only for the length, pass null and 0.
 * Threads.  Any thread may use any object, and many may use one at once through a const pointer. A call that would
 *           race with another call returns GILJABI_ERROR_BUSY. Never free an object that another thread is using.
 * Work.     `work` limits how much a call does before it pauses. It counts operations and not time, so every machine
 *           gets the same result. GILJABI_UNLIMITED means no limit.
 */

#ifndef GILJABI_H
#define GILJABI_H

/* `cargo run -p giljabi-generate` writes this file. Edit the Rust source, and not the header. */

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define GILJABI_VERSION "0.1.0"

/**
 * The work for a call that may run to its end.
 */
#define GILJABI_UNLIMITED 18446744073709551615ull

/**
 * The radius of a cone that has no limit.
 */
#define GILJABI_ANY_DISTANCE 4294967295

/**
 * The shape and arrangement of the cells.
 */
enum GiljabiLayout
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /**
     * Squares.
     */
    GILJABI_LAYOUT_SQUARE,
    /**
     * The same grid as squares, drawn as diamonds.
     */
    GILJABI_LAYOUT_ISOMETRIC,
    /**
     * Diamonds, with the odd rows shifted right.
     */
    GILJABI_LAYOUT_STAGGERED_ODD_ROWS,
    /**
     * Diamonds, with the even rows shifted right.
     */
    GILJABI_LAYOUT_STAGGERED_EVEN_ROWS,
    /**
     * Diamonds, with the odd columns shifted down.
     */
    GILJABI_LAYOUT_STAGGERED_ODD_COLUMNS,
    /**
     * Diamonds, with the even columns shifted down.
     */
    GILJABI_LAYOUT_STAGGERED_EVEN_COLUMNS,
    /**
     * Hexagons, with the odd rows shifted right.
     */
    GILJABI_LAYOUT_HEX_ODD_ROWS,
    /**
     * Hexagons, with the even rows shifted right.
     */
    GILJABI_LAYOUT_HEX_EVEN_ROWS,
    /**
     * Hexagons, with the odd columns shifted down.
     */
    GILJABI_LAYOUT_HEX_ODD_COLUMNS,
    /**
     * Hexagons, with the even columns shifted down.
     */
    GILJABI_LAYOUT_HEX_EVEN_COLUMNS,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum GiljabiLayout GiljabiLayout;
#else
typedef uint32_t GiljabiLayout;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * Which borders of the map are joined to the opposite border.
 */
enum GiljabiWrap
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /**
     * No border.
     */
    GILJABI_WRAP_NONE,
    /**
     * The left and the right.
     */
    GILJABI_WRAP_X,
    /**
     * The top and the bottom.
     */
    GILJABI_WRAP_Y,
    /**
     * All four.
     */
    GILJABI_WRAP_BOTH,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum GiljabiWrap GiljabiWrap;
#else
typedef uint32_t GiljabiWrap;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * How a search for a path has ended, or that it has paused.
 */
enum GiljabiOutcome
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /**
     * The path goes all the way to the goal.
     */
    GILJABI_OUTCOME_FOUND,
    /**
     * The goal cannot be reached, and the path goes as near as it can. A query must ask for this.
     */
    GILJABI_OUTCOME_NEAREST,
    /**
     * No path leads to the goal.
     */
    GILJABI_OUTCOME_UNREACHABLE,
    /**
     * The unit cannot stand on the start.
     */
    GILJABI_OUTCOME_START_BLOCKED,
    /**
     * The unit cannot stand on the goal.
     */
    GILJABI_OUTCOME_GOAL_BLOCKED,
    /**
     * No path costs as little as the query's limit.
     */
    GILJABI_OUTCOME_TOO_FAR,
    /**
     * The work is spent, and the search has paused.
     */
    GILJABI_OUTCOME_PENDING,
    /**
     * An edit during a pause may have changed the answer. Start the search again.
     */
    GILJABI_OUTCOME_MAP_CHANGED,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum GiljabiOutcome GiljabiOutcome;
#else
typedef uint32_t GiljabiOutcome;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * The state of a range, a field or a bake after a slice of work.
 */
enum GiljabiJobState
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /**
     * It is complete.
     */
    GILJABI_JOB_STATE_DONE,
    /**
     * The work is spent, and there is more to do.
     */
    GILJABI_JOB_STATE_PENDING,
    /**
     * The map was edited during a pause. Start again.
     */
    GILJABI_JOB_STATE_MAP_CHANGED,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum GiljabiJobState GiljabiJobState;
#else
typedef uint32_t GiljabiJobState;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * How well a bake still fits its map. Answers are exact in every case.
 */
enum GiljabiFreshness
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /**
     * The class has no bake.
     */
    GILJABI_FRESHNESS_NO_BAKE,
    /**
     * Nothing has changed for the class.
     */
    GILJABI_FRESHNESS_WHOLE,
    /**
     * Moves have only become more expensive or been blocked. Most queries still use the bake.
     */
    GILJABI_FRESHNESS_HARDER,
    /**
     * A move has become cheaper or been opened. Queries ignore the bake until it is refreshed.
     */
    GILJABI_FRESHNESS_EASIER,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum GiljabiFreshness GiljabiFreshness;
#else
typedef uint32_t GiljabiFreshness;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * How well a side knows a cell.
 */
enum GiljabiVisibility
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /**
     * The side has never seen the cell, or has forgotten it.
     */
    GILJABI_VISIBILITY_UNSEEN,
    /**
     * The side saw the cell earlier, and it may have changed since.
     */
    GILJABI_VISIBILITY_REMEMBERED,
    /**
     * The side sees the cell now.
     */
    GILJABI_VISIBILITY_IN_VIEW,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum GiljabiVisibility GiljabiVisibility;
#else
typedef uint32_t GiljabiVisibility;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * What has happened to a unit. Traffic reports only the first two.
 */
enum GiljabiEventKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /**
     * It has reached its goal, and its order is complete.
     */
    GILJABI_EVENT_KIND_ARRIVED,
    /**
     * It cannot reach its goal, and has given up its order.
     */
    GILJABI_EVENT_KIND_STRANDED,
    /**
     * It has passed a waypoint of its order.
     */
    GILJABI_EVENT_KIND_PASSED,
    /**
     * It has started through a link.
     */
    GILJABI_EVENT_KIND_ENTERED_LINK,
    /**
     * Its position has changed at once, for example at the exit of a link.
     */
    GILJABI_EVENT_KIND_JUMPED,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum GiljabiEventKind GiljabiEventKind;
#else
typedef uint32_t GiljabiEventKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * Why a unit has given up its order.
 */
enum GiljabiHindrance
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /**
     * It has not given up.
     */
    GILJABI_HINDRANCE_NONE,
    /**
     * It cannot stand on its goal.
     */
    GILJABI_HINDRANCE_GOAL_BLOCKED,
    /**
     * No path leads to the goal.
     */
    GILJABI_HINDRANCE_UNREACHABLE,
    /**
     * Other units are in the way, and it has found no way past them.
     */
    GILJABI_HINDRANCE_STUCK,
    /**
     * It is inside a wall, and cannot get out.
     */
    GILJABI_HINDRANCE_BURIED,
    /**
     * A busy or hostile unit of a traffic stands in the only way.
     */
    GILJABI_HINDRANCE_BLOCKED,
    /**
     * The unit that it followed has been removed.
     */
    GILJABI_HINDRANCE_LEADER_GONE,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum GiljabiHindrance GiljabiHindrance;
#else
typedef uint32_t GiljabiHindrance;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * The state of the movement of a unit in a crowd.
 */
enum GiljabiProgress
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /**
     * It has nowhere to go.
     */
    GILJABI_PROGRESS_IDLE,
    /**
     * It is moving towards its goal.
     */
    GILJABI_PROGRESS_MOVING,
    /**
     * Its route is blocked, and it waits for a new one.
     */
    GILJABI_PROGRESS_BLOCKED,
    /**
     * It is at its goal, or in the crowd round the goal.
     */
    GILJABI_PROGRESS_ARRIVED,
    /**
     * It has given up, because other units have blocked its way for ten seconds.
     */
    GILJABI_PROGRESS_STUCK,
    /**
     * A building covers it, and there is no open cell to move it to.
     */
    GILJABI_PROGRESS_BURIED,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum GiljabiProgress GiljabiProgress;
#else
typedef uint32_t GiljabiProgress;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * Whether a call has worked, and if not, why. Every release keeps these numbers, and may add more.
 */
enum GiljabiStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /**
     * The call has worked.
     */
    GILJABI_OK = 0,
    /**
     * The map would have no cells.
     */
    GILJABI_ERROR_EMPTY_MAP = 1,
    /**
     * The map would have more than 2^28 cells.
     */
    GILJABI_ERROR_MAP_TOO_LARGE = 2,
    /**
     * The number of terrain ids does not fit the size.
     */
    GILJABI_ERROR_TILE_COUNT = 3,
    /**
     * A text map has a letter that is not a cell.
     */
    GILJABI_ERROR_UNKNOWN_LETTER = 4,
    /**
     * The rows of a text map differ in length.
     */
    GILJABI_ERROR_RAGGED_ROW = 5,
    /**
     * The origin puts a cell beyond the largest coordinate.
     */
    GILJABI_ERROR_ORIGIN_TOO_FAR = 6,
    /**
     * The map wraps over an odd number of shifted rows or columns.
     */
    GILJABI_ERROR_ODD_WRAP = 7,
    /**
     * A cell is outside the map.
     */
    GILJABI_ERROR_OUTSIDE = 8,
    /**
     * The map has no such floor.
     */
    GILJABI_ERROR_NO_SUCH_FLOOR = 9,
    /**
     * The floors differ in size.
     */
    GILJABI_ERROR_FLOOR_SIZE = 10,
    /**
     * A floor of a text map has no rows.
     */
    GILJABI_ERROR_EMPTY_FLOOR = 11,
    /**
     * The two ends of an edge are not neighbours.
     */
    GILJABI_ERROR_NOT_NEIGHBOURS = 12,
    /**
     * A point is outside the map.
     */
    GILJABI_ERROR_POINT_OUTSIDE = 13,
    /**
     * A part of a rectangle is outside the map.
     */
    GILJABI_ERROR_AREA_OUTSIDE = 14,
    /**
     * The size of a class is out of range.
     */
    GILJABI_ERROR_UNIT_SIZE = 15,
    /**
     * A terrain would cost nothing.
     */
    GILJABI_ERROR_ZERO_COST = 16,
    /**
     * A cost is negative, too large, or not a number.
     */
    GILJABI_ERROR_COST_OUT_OF_RANGE = 17,
    /**
     * The map has no such class.
     */
    GILJABI_ERROR_UNKNOWN_CLASS = 18,
    /**
     * A list is longer than its limit.
     */
    GILJABI_ERROR_TOO_MANY = 19,
    /**
     * The weight of a query is out of range.
     */
    GILJABI_ERROR_WEIGHT_OUT_OF_RANGE = 20,
    /**
     * A direction is zero.
     */
    GILJABI_ERROR_NO_DIRECTION = 21,
    /**
     * A point is infinite, or not a number.
     */
    GILJABI_ERROR_NOT_FINITE = 25,
    /**
     * A number is out of range. The message gives the range.
     */
    GILJABI_ERROR_OUT_OF_RANGE = 26,
    /**
     * No bake fits in the memory limit.
     */
    GILJABI_ERROR_BAKE_TOO_LARGE = 27,
    /**
     * The bake was made for another map.
     */
    GILJABI_ERROR_FOREIGN_BAKE = 28,
    /**
     * The fog was made for another map.
     */
    GILJABI_ERROR_FOREIGN_FOG = 29,
    /**
     * The bytes are not a saved map.
     */
    GILJABI_ERROR_NOT_A_MAP_FILE = 32,
    /**
     * The bytes are not a saved crowd.
     */
    GILJABI_ERROR_NOT_A_CROWD_FILE = 34,
    /**
     * The saved bytes are damaged or incomplete.
     */
    GILJABI_ERROR_DAMAGED = 35,
    /**
     * A newer release has saved the bytes.
     */
    GILJABI_ERROR_NEWER_FILE = 36,
    /**
     * The unit has been removed, or has never existed.
     */
    GILJABI_ERROR_DEAD_UNIT = 44,
    /**
     * The unit would be inside a wall.
     */
    GILJABI_ERROR_UNIT_IN_WALL = 45,
    /**
     * There is no room for that many units.
     */
    GILJABI_ERROR_NO_ROOM = 46,
    /**
     * The map is not the one that the units were made for.
     */
    GILJABI_ERROR_MAP_REPLACED = 48,
    /**
     * The unit cannot stand on the cell.
     */
    GILJABI_ERROR_CELL_BLOCKED = 49,
    /**
     * Another unit stands on the cell.
     */
    GILJABI_ERROR_CELL_TAKEN = 50,
    /**
     * The bytes are not a saved traffic.
     */
    GILJABI_ERROR_NOT_A_TRAFFIC_FILE = 51,
    /**
     * The list of goals is empty.
     */
    GILJABI_ERROR_NO_GOAL = 52,
    /**
     * The algorithm or the option does not work on this map.
     */
    GILJABI_ERROR_UNSUPPORTED = 54,
    /**
     * A cost would reach 2^32.
     */
    GILJABI_ERROR_OVERFLOW = 55,
    /**
     * No search is running.
     */
    GILJABI_ERROR_NOT_STARTED = 56,
    /**
     * The path is empty, or an edit has cut it.
     */
    GILJABI_ERROR_INVALID_PATH = 57,
    /**
     * The unit cannot stand on the start.
     */
    GILJABI_ERROR_START_BLOCKED = 58,
    /**
     * The unit cannot stand on the goal.
     */
    GILJABI_ERROR_GOAL_BLOCKED = 59,
    /**
     * No path leads to the goal.
     */
    GILJABI_ERROR_UNREACHABLE = 60,
    /**
     * The bytes are not a saved fog.
     */
    GILJABI_ERROR_NOT_A_FOG_FILE = 61,
    /**
     * A pointer that is needed is null.
     */
    GILJABI_ERROR_NULL_POINTER = 1000,
    /**
     * An enum has no such value, or a pointer or a count cannot be right.
     */
    GILJABI_ERROR_BAD_ARGUMENT = 1001,
    /**
     * The buffer cannot hold the whole result.
     */
    GILJABI_ERROR_BUFFER_TOO_SMALL = 1002,
    /**
     * The object is in use by another thread, or by another argument of the same call.
     */
    GILJABI_ERROR_BUSY = 1003,
    /**
     * The call would change the map of a fog.
     */
    GILJABI_ERROR_READ_ONLY = 1004,
    /**
     * giljabi has a bug. An object that the call was changing can only be freed.
     */
    GILJABI_ERROR_INTERNAL = 1005,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum GiljabiStatus GiljabiStatus;
#else
typedef uint32_t GiljabiStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * When a unit may step diagonally.
 */
enum GiljabiMoves
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /**
     * If both cells beside the step are open.
     */
    GILJABI_MOVES_EIGHT,
    /**
     * Never.
     */
    GILJABI_MOVES_FOUR,
    /**
     * If at least one cell beside the step is open.
     */
    GILJABI_MOVES_EIGHT_CUT,
    /**
     * Even if both cells beside the step are blocked.
     */
    GILJABI_MOVES_EIGHT_SQUEEZE,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum GiljabiMoves GiljabiMoves;
#else
typedef uint32_t GiljabiMoves;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * How a path is found.
 */
enum GiljabiAlgorithm
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /**
     * The cheapest path, by the fastest method that applies.
     */
    GILJABI_ALGORITHM_AUTO,
    /**
     * The cheapest path, by A*.
     */
    GILJABI_ALGORITHM_ASTAR,
    /**
     * The cheapest path, by jump point search. It needs uniform costs on a plain grid.
     */
    GILJABI_ALGORITHM_JUMP,
    /**
     * The cheapest path, by block search.
     */
    GILJABI_ALGORITHM_BLOCKS,
    /**
     * The cheapest path, by Dijkstra's algorithm.
     */
    GILJABI_ALGORITHM_DIJKSTRA,
    /**
     * The cheapest path, by a search from both ends.
     */
    GILJABI_ALGORITHM_BIDIRECTIONAL,
    /**
     * The path with the fewest steps.
     */
    GILJABI_ALGORITHM_BREADTH_FIRST,
    /**
     * The path with the fewest changes of direction.
     */
    GILJABI_ALGORITHM_TURNS,
    /**
     * Some path, by greedy best-first search.
     */
    GILJABI_ALGORITHM_GREEDY,
    /**
     * Some path, by depth-first search.
     */
    GILJABI_ALGORITHM_DEPTH_FIRST,
    /**
     * Some path, by following walls.
     */
    GILJABI_ALGORITHM_WALL,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum GiljabiAlgorithm GiljabiAlgorithm;
#else
typedef uint32_t GiljabiAlgorithm;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * The heuristic of A* and of greedy search.
 */
enum GiljabiEstimate
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /**
     * The most accurate one for the class.
     */
    GILJABI_ESTIMATE_AUTO,
    /**
     * The length of a walk with straight and diagonal steps.
     */
    GILJABI_ESTIMATE_OCTILE,
    /**
     * Euclidean distance.
     */
    GILJABI_ESTIMATE_STRAIGHT_LINE,
    /**
     * Chebyshev distance.
     */
    GILJABI_ESTIMATE_SQUARE,
    /**
     * Manhattan distance. With diagonal steps, the path may not be the cheapest.
     */
    GILJABI_ESTIMATE_CITY_BLOCK,
    /**
     * Zero.
     */
    GILJABI_ESTIMATE_NONE,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum GiljabiEstimate GiljabiEstimate;
#else
typedef uint32_t GiljabiEstimate;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * What an overlay does to a cell.
 */
enum GiljabiMark
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /**
     * No unit may enter the cell. A unit may still step diagonally past its corners.
     */
    GILJABI_MARK_OCCUPIED,
    /**
     * A unit may walk through the cell, but may not stop there.
     */
    GILJABI_MARK_PASS_ONLY,
    /**
     * Entering the cell ends the move, as a zone of control does.
     */
    GILJABI_MARK_ENDS_MOVE,
    /**
     * The cell loses its extra cost and its marks.
     */
    GILJABI_MARK_CLEAR,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum GiljabiMark GiljabiMark;
#else
typedef uint32_t GiljabiMark;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * Which fields of a goal count.
 */
enum GiljabiGoalKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /**
     * The cell `place`.
     */
    GILJABI_GOAL_KIND_PLACE,
    /**
     * Whichever of `places` is the cheapest to reach.
     */
    GILJABI_GOAL_KIND_ANY,
    /**
     * Any cell within `max_distance` of `place`.
     */
    GILJABI_GOAL_KIND_WITHIN,
    /**
     * Any cell whose distance from `place` is from `min_distance` to `max_distance`.
     */
    GILJABI_GOAL_KIND_RING,
    /**
     * Any cell of such a ring from which the unit sees `place`, by the rules of `sight`.
     */
    GILJABI_GOAL_KIND_IN_SIGHT,
    /**
     * Any cell at which the unit stands next to `area`.
     */
    GILJABI_GOAL_KIND_BESIDE,
    /**
     * Whichever of `parts` is the cheapest to reach. A part cannot be of this kind.
     */
    GILJABI_GOAL_KIND_ANY_OF,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum GiljabiGoalKind GiljabiGoalKind;
#else
typedef uint32_t GiljabiGoalKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * What a unit is to do, and which fields of the order count.
 */
enum GiljabiOrderKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /**
     * Go to `position`.
     */
    GILJABI_ORDER_KIND_TO,
    /**
     * Go to `position`, or as near as possible. Use this for a player's click.
     */
    GILJABI_ORDER_KIND_NEAR,
    /**
     * Go to any cell of `goal`.
     */
    GILJABI_ORDER_KIND_REACH,
    /**
     * Stay within `distance` of `leader`.
     */
    GILJABI_ORDER_KIND_FOLLOW,
    /**
     * Pass each of `points`, and stop at the last.
     */
    GILJABI_ORDER_KIND_THROUGH,
    /**
     * Pass each of `points`, and then start again.
     */
    GILJABI_ORDER_KIND_PATROL,
    /**
     * Move at `velocity`, and slide along walls.
     */
    GILJABI_ORDER_KIND_VELOCITY,
    /**
     * Go towards the nearest enemy.
     */
    GILJABI_ORDER_KIND_HUNT,
    /**
     * Stop, and do not make way for friends.
     */
    GILJABI_ORDER_KIND_STAND,
    /**
     * Stop, and let no unit push.
     */
    GILJABI_ORDER_KIND_HOLD,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum GiljabiOrderKind GiljabiOrderKind;
#else
typedef uint32_t GiljabiOrderKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * The shape in which a group moves and arrives.
 */
enum GiljabiFormation
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /**
     * No shape. The units only share their speed.
     */
    GILJABI_FORMATION_LOOSE,
    /**
     * The shape that the units now have.
     */
    GILJABI_FORMATION_KEEP,
    /**
     * Ranks of `rank_width` units.
     */
    GILJABI_FORMATION_RANKS,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum GiljabiFormation GiljabiFormation;
#else
typedef uint32_t GiljabiFormation;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * Builds a bake over several frames, or on another thread. It works on its own copy of the map.
 */
typedef struct GiljabiBaker GiljabiBaker;

/**
 * Round units that move freely over a map.
 */
typedef struct GiljabiCrowd GiljabiCrowd;

/**
 * A flow field: for every cell, the cost to the nearest goal and the next cell on the way.
 */
typedef struct GiljabiField GiljabiField;

/**
 * Runs one search at a time, at once or in slices, and keeps its memory for the next.
 */
typedef struct GiljabiFinder GiljabiFinder;

/**
 * Fog of war: what one side knows about a map.
 */
typedef struct GiljabiFog GiljabiFog;

/**
 * A grid of terrain, with its classes, links, edges and bakes.
 */
typedef struct GiljabiMap GiljabiMap;

/**
 * Extra costs and obstacles for the searches that you give it to, such as danger or other units. It belongs to no map.
 */
typedef struct GiljabiOverlay GiljabiOverlay;

/**
 * Holds one path from cell to cell, or none. A search replaces its contents, so you can use it again and again.
 */
typedef struct GiljabiPath GiljabiPath;

/**
 * The cells that a unit can reach within some cost, with the path to each.
 */
typedef struct GiljabiRange GiljabiRange;

/**
 * Holds one any-angle route, or none. A route is made of straight lines in any direction.
 */
typedef struct GiljabiRoute GiljabiRoute;

/**
 * Runs one search for an any-angle route at a time, at once or in slices.
 */
typedef struct GiljabiRouteFinder GiljabiRouteFinder;

/**
 * Knows which terrains block sight, and computes lines of sight and fields of view.
 */
typedef struct GiljabiSight GiljabiSight;

/**
 * Units that step from cell to cell, with at most one unit on each cell.
 */
typedef struct GiljabiTraffic GiljabiTraffic;

/**
 * A truth value in a struct. Every value except 0 is true.
 */
typedef uint8_t GiljabiBool;

/**
 * How one kind of unit moves. Start from `giljabi_class_default()`.
 */
typedef struct GiljabiClass {
    /**
     * What each terrain id costs. 0 forbids the terrain. A step costs its length times the cost of the cell entered.
     */
    uint16_t costs[256];
    GiljabiMoves moves;
    /**
     * The unit covers `size` by `size` cells, up to 8. Its place is its top-left cell.
     */
    uint8_t size;
    /**
     * Makes a diagonal step as long as a straight one.
     */
    GiljabiBool diagonals_cost_one;
} GiljabiClass;

/**
 * What cannot be changed after a map is made. Zero is the default of every field.
 */
typedef struct GiljabiMapOptions {
    GiljabiLayout layout;
    GiljabiWrap wrap;
    /**
     * The coordinates of the top-left cell.
     */
    int32_t origin_x;
    int32_t origin_y;
    /**
     * Class 0 of the map. It may be null.
     */
    const struct GiljabiClass *default_class;
} GiljabiMapOptions;

/**
 * The size and shape of a map.
 */
typedef struct GiljabiMapInfo {
    uint32_t width;
    uint32_t height;
    uint32_t floors;
    int32_t origin_x;
    int32_t origin_y;
    GiljabiLayout layout;
    GiljabiWrap wrap;
    uint32_t class_count;
} GiljabiMapInfo;

/**
 * A cell and its floor. x grows to the right, and y grows downward.
 */
typedef struct GiljabiPlace {
    int32_t x;
    int32_t y;
    uint16_t floor;
} GiljabiPlace;

/**
 * A cell, and the cost of getting there.
 */
typedef struct GiljabiReached {
    struct GiljabiPlace place;
    double cost;
} GiljabiReached;

/**
 * A rectangle of cells, named by its top-left cell.
 */
typedef struct GiljabiRect {
    int32_t x;
    int32_t y;
    uint32_t width;
    uint32_t height;
    uint16_t floor;
} GiljabiRect;

/**
 * A move between any two cells, such as a staircase or a teleporter.
 */
typedef struct GiljabiLink {
    struct GiljabiPlace from;
    struct GiljabiPlace to;
    /**
     * The whole cost of the move. The terrain at the exit adds nothing.
     */
    double cost;
    /**
     * Adds the link in the opposite direction too.
     */
    GiljabiBool both_ways;
} GiljabiLink;

/**
 * A rule for the step from a cell to its neighbour, such as a fence, a river or a road.
 */
typedef struct GiljabiEdge {
    struct GiljabiPlace from;
    struct GiljabiPlace to;
    /**
     * The step costs this much more.
     */
    double extra_cost;
    /**
     * Unless this is 0, the step pays it in place of the cost of the terrain.
     */
    uint16_t fixed_cost;
    /**
     * Forbids the step.
     */
    GiljabiBool closed;
    /**
     * Blocks sight, both ways and for every class.
     */
    GiljabiBool opaque;
    /**
     * Applies the rule to the opposite step too.
     */
    GiljabiBool both_ways;
} GiljabiEdge;

/**
 * How a layout is drawn. The top-left corner of the box round cell (0, 0) is at the point (0, 0).
 */
typedef struct GiljabiProjection {
    GiljabiLayout layout;
    /**
     * The size of the box round one cell.
     */
    float tile_width;
    float tile_height;
    /**
     * Makes y grow upward on the screen. The later rows of the map then have a lower y.
     */
    GiljabiBool y_up;
} GiljabiProjection;

/**
 * A point or a vector. On a square map, the centre of the cell (x, y) is the point (x + 0.5, y + 0.5).
 */
typedef struct GiljabiPoint {
    float x;
    float y;
} GiljabiPoint;

/**
 * The summary of a path. If there is no path, its cost is infinite and its counts are 0.
 */
typedef struct GiljabiPathInfo {
    double cost;
    /**
     * The number of moves. A path has one cell more than that.
     */
    size_t step_count;
    size_t waypoint_count;
    /**
     * Which of several goals the path has reached, or -1 if it does not end at a goal of a query.
     */
    int32_t goal_index;
} GiljabiPathInfo;

/**
 * The start of a path, its end, or a cell where it turns.
 */
typedef struct GiljabiWaypoint {
    struct GiljabiPlace place;
    /**
     * The path gets here in one move, through a link or across a wrapped border.
     */
    GiljabiBool is_hop;
} GiljabiWaypoint;

/**
 * The cells at which a path may end. For one cell, set only `place`.
 */
typedef struct GiljabiGoal {
    GiljabiGoalKind kind;
    struct GiljabiPlace place;
    uint32_t min_distance;
    uint32_t max_distance;
    struct GiljabiRect area;
    const struct GiljabiPlace *places;
    size_t place_count;
    const struct GiljabiGoal *parts;
    size_t part_count;
    const struct GiljabiSight *sight;
} GiljabiGoal;

/**
 * The unit that a search is for, and what is in its way. Zero is the default of every field.
 */
typedef struct GiljabiMover {
    /**
     * Extra costs and obstacles, or null. The search keeps the overlay as it is at the start.
     */
    const struct GiljabiOverlay *overlay;
    /**
     * Cells that count as walls in this search only.
     */
    const struct GiljabiPlace *avoid;
    size_t avoid_count;
    /**
     * The cost of each quarter turn.
     */
    double turn_cost;
    /**
     * The offset of a cell that the unit faces at the start. With (0, 0), the first step is not a turn.
     */
    int32_t facing_x;
    int32_t facing_y;
    uint8_t class_id;
    /**
     * Lets the unit walk out of a blocked start, for example from under a new building.
     */
    GiljabiBool leave_blocked_start;
} GiljabiMover;

/**
 * A request for a path. Set `start` and `goal`. Zero is the default of every other field.
 */
typedef struct GiljabiQuery {
    struct GiljabiPlace start;
    struct GiljabiGoal goal;
    struct GiljabiMover mover;
    /**
     * Cells that the path must pass, in this order.
     */
    const struct GiljabiPlace *via;
    size_t via_count;
    /**
     * The most that the path may cost. A limit of 0 counts only with `has_max_cost`.
     */
    double max_cost;
    /**
     * Unless this is 0, the unit has this many points in each turn, and the path takes the fewest turns.
     */
    double per_turn;
    GiljabiAlgorithm algorithm;
    GiljabiEstimate estimate;
    /**
     * Multiplies the heuristic of A*. Above 1, the search is faster, and the path may cost more. 0 stands for 1.
     */
    float weight;
    GiljabiBool has_max_cost;
    /**
     * If the goal cannot be reached, asks for a path that ends as near to it as possible.
     */
    GiljabiBool or_nearest;
} GiljabiQuery;

/**
 * A request for a movement range.
 */
typedef struct GiljabiSurvey {
    struct GiljabiPlace start;
    /**
     * The most that it may cost to reach a cell. Pass `INFINITY` for no limit.
     */
    double max_cost;
    struct GiljabiMover mover;
} GiljabiSurvey;

/**
 * A request for a flow field. Set `goals`. Zero is the default of every other field.
 */
typedef struct GiljabiFieldQuery {
    const struct GiljabiPlace *goals;
    size_t goal_count;
    /**
     * Null, or a cost for each goal. A unit walks up to that much farther to reach a goal of cost 0 instead.
     */
    const double *goal_costs;
    /**
     * Extra costs and obstacles, or null.
     */
    const struct GiljabiOverlay *overlay;
    /**
     * Cells that count as walls in this field only.
     */
    const struct GiljabiPlace *avoid;
    size_t avoid_count;
    /**
     * Unless this is 0, the field leads away from the goals. 1.2 is usual. With more, a unit takes more risk to get far.
     */
    float flee;
    uint8_t class_id;
} GiljabiFieldQuery;

/**
 * What a flow field says about one cell.
 */
typedef struct GiljabiFlow {
    /**
     * The cost from the cell to the nearest goal. It is infinite if there is no path.
     */
    double cost;
    /**
     * The next cell on the way, or the cell itself if there is none.
     */
    struct GiljabiPlace next;
    /**
     * False at a goal, and if there is no path.
     */
    GiljabiBool has_next;
    /**
     * The move goes through a link or across a wrapped border, so a unit cannot steer there.
     */
    GiljabiBool is_hop;
} GiljabiFlow;

/**
 * The summary of a route. If there is no route, its length and its cost are infinite.
 */
typedef struct GiljabiRouteInfo {
    /**
     * In cells.
     */
    double length;
    /**
     * The length times the cost of the terrain.
     */
    double cost;
    size_t point_count;
} GiljabiRouteInfo;

/**
 * A request for the shortest any-angle route. Each point is rounded to 1/256 of a cell. The map needs uniform costs,
 * and square or diamond cells.
 */
typedef struct GiljabiRouteQuery {
    struct GiljabiPoint start;
    struct GiljabiPoint goal;
    uint8_t class_id;
    /**
     * If the goal cannot be reached, asks for a route to the centre of the nearest cell that can be.
     */
    GiljabiBool or_nearest;
} GiljabiRouteQuery;

/**
 * What to bake. Zero is the default of every field.
 */
typedef struct GiljabiBakeOptions {
    /**
     * The most bytes that the bake may use. The default is 64 MiB plus 18 bytes for each cell.
     */
    uint64_t memory_limit;
    uint8_t class_id;
    /**
     * Also bakes the index that speeds up any-angle routes.
     */
    GiljabiBool any_angle;
} GiljabiBakeOptions;

/**
 * The part of its surroundings that a viewer looks at. Set only the radius to look all the way round.
 */
typedef struct GiljabiCone {
    /**
     * In cells, or `GILJABI_ANY_DISTANCE`.
     */
    uint32_t radius;
    /**
     * The offset of any cell that lies straight ahead.
     */
    int32_t facing_x;
    int32_t facing_y;
    /**
     * The whole width of the cone, up to 360.
     */
    float degrees;
} GiljabiCone;

/**
 * How a side sees and forgets. Zero is the default of every field.
 */
typedef struct GiljabiFogOptions {
    /**
     * Which terrains are opaque, or null for walls only. The fog copies it.
     */
    const struct GiljabiSight *sight;
    /**
     * For how many ticks a cell stays in view after a look. 0 stands for 1.
     */
    uint32_t in_view_for;
    /**
     * After how many ticks the side forgets a cell that it has not seen. With 0, it never forgets.
     */
    uint32_t forget_after;
} GiljabiFogOptions;

/**
 * Identifies a unit of one crowd or one traffic. After the unit is removed, its id never refers to another unit.
 * No unit has the id 0. The low 32 bits are a small number that no other living unit has, to index your own arrays.
 */
typedef uint64_t GiljabiUnitId;

/**
 * Something that has happened to a unit during a step.
 */
typedef struct GiljabiEvent {
    GiljabiUnitId unit;
    GiljabiEventKind kind;
    /**
     * Why the unit is stranded.
     */
    GiljabiHindrance why;
    /**
     * The index of the waypoint that the unit has passed.
     */
    uint32_t waypoint;
    /**
     * The exit of the link that the unit has entered.
     */
    struct GiljabiPlace exit;
} GiljabiEvent;

/**
 * The properties of a unit of a crowd. Start from `giljabi_agent_default()`. Lengths are in cells, and times in seconds.
 */
typedef struct GiljabiAgent {
    /**
     * The top speed on terrain of cost 1, from 0 to 1000. The default is 3.
     */
    float speed;
    /**
     * How fast the unit starts, stops and changes course. The default is 24.
     */
    float acceleration;
    /**
     * From 0.05 to half the size of the class. The default is 0.3.
     */
    float radius;
    /**
     * A heavier unit pushes a lighter one aside. The default is 1.
     */
    float mass;
    /**
     * How fast the facing turns, in radians a second. The default is 10.
     */
    float turn_rate;
    uint8_t class_id;
    /**
     * From 0 to 15. Units of one side make way for each other.
     */
    uint8_t side;
    /**
     * Units in different layers pass through each other.
     */
    uint8_t layer;
    /**
     * No unit can push this one, or squeeze past it.
     */
    GiljabiBool immovable;
} GiljabiAgent;

/**
 * A point and its floor.
 */
typedef struct GiljabiPosition {
    float x;
    float y;
    uint16_t floor;
} GiljabiPosition;

/**
 * The state of a unit of a crowd.
 */
typedef struct GiljabiCrowdUnit {
    GiljabiUnitId id;
    /**
     * The position of its centre.
     */
    struct GiljabiPosition position;
    /**
     * Where it was before the last step. To draw more frames than there are steps, interpolate from here.
     */
    struct GiljabiPoint previous_position;
    /**
     * In cells a second.
     */
    struct GiljabiPoint velocity;
    /**
     * A vector of length 1.
     */
    struct GiljabiPoint facing;
    /**
     * The cell to use for the unit in a query.
     */
    struct GiljabiPlace place;
    GiljabiProgress progress;
    float radius;
    uint8_t side;
    GiljabiBool has_order;
    GiljabiBool is_on_map;
} GiljabiCrowdUnit;

/**
 * An order for a unit of a crowd. To send a unit to a point, set only `position`.
 */
typedef struct GiljabiOrder {
    GiljabiOrderKind kind;
    struct GiljabiPosition position;
    struct GiljabiGoal goal;
    const struct GiljabiPosition *points;
    size_t point_count;
    GiljabiUnitId leader;
    float distance;
    struct GiljabiPoint velocity;
} GiljabiOrder;

/**
 * The properties of a unit of a traffic. Start from `giljabi_traffic_agent_default()`.
 */
typedef struct GiljabiTrafficAgent {
    /**
     * In cells a second on terrain of cost 1, from 0 to 1000. The default is 3. A unit with speed 0 never moves.
     */
    float speed;
    uint8_t class_id;
    /**
     * From 0 to 15. Units of one side make way for each other.
     */
    uint8_t side;
} GiljabiTrafficAgent;

/**
 * The state of a unit of a traffic.
 */
typedef struct GiljabiTrafficUnit {
    GiljabiUnitId id;
    /**
     * Its cell. During a step, that is the cell that it steps to.
     */
    struct GiljabiPlace place;
    /**
     * The cell that it is leaving.
     */
    struct GiljabiPlace previous_place;
    /**
     * How much of the step is done, from 0 to 1. Draw the unit that far along.
     */
    float step_fraction;
    uint8_t side;
    GiljabiBool has_order;
    GiljabiBool is_busy;
} GiljabiTrafficUnit;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Returns the message of the last call that failed on this thread, in UTF-8. It is empty if no call has failed.
 * The text is valid until the next call fails on this thread.
 */
const char *giljabi_last_error(void);

/**
 * Returns the name of a status, such as "ok" or "outside". The text is always valid.
 */
const char *giljabi_status_name(GiljabiStatus status);

/**
 * Returns the version of the library. It must equal the `GILJABI_VERSION` of the header that you compiled with.
 */
const char *giljabi_version(void);

/**
 * Makes a map whose cells are all open (terrain 1). `options` may be null.
 */
GiljabiStatus giljabi_map_new(uint32_t width,
                              uint32_t height,
                              uint16_t floors,
                              const struct GiljabiMapOptions *options,
                              struct GiljabiMap **map);

/**
 * Makes a map from terrain ids, row by row and then floor by floor. So `id_count` is `width * height` for one floor,
 * and a multiple of that for several. By default, terrain 0 is a wall and terrain n costs n. `options` may be null.
 */
GiljabiStatus giljabi_map_from_tiles(const uint8_t *ids,
                                     size_t id_count,
                                     uint32_t width,
                                     uint32_t height,
                                     const struct GiljabiMapOptions *options,
                                     struct GiljabiMap **map);

/**
 * Makes a map from text, with one line for each row. `.` is open, `#` is a wall, and a digit is that terrain.
 * A line `---` begins the next floor, and a `>` above a `<` is a staircase. `options` may be null.
 */
GiljabiStatus giljabi_map_parse(const char *text, const struct GiljabiMapOptions *options, struct GiljabiMap **map);

/**
 * Loads a saved map. The bytes may come from `giljabi_map_save`, or from a `.giljabi` file of the command-line tool.
 */
GiljabiStatus giljabi_map_load(const uint8_t *bytes, size_t byte_count, struct GiljabiMap **map);

/**
 * Saves the map with its classes, links, edges, names and bakes. Every later release can load the bytes.
 */
GiljabiStatus giljabi_map_save(const struct GiljabiMap *map, uint8_t *buffer, size_t capacity, size_t *count);

/**
 * Makes an independent copy.
 */
GiljabiStatus giljabi_map_clone(const struct GiljabiMap *map, struct GiljabiMap **copy);

/**
 * Frees the map.
 */
void giljabi_map_free(struct GiljabiMap *map);

/**
 * Returns the class of a unit of one cell, for which terrain 0 is a wall and terrain n costs n.
 */
struct GiljabiClass giljabi_class_default(void);

/**
 * Adds a class and gives its id. The classes of a map are numbered from 0, and class 0 always exists.
 */
GiljabiStatus giljabi_map_add_class(struct GiljabiMap *map, const struct GiljabiClass *unit_class, uint8_t *class_id);

/**
 * Reads a class of the map.
 */
GiljabiStatus giljabi_map_class(const struct GiljabiMap *map, uint8_t class_id, struct GiljabiClass *unit_class);

/**
 * Reads the size and shape of the map.
 */
GiljabiStatus giljabi_map_info(const struct GiljabiMap *map, struct GiljabiMapInfo *info);

/**
 * Reads the terrain id of a cell.
 */
GiljabiStatus giljabi_map_terrain(const struct GiljabiMap *map, struct GiljabiPlace place, uint8_t *terrain);

/**
 * Lists the terrain id of every cell, row by row and then floor by floor.
 */
GiljabiStatus giljabi_map_tiles(const struct GiljabiMap *map, uint8_t *buffer, size_t capacity, size_t *count);

/**
 * Lists the cells that have a name, such as the spawn points from an editor's file. An unknown name has none.
 */
GiljabiStatus giljabi_map_places(const struct GiljabiMap *map,
                                 const char *name,
                                 struct GiljabiPlace *buffer,
                                 size_t capacity,
                                 size_t *count);

/**
 * Tells whether a unit of the class can stand on a cell. It cannot stand outside the map.
 */
GiljabiStatus giljabi_map_is_open(const struct GiljabiMap *map,
                                  uint8_t class_id,
                                  struct GiljabiPlace place,
                                  bool *is_open);

/**
 * Tells whether there is a path between two cells. This needs no search.
 */
GiljabiStatus giljabi_map_reachable(const struct GiljabiMap *map,
                                    uint8_t class_id,
                                    struct GiljabiPlace from,
                                    struct GiljabiPlace to,
                                    bool *is_reachable);

/**
 * Tells whether there would be no path between two cells if the cells of `building` were walls.
 */
GiljabiStatus giljabi_map_would_cut(const struct GiljabiMap *map,
                                    uint8_t class_id,
                                    const struct GiljabiPlace *building,
                                    size_t building_count,
                                    struct GiljabiPlace from,
                                    struct GiljabiPlace to,
                                    bool *would_cut);

/**
 * Lists the moves that a unit can make from a cell, with their costs. Links are included.
 */
GiljabiStatus giljabi_map_moves_from(const struct GiljabiMap *map,
                                     uint8_t class_id,
                                     struct GiljabiPlace from,
                                     struct GiljabiReached *buffer,
                                     size_t capacity,
                                     size_t *count);

/**
 * Changes the terrain of one cell. Like every edit, it updates the map's indexes before it returns.
 */
GiljabiStatus giljabi_map_set(struct GiljabiMap *map, struct GiljabiPlace place, uint8_t terrain);

/**
 * Changes scattered cells in one edit. `places` and `terrains` both have `count` items.
 */
GiljabiStatus giljabi_map_set_many(struct GiljabiMap *map,
                                   const struct GiljabiPlace *places,
                                   const uint8_t *terrains,
                                   size_t count);

/**
 * Sets every cell of a rectangle to one terrain.
 */
GiljabiStatus giljabi_map_fill(struct GiljabiMap *map, struct GiljabiRect area, uint8_t terrain);

/**
 * Copies terrain ids into a rectangle, row by row. There must be one id for each cell.
 */
GiljabiStatus giljabi_map_stamp(struct GiljabiMap *map, struct GiljabiRect area, const uint8_t *ids, size_t id_count);

/**
 * Adds links in one edit. Each replaces a link with the same ends. Only the classes in `class_ids` may use the links.
 * If that list is empty, every class may.
 */
GiljabiStatus giljabi_map_add_links(struct GiljabiMap *map,
                                    const struct GiljabiLink *links,
                                    size_t link_count,
                                    const uint8_t *class_ids,
                                    size_t class_count);

/**
 * Removes the link from one cell to another. A link in the opposite direction stays. `existed` may be null.
 */
GiljabiStatus giljabi_map_remove_link(struct GiljabiMap *map,
                                      struct GiljabiPlace from,
                                      struct GiljabiPlace to,
                                      bool *existed);

/**
 * Adds edges in one edit. Each replaces the edge that its step had for the same classes. The edges apply only to the
 * classes in `class_ids`. If that list is empty, they apply to every class.
 */
GiljabiStatus giljabi_map_add_edges(struct GiljabiMap *map,
                                    const struct GiljabiEdge *edges,
                                    size_t edge_count,
                                    const uint8_t *class_ids,
                                    size_t class_count);

/**
 * Removes the edges of one step, for all classes. Those of the opposite step stay. `existed` may be null.
 */
GiljabiStatus giljabi_map_remove_edge(struct GiljabiMap *map,
                                      struct GiljabiPlace from,
                                      struct GiljabiPlace to,
                                      bool *existed);

/**
 * Gives a name to some cells, in place of those that had it. An empty list removes the name.
 */
GiljabiStatus giljabi_map_set_places(struct GiljabiMap *map,
                                     const char *name,
                                     const struct GiljabiPlace *places,
                                     size_t place_count);

/**
 * Gives the point on the screen at the centre of a cell.
 */
GiljabiStatus giljabi_projection_centre(struct GiljabiProjection projection,
                                        struct GiljabiPlace place,
                                        struct GiljabiPoint *on_screen);

/**
 * Gives the cell at a point on the screen. It is on floor 0, and may be outside the map.
 */
GiljabiStatus giljabi_projection_cell_at(struct GiljabiProjection projection,
                                         struct GiljabiPoint on_screen,
                                         struct GiljabiPlace *place);

/**
 * Converts a point on the map, such as the position of a unit, to a point on the screen.
 */
GiljabiStatus giljabi_projection_to_screen(struct GiljabiProjection projection,
                                           struct GiljabiPoint on_map,
                                           struct GiljabiPoint *on_screen);

/**
 * Converts a point on the screen to a point on the map.
 */
GiljabiStatus giljabi_projection_to_map(struct GiljabiProjection projection,
                                        struct GiljabiPoint on_screen,
                                        struct GiljabiPoint *on_map);

/**
 * Makes an overlay that changes nothing.
 */
struct GiljabiOverlay *giljabi_overlay_new(void);

/**
 * Frees the overlay.
 */
void giljabi_overlay_free(struct GiljabiOverlay *overlay);

/**
 * Makes each move that enters one of the cells cost this much more. Searches are fastest with whole numbers.
 */
GiljabiStatus giljabi_overlay_add_cost(struct GiljabiOverlay *overlay,
                                       const struct GiljabiPlace *places,
                                       size_t place_count,
                                       double cost);

/**
 * Marks cells as obstacles of some kind, or clears them.
 */
GiljabiStatus giljabi_overlay_mark(struct GiljabiOverlay *overlay,
                                   const struct GiljabiPlace *places,
                                   size_t place_count,
                                   GiljabiMark mark);

/**
 * Removes every cost and every mark.
 */
GiljabiStatus giljabi_overlay_clear(struct GiljabiOverlay *overlay);

/**
 * Makes an empty path, for a search to fill.
 */
struct GiljabiPath *giljabi_path_new(void);

/**
 * Frees the path.
 */
void giljabi_path_free(struct GiljabiPath *path);

/**
 * Reads the cost and the length of the path.
 */
GiljabiStatus giljabi_path_info(const struct GiljabiPath *path, struct GiljabiPathInfo *info);

/**
 * Lists every cell, from the start to the end.
 */
GiljabiStatus giljabi_path_cells(const struct GiljabiPath *path,
                                 struct GiljabiPlace *buffer,
                                 size_t capacity,
                                 size_t *count);

/**
 * Lists the start, each cell where the path turns, and the end.
 */
GiljabiStatus giljabi_path_waypoints(const struct GiljabiPath *path,
                                     struct GiljabiWaypoint *buffer,
                                     size_t capacity,
                                     size_t *count);

/**
 * Lists the cell at which each turn ends, if the query had `per_turn`.
 */
GiljabiStatus giljabi_path_turn_ends(const struct GiljabiPath *path,
                                     struct GiljabiPlace *buffer,
                                     size_t capacity,
                                     size_t *count);

/**
 * Tells whether every step is still legal on the map. An empty path is not valid.
 */
GiljabiStatus giljabi_path_is_valid(const struct GiljabiPath *path, const struct GiljabiMap *map, bool *is_valid);

/**
 * Lists the waypoints of a smoother path, of straight lines on which a unit of this radius touches no wall.
 * There are at most as many as the path has cells.
 */
GiljabiStatus giljabi_path_smooth(const struct GiljabiPath *path,
                                  const struct GiljabiMap *map,
                                  float radius,
                                  struct GiljabiWaypoint *buffer,
                                  size_t capacity,
                                  size_t *count);

/**
 * Finds the cheapest path between two cells, for class 0. If there is none, the status says why.
 */
GiljabiStatus giljabi_map_path(const struct GiljabiMap *map,
                               struct GiljabiPlace from,
                               struct GiljabiPlace to,
                               struct GiljabiPath *path);

/**
 * Answers a query. Having no path is an outcome and not an error, and it leaves `path` empty.
 */
GiljabiStatus giljabi_map_find(const struct GiljabiMap *map,
                               const struct GiljabiQuery *query,
                               struct GiljabiPath *path,
                               GiljabiOutcome *outcome);

/**
 * Makes a finder. Use one for each thread, and one for each search that is paused.
 */
struct GiljabiFinder *giljabi_finder_new(void);

/**
 * Frees the finder.
 */
void giljabi_finder_free(struct GiljabiFinder *finder);

/**
 * Works like `giljabi_map_find`, but is faster for many queries, because the finder reuses its memory.
 */
GiljabiStatus giljabi_finder_find(struct GiljabiFinder *finder,
                                  const struct GiljabiMap *map,
                                  const struct GiljabiQuery *query,
                                  struct GiljabiPath *path,
                                  GiljabiOutcome *outcome);

/**
 * Starts a search that runs in slices, and drops any unfinished one. The finder copies the query.
 */
GiljabiStatus giljabi_finder_start(struct GiljabiFinder *finder,
                                   const struct GiljabiMap *map,
                                   const struct GiljabiQuery *query);

/**
 * Continues the search until it ends or has spent `work`. You may edit the map between two steps.
 * `path` keeps its old contents until the search has an answer.
 */
GiljabiStatus giljabi_finder_step(struct GiljabiFinder *finder,
                                  const struct GiljabiMap *map,
                                  uint64_t work,
                                  struct GiljabiPath *path,
                                  GiljabiOutcome *outcome);

/**
 * Tells how much work the current or last search has used.
 */
GiljabiStatus giljabi_finder_work(const struct GiljabiFinder *finder, uint64_t *work);

/**
 * Makes an empty range.
 */
struct GiljabiRange *giljabi_range_new(void);

/**
 * Frees the range.
 */
void giljabi_range_free(struct GiljabiRange *range);

/**
 * Fills the range with every cell that the survey reaches.
 */
GiljabiStatus giljabi_range_find(struct GiljabiRange *range,
                                 const struct GiljabiMap *map,
                                 const struct GiljabiSurvey *survey);

/**
 * Empties the range, and starts to fill it in slices.
 */
GiljabiStatus giljabi_range_start(struct GiljabiRange *range,
                                  const struct GiljabiMap *map,
                                  const struct GiljabiSurvey *survey);

/**
 * Spends up to `work` on the range. Until it is done, cells may be missing and costs may still fall.
 */
GiljabiStatus giljabi_range_step(struct GiljabiRange *range,
                                 const struct GiljabiMap *map,
                                 uint64_t work,
                                 GiljabiJobState *state);

/**
 * Lists the cells of the range with their costs. The start comes first.
 */
GiljabiStatus giljabi_range_cells(const struct GiljabiRange *range,
                                  struct GiljabiReached *buffer,
                                  size_t capacity,
                                  size_t *count);

/**
 * Gives the least cost to a cell. It is infinite if the cell is not in the range.
 */
GiljabiStatus giljabi_range_cost_to(const struct GiljabiRange *range, struct GiljabiPlace place, double *cost);

/**
 * Gives the path to a cell, with no further search. The path is empty if the cell is not in the range.
 */
GiljabiStatus giljabi_range_path_to(const struct GiljabiRange *range,
                                    struct GiljabiPlace place,
                                    struct GiljabiPath *path);

/**
 * Makes an empty field.
 */
struct GiljabiField *giljabi_field_new(void);

/**
 * Frees the field.
 */
void giljabi_field_free(struct GiljabiField *field);

/**
 * Builds the whole field. After an edit, the field still describes the map as it was.
 */
GiljabiStatus giljabi_field_build(struct GiljabiField *field,
                                  const struct GiljabiMap *map,
                                  const struct GiljabiFieldQuery *query);

/**
 * Empties the field, and starts to build it in slices.
 */
GiljabiStatus giljabi_field_start(struct GiljabiField *field,
                                  const struct GiljabiMap *map,
                                  const struct GiljabiFieldQuery *query);

/**
 * Spends up to `work` on the field. Until it is done, cells may be missing and costs may still fall.
 */
GiljabiStatus giljabi_field_step(struct GiljabiField *field,
                                 const struct GiljabiMap *map,
                                 uint64_t work,
                                 GiljabiJobState *state);

/**
 * Tells whether the field is complete, and the map is the same as when the field was built.
 */
GiljabiStatus giljabi_field_is_current(const struct GiljabiField *field,
                                       const struct GiljabiMap *map,
                                       bool *is_current);

/**
 * Tells a unit on a cell where to go next.
 */
GiljabiStatus giljabi_field_at(const struct GiljabiField *field, struct GiljabiPlace place, struct GiljabiFlow *flow);

/**
 * Lists the cost from every cell of the map, row by row and then floor by floor. With no path, it is infinite.
 */
GiljabiStatus giljabi_field_costs(const struct GiljabiField *field,
                                  const struct GiljabiMap *map,
                                  double *buffer,
                                  size_t capacity,
                                  size_t *count);

/**
 * Gives the whole path from a cell to a goal, with no further search. The path is empty if there is none.
 */
GiljabiStatus giljabi_field_path_from(const struct GiljabiField *field,
                                      struct GiljabiPlace place,
                                      struct GiljabiPath *path);

/**
 * Makes an empty route, for a search to fill.
 */
struct GiljabiRoute *giljabi_route_new(void);

/**
 * Frees the route.
 */
void giljabi_route_free(struct GiljabiRoute *route);

/**
 * Reads the length and the cost of the route.
 */
GiljabiStatus giljabi_route_info(const struct GiljabiRoute *route, struct GiljabiRouteInfo *info);

/**
 * Lists the start, each corner where the route bends, and the end.
 */
GiljabiStatus giljabi_route_points(const struct GiljabiRoute *route,
                                   struct GiljabiPoint *buffer,
                                   size_t capacity,
                                   size_t *count);

/**
 * Tells whether the route is still clear on the map. An empty route is not valid.
 */
GiljabiStatus giljabi_route_is_valid(const struct GiljabiRoute *route, const struct GiljabiMap *map, bool *is_valid);

/**
 * Makes a finder of any-angle routes.
 */
struct GiljabiRouteFinder *giljabi_route_finder_new(void);

/**
 * Frees the finder.
 */
void giljabi_route_finder_free(struct GiljabiRouteFinder *finder);

/**
 * Answers a query. Having no route is an outcome and not an error, and it leaves `route` empty.
 */
GiljabiStatus giljabi_route_finder_find(struct GiljabiRouteFinder *finder,
                                        const struct GiljabiMap *map,
                                        const struct GiljabiRouteQuery *query,
                                        struct GiljabiRoute *route,
                                        GiljabiOutcome *outcome);

/**
 * Starts a search that runs in slices, and drops any unfinished one.
 */
GiljabiStatus giljabi_route_finder_start(struct GiljabiRouteFinder *finder,
                                         const struct GiljabiMap *map,
                                         const struct GiljabiRouteQuery *query);

/**
 * Continues the search until it ends or has spent `work`. `route` keeps its old contents until there is an answer.
 */
GiljabiStatus giljabi_route_finder_step(struct GiljabiRouteFinder *finder,
                                        const struct GiljabiMap *map,
                                        uint64_t work,
                                        struct GiljabiRoute *route,
                                        GiljabiOutcome *outcome);

/**
 * Builds an index that makes the queries of one class much faster, and attaches it to the map. The answers stay exact
 * after edits. `options` may be null.
 */
GiljabiStatus giljabi_map_bake(struct GiljabiMap *map, const struct GiljabiBakeOptions *options);

/**
 * Removes the bake of a class, if it has one.
 */
GiljabiStatus giljabi_map_remove_bake(struct GiljabiMap *map, uint8_t class_id);

/**
 * Tells how well the bake of a class still fits the map.
 */
GiljabiStatus giljabi_map_freshness(const struct GiljabiMap *map, uint8_t class_id, GiljabiFreshness *freshness);

/**
 * Spends up to `work` on bringing outdated bakes up to date. You may call it in every frame. `state` may be null.
 */
GiljabiStatus giljabi_map_refresh(struct GiljabiMap *map, uint64_t work, GiljabiJobState *state);

/**
 * Copies the map for baking. You may edit or free the map afterwards. `options` may be null.
 */
GiljabiStatus giljabi_baker_new(const struct GiljabiMap *map,
                                const struct GiljabiBakeOptions *options,
                                struct GiljabiBaker **baker);

/**
 * Frees the baker.
 */
void giljabi_baker_free(struct GiljabiBaker *baker);

/**
 * Spends up to `work` on the bake.
 */
GiljabiStatus giljabi_baker_step(struct GiljabiBaker *baker, uint64_t work, GiljabiJobState *state);

/**
 * Estimates how much of the bake is done, from 0 to 1.
 */
GiljabiStatus giljabi_baker_progress(const struct GiljabiBaker *baker, float *progress);

/**
 * Attaches the finished bake to a map, in place of the one that its class had.
 */
GiljabiStatus giljabi_baker_attach(const struct GiljabiBaker *baker, struct GiljabiMap *map);

/**
 * Makes a sight in which only terrain 0 is opaque. With `close_gaps`, sight does not pass between two opaque cells
 * that touch at a corner.
 */
struct GiljabiSight *giljabi_sight_new(bool close_gaps);

/**
 * Frees the sight.
 */
void giljabi_sight_free(struct GiljabiSight *sight);

/**
 * Sets whether a terrain blocks sight. This does not affect movement.
 */
GiljabiStatus giljabi_sight_set_opaque(struct GiljabiSight *sight, uint8_t terrain, bool is_opaque);

/**
 * Tells whether a viewer on one cell sees another cell.
 */
GiljabiStatus giljabi_sight_sees(const struct GiljabiSight *sight,
                                 const struct GiljabiMap *map,
                                 struct GiljabiPlace from,
                                 struct GiljabiPlace to,
                                 struct GiljabiCone cone,
                                 bool *sees);

/**
 * Lists every cell that a viewer sees, with the walls at the edge of the view.
 */
GiljabiStatus giljabi_sight_view(struct GiljabiSight *sight,
                                 const struct GiljabiMap *map,
                                 struct GiljabiPlace from,
                                 struct GiljabiCone cone,
                                 struct GiljabiPlace *buffer,
                                 size_t capacity,
                                 size_t *count);

/**
 * Makes the fog of a side that has seen nothing of `map` yet. `options` may be null.
 */
GiljabiStatus giljabi_fog_new(const struct GiljabiMap *map,
                              const struct GiljabiFogOptions *options,
                              struct GiljabiFog **fog);

/**
 * Loads a saved fog. `map` is the real map.
 */
GiljabiStatus giljabi_fog_load(const struct GiljabiMap *map,
                               const uint8_t *bytes,
                               size_t byte_count,
                               struct GiljabiFog **fog);

/**
 * Saves the fog, without the real map. Every later release can load the bytes.
 */
GiljabiStatus giljabi_fog_save(const struct GiljabiFog *fog, uint8_t *buffer, size_t capacity, size_t *count);

/**
 * Frees the fog.
 */
void giljabi_fog_free(struct GiljabiFog *fog);

/**
 * Gives the map as the side believes it to be, with every unseen cell open. It is not a copy, so it follows the fog.
 * You can search it, but not edit it. Free it with `giljabi_map_free`, before or after you free the fog.
 */
GiljabiStatus giljabi_fog_map(const struct GiljabiFog *fog, struct GiljabiMap **map);

/**
 * Shows the side what a viewer sees of the real map. `changed` tells whether the fog's map has changed, and may be null.
 */
GiljabiStatus giljabi_fog_look(struct GiljabiFog *fog,
                               const struct GiljabiMap *map,
                               struct GiljabiPlace from,
                               struct GiljabiCone cone,
                               bool *changed);

/**
 * Shows the side a whole rectangle of the real map, even behind walls. `changed` may be null.
 */
GiljabiStatus giljabi_fog_reveal(struct GiljabiFog *fog,
                                 const struct GiljabiMap *map,
                                 struct GiljabiRect area,
                                 bool *changed);

/**
 * Advances the fog's clock. Call it once in each frame or turn, before the looks. `changed` may be null.
 */
GiljabiStatus giljabi_fog_tick(struct GiljabiFog *fog, bool *changed);

/**
 * Tells how well the side knows a cell. A cell outside the map is unseen.
 */
GiljabiStatus giljabi_fog_visibility(const struct GiljabiFog *fog,
                                     struct GiljabiPlace place,
                                     GiljabiVisibility *visibility);

/**
 * Lists the visibility of every cell, row by row and then floor by floor.
 */
GiljabiStatus giljabi_fog_visibilities(const struct GiljabiFog *fog,
                                       GiljabiVisibility *buffer,
                                       size_t capacity,
                                       size_t *count);

/**
 * Makes a crowd with no units, whose steps are `time_step` seconds long. That is from 0.001 to 1. Each later call that
 * takes a map needs this one. You may edit it between calls.
 */
GiljabiStatus giljabi_crowd_new(const struct GiljabiMap *map, float time_step, struct GiljabiCrowd **crowd);

/**
 * Loads a saved crowd. Its units keep their ids.
 */
GiljabiStatus giljabi_crowd_load(const struct GiljabiMap *map,
                                 const uint8_t *bytes,
                                 size_t byte_count,
                                 struct GiljabiCrowd **crowd);

/**
 * Saves the crowd, without its map. In the same release, the loaded crowd continues exactly as this one does.
 */
GiljabiStatus giljabi_crowd_save(const struct GiljabiCrowd *crowd, uint8_t *buffer, size_t capacity, size_t *count);

/**
 * Makes an independent copy, for example to roll a game back.
 */
GiljabiStatus giljabi_crowd_clone(const struct GiljabiCrowd *crowd, struct GiljabiCrowd **copy);

/**
 * Frees the crowd.
 */
void giljabi_crowd_free(struct GiljabiCrowd *crowd);

/**
 * Gives a hash of the units, to compare between the machines of a lockstep game.
 */
GiljabiStatus giljabi_crowd_checksum(const struct GiljabiCrowd *crowd, uint64_t *checksum);

/**
 * Sets the number of sub-steps, from 1 to 64. By default there are about 30 a second. With more, units overlap less.
 */
GiljabiStatus giljabi_crowd_set_substeps(struct GiljabiCrowd *crowd, uint8_t substeps);

/**
 * Sets the cost of the terrain on which units have their top speed. The default is 1. 0 stands for the cheapest terrain.
 */
GiljabiStatus giljabi_crowd_set_speed_at_cost(struct GiljabiCrowd *crowd,
                                              uint16_t cost);

/**
 * Sets whether two sides are allies, whose units make way for each other.
 */
GiljabiStatus giljabi_crowd_set_allied(struct GiljabiCrowd *crowd, uint8_t side, uint8_t other, bool is_allied);

/**
 * Advances the crowd by its time step. Every unit moves, and the searches for routes share `work`. Start with 20,000
 * plus 8 for each unit. What is left goes to refreshing outdated bakes, which is the only change to the map.
 */
GiljabiStatus giljabi_crowd_step(struct GiljabiCrowd *crowd, struct GiljabiMap *map, uint64_t work);

/**
 * Lists the events of the last step.
 */
GiljabiStatus giljabi_crowd_events(const struct GiljabiCrowd *crowd,
                                   struct GiljabiEvent *buffer,
                                   size_t capacity,
                                   size_t *count);

/**
 * Returns the default properties of a unit of a crowd.
 */
struct GiljabiAgent giljabi_agent_default(void);

/**
 * Adds a unit with its centre at `position`. It may overlap other units, which then move aside.
 */
GiljabiStatus giljabi_crowd_add(struct GiljabiCrowd *crowd,
                                const struct GiljabiMap *map,
                                const struct GiljabiAgent *agent,
                                struct GiljabiPosition position,
                                GiljabiUnitId *unit);

/**
 * Adds `unit_count` units side by side round a cell, and writes their ids to `units`.
 */
GiljabiStatus giljabi_crowd_add_group(struct GiljabiCrowd *crowd,
                                      const struct GiljabiMap *map,
                                      const struct GiljabiAgent *agent,
                                      struct GiljabiPlace place,
                                      GiljabiUnitId *units,
                                      size_t unit_count);

/**
 * Removes a unit. Every later call with its id is an error.
 */
GiljabiStatus giljabi_crowd_remove(struct GiljabiCrowd *crowd, GiljabiUnitId unit);

/**
 * Reads the properties of a unit.
 */
GiljabiStatus giljabi_crowd_agent(const struct GiljabiCrowd *crowd, GiljabiUnitId unit, struct GiljabiAgent *agent);

/**
 * Changes the properties of a unit. It keeps its id and its order.
 */
GiljabiStatus giljabi_crowd_set_agent(struct GiljabiCrowd *crowd,
                                      const struct GiljabiMap *map,
                                      GiljabiUnitId unit,
                                      const struct GiljabiAgent *agent);

/**
 * Moves a unit at once, or puts it back on the map. It keeps its order.
 */
GiljabiStatus giljabi_crowd_place(struct GiljabiCrowd *crowd,
                                  const struct GiljabiMap *map,
                                  GiljabiUnitId unit,
                                  struct GiljabiPosition position);

/**
 * Takes a unit off the map until you place it again, for example while it rides in a transport.
 */
GiljabiStatus giljabi_crowd_take_off_map(struct GiljabiCrowd *crowd, GiljabiUnitId unit);

/**
 * Reads the state of one unit.
 */
GiljabiStatus giljabi_crowd_unit(const struct GiljabiCrowd *crowd, GiljabiUnitId unit, struct GiljabiCrowdUnit *state);

/**
 * Lists the state of every unit. They are in the order in which they were added, until one is removed.
 */
GiljabiStatus giljabi_crowd_units(const struct GiljabiCrowd *crowd,
                                  struct GiljabiCrowdUnit *buffer,
                                  size_t capacity,
                                  size_t *count);

/**
 * Lists the units whose centres are within `radius` of a position, nearest first. Walls do not count.
 */
GiljabiStatus giljabi_crowd_within(const struct GiljabiCrowd *crowd,
                                   struct GiljabiPosition position,
                                   float radius,
                                   GiljabiUnitId *buffer,
                                   size_t capacity,
                                   size_t *count);

/**
 * Gives a unit an order, in place of the one that it has. This does not search, so you may repeat it in every frame.
 */
GiljabiStatus giljabi_crowd_order(struct GiljabiCrowd *crowd, GiljabiUnitId unit, const struct GiljabiOrder *order);

/**
 * Gives one order to several units, which then move at the speed of the slowest. `rank_width` counts only for ranks.
 */
GiljabiStatus giljabi_crowd_order_group(struct GiljabiCrowd *crowd,
                                        const GiljabiUnitId *units,
                                        size_t unit_count,
                                        const struct GiljabiOrder *order,
                                        GiljabiFormation formation,
                                        uint16_t rank_width);

/**
 * Adds a point to the end of a unit's waypoints, as a click with the shift key does.
 */
GiljabiStatus giljabi_crowd_add_waypoint(struct GiljabiCrowd *crowd,
                                         GiljabiUnitId unit,
                                         struct GiljabiPosition position);

/**
 * Cancels a unit's order. The unit brakes, and then makes way for friends.
 */
GiljabiStatus giljabi_crowd_stop(struct GiljabiCrowd *crowd, GiljabiUnitId unit);

/**
 * Makes a unit that stands turn towards a direction.
 */
GiljabiStatus giljabi_crowd_face(struct GiljabiCrowd *crowd, GiljabiUnitId unit, struct GiljabiPoint direction);

/**
 * Applies a force to a unit during the next step.
 */
GiljabiStatus giljabi_crowd_push(struct GiljabiCrowd *crowd, GiljabiUnitId unit, struct GiljabiPoint force);

/**
 * Keeps a unit in the link that it has entered, for example to play an animation. `is_in_link` may be null.
 */
GiljabiStatus giljabi_crowd_hold_link(struct GiljabiCrowd *crowd, GiljabiUnitId unit, bool *is_in_link);

/**
 * Makes a unit come out of its link in the next step. `is_in_link` may be null.
 */
GiljabiStatus giljabi_crowd_finish_link(struct GiljabiCrowd *crowd, GiljabiUnitId unit, bool *is_in_link);

/**
 * Makes a traffic for a real-time game, whose steps are `time_step` seconds long. That is from 0.0001 to 10.
 * Each later call that takes a map needs this one. You may edit it between calls.
 */
GiljabiStatus giljabi_traffic_new(const struct GiljabiMap *map, float time_step, struct GiljabiTraffic **traffic);

/**
 * Makes a traffic in which every unit can move one cell in each step, whatever its speed and the terrain are.
 */
GiljabiStatus giljabi_traffic_new_turn_based(const struct GiljabiMap *map, struct GiljabiTraffic **traffic);

/**
 * Loads a saved traffic. Its units keep their ids.
 */
GiljabiStatus giljabi_traffic_load(const struct GiljabiMap *map,
                                   const uint8_t *bytes,
                                   size_t byte_count,
                                   struct GiljabiTraffic **traffic);

/**
 * Saves the traffic, without its map. In the same release, the loaded traffic continues exactly as this one does.
 */
GiljabiStatus giljabi_traffic_save(const struct GiljabiTraffic *traffic,
                                   uint8_t *buffer,
                                   size_t capacity,
                                   size_t *count);

/**
 * Makes an independent copy, for example to roll a game back.
 */
GiljabiStatus giljabi_traffic_clone(const struct GiljabiTraffic *traffic, struct GiljabiTraffic **copy);

/**
 * Frees the traffic.
 */
void giljabi_traffic_free(struct GiljabiTraffic *traffic);

/**
 * Gives a hash of the units, to compare between the machines of a lockstep game.
 */
GiljabiStatus giljabi_traffic_checksum(const struct GiljabiTraffic *traffic, uint64_t *checksum);

/**
 * Sets whether two friends of size 1 may exchange cells, so that they can pass each other anywhere.
 */
GiljabiStatus giljabi_traffic_set_friends_swap(struct GiljabiTraffic *traffic, bool may_swap);

/**
 * Sets the cost of the terrain on which units have their speed. The default is 1. 0 stands for the cheapest terrain.
 */
GiljabiStatus giljabi_traffic_set_speed_at_cost(struct GiljabiTraffic *traffic, uint16_t cost);

/**
 * Sets whether two sides are allies, whose units make way for each other.
 */
GiljabiStatus giljabi_traffic_set_allied(struct GiljabiTraffic *traffic, uint8_t side, uint8_t other, bool is_allied);

/**
 * Makes the units of a side go round the extra costs of an overlay, as it is now. The overlay must have no marks.
 */
GiljabiStatus giljabi_traffic_set_overlay(struct GiljabiTraffic *traffic,
                                          uint8_t side,
                                          const struct GiljabiOverlay *overlay);

/**
 * Advances the traffic by its time step, or by one turn. The searches for routes share `work`. Start with 50,000.
 */
GiljabiStatus giljabi_traffic_step(struct GiljabiTraffic *traffic, const struct GiljabiMap *map, uint64_t work);

/**
 * Lists the events of the last step.
 */
GiljabiStatus giljabi_traffic_events(const struct GiljabiTraffic *traffic,
                                     struct GiljabiEvent *buffer,
                                     size_t capacity,
                                     size_t *count);

/**
 * Returns the default properties of a unit of a traffic.
 */
struct GiljabiTrafficAgent giljabi_traffic_agent_default(void);

/**
 * Adds an idle unit on a free cell.
 */
GiljabiStatus giljabi_traffic_add(struct GiljabiTraffic *traffic,
                                  const struct GiljabiMap *map,
                                  const struct GiljabiTrafficAgent *agent,
                                  struct GiljabiPlace place,
                                  GiljabiUnitId *unit);

/**
 * Removes a unit. Its cell is free at once, and every later call with its id is an error.
 */
GiljabiStatus giljabi_traffic_remove(struct GiljabiTraffic *traffic, GiljabiUnitId unit);

/**
 * Reads the properties of a unit.
 */
GiljabiStatus giljabi_traffic_agent(const struct GiljabiTraffic *traffic,
                                    GiljabiUnitId unit,
                                    struct GiljabiTrafficAgent *agent);

/**
 * Changes the properties of a unit. It keeps its id and its order.
 */
GiljabiStatus giljabi_traffic_set_agent(struct GiljabiTraffic *traffic,
                                        const struct GiljabiMap *map,
                                        GiljabiUnitId unit,
                                        const struct GiljabiTrafficAgent *agent);

/**
 * Puts a unit on a free cell at once. It keeps its order.
 */
GiljabiStatus giljabi_traffic_place(struct GiljabiTraffic *traffic,
                                    const struct GiljabiMap *map,
                                    GiljabiUnitId unit,
                                    struct GiljabiPlace place);

/**
 * Sends a unit to a goal. This does not search. The order ends with one event: the unit arrives, or is stranded.
 */
GiljabiStatus giljabi_traffic_order(struct GiljabiTraffic *traffic, GiljabiUnitId unit, const struct GiljabiGoal *goal);

/**
 * Cancels a unit's order. It finishes the step that it has begun.
 */
GiljabiStatus giljabi_traffic_stop(struct GiljabiTraffic *traffic, GiljabiUnitId unit);

/**
 * Sets whether a unit is busy, for example with work. A busy unit does not move for anybody, and its order waits.
 */
GiljabiStatus giljabi_traffic_set_busy(struct GiljabiTraffic *traffic, GiljabiUnitId unit, bool is_busy);

/**
 * Reads the state of one unit.
 */
GiljabiStatus giljabi_traffic_unit(const struct GiljabiTraffic *traffic,
                                   GiljabiUnitId unit,
                                   struct GiljabiTrafficUnit *state);

/**
 * Lists the state of every unit. They are in the order in which they were added, until one is removed.
 */
GiljabiStatus giljabi_traffic_units(const struct GiljabiTraffic *traffic,
                                    struct GiljabiTrafficUnit *buffer,
                                    size_t capacity,
                                    size_t *count);

/**
 * Gives the id of the unit that covers a cell, or 0 if there is none.
 */
GiljabiStatus giljabi_traffic_unit_at(const struct GiljabiTraffic *traffic,
                                      struct GiljabiPlace place,
                                      GiljabiUnitId *unit);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* GILJABI_H */
