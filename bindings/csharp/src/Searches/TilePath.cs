using System;
using static Giljabi.GiljabiException;
using static Giljabi.Native;

namespace Giljabi
{
    /// <summary>
    /// Holds one path from cell to cell, or none. A search replaces its contents, so a unit can keep one for its whole
    /// life.
    /// </summary>
    public sealed unsafe class TilePath : NativeObject
    {
        private const int Unread = -1;

        private Place[]? cells;
        private Waypoint[]? waypoints;
        private Place[]? turnEnds;
        private Waypoint[]? smoothed;
        private (int Cells, int Waypoints, int TurnEnds) counts;

        /// <summary>Makes an empty path, for a search to fill.</summary>
        public TilePath()
            : base(giljabi_path_new(), giljabi_path_free)
        {
        }

        /// <summary>Whether there is no path.</summary>
        public bool IsEmpty => ReadInfo().waypoint_count == 0;

        /// <summary>The cost at the time of the search. It is infinite if there is no path.</summary>
        public double Cost => ReadInfo().cost;

        /// <summary>The number of moves.</summary>
        public int StepCount => (int)ReadInfo().step_count;

        /// <summary>
        /// Which of several goals the path has reached, or -1 if it does not end at a goal of a query.
        /// </summary>
        public int GoalIndex => ReadInfo().goal_index;

        /// <summary>Every cell, from the start to the end.</summary>
        public ReadOnlySpan<Place> Cells =>
            Cached(ref cells, ref counts.Cells, static (self, to, room, count) =>
                giljabi_path_cells(self, to, room, count));

        /// <summary>The start, each cell where the path turns, and the end.</summary>
        public ReadOnlySpan<Waypoint> Waypoints =>
            Cached(ref waypoints, ref counts.Waypoints, static (self, to, room, count) =>
                giljabi_path_waypoints(self, to, room, count));

        /// <summary>The cell at which each turn ends, if the query had <see cref="Query.PerTurn"/>.</summary>
        public ReadOnlySpan<Place> TurnEnds =>
            Cached(ref turnEnds, ref counts.TurnEnds, static (self, to, room, count) =>
                giljabi_path_turn_ends(self, to, room, count));

        /// <summary>Whether every step is still legal. An empty path is not valid.</summary>
        public bool IsValid(Map map)
        {
            using var call = Call.Begin();
            bool isValid;
            Check(giljabi_path_is_valid(call.Use(this), call.Use(map), &isValid));
            return isValid;
        }

        /// <summary>
        /// Lists the waypoints of a smoother path, of straight lines on which a unit of this radius touches no wall.
        /// </summary>
        public ReadOnlySpan<Waypoint> Smooth(Map map, float radius)
        {
            using var call = Call.Begin();
            var arguments = (map: (IntPtr)call.Use(map), radius);
            return Read(call, ref smoothed, arguments, static (self, given, to, room, count) =>
                giljabi_path_smooth(self, (void*)given.map, given.radius, to, room, count));
        }

        /// <summary>Gives a path to a call that may replace its contents.</summary>
        internal static void* Replace(Call call, TilePath path)
        {
            void* pointer = call.Use(path, nameof(path));
            path.counts = (Unread, Unread, Unread);
            return pointer;
        }

        private ReadOnlySpan<T> Cached<T>(ref T[]? items, ref int count, Lister<T> list)
            where T : unmanaged
        {
            ThrowIfDisposed();
            if (count == Unread)
            {
                count = Read(ref items, list).Length;
            }
            return items.AsSpan(0, count);
        }

        private GiljabiPathInfo ReadInfo()
        {
            using var call = Call.Begin();
            GiljabiPathInfo info;
            Check(giljabi_path_info(call.Use(this), &info));
            return info;
        }
    }
}
