using System;
using static Giljabi.GiljabiException;
using static Giljabi.Native;

namespace Giljabi
{
    /// <summary>The cells that a unit can reach within some cost, with the path to each.</summary>
    public sealed unsafe class MoveRange : NativeObject
    {
        private Reached[]? cells;

        /// <summary>Makes an empty range.</summary>
        public MoveRange()
            : base(giljabi_range_new(), giljabi_range_free)
        {
        }

        /// <summary>
        /// Fills the range with every cell that costs at most so much to reach. The limit may be infinite.
        /// </summary>
        public void Find(Map map, Place start, double maxCost, in Mover mover = default)
        {
            Start(map, start, maxCost, mover);
            Step(map, long.MaxValue);
        }

        /// <summary>Empties the range, and starts to fill it in slices.</summary>
        public void Start(Map map, Place start, double maxCost, in Mover mover = default)
        {
            using var call = Call.Begin();
            var survey = new GiljabiSurvey { start = start, max_cost = maxCost, mover = mover.ToNative(call) };
            Check(giljabi_range_start(call.Use(this), call.Use(map), &survey));
        }

        /// <summary>
        /// Spends some work on the range. Until it is done, cells may be missing and costs may still fall.
        /// </summary>
        public JobState Step(Map map, long work)
        {
            using var call = Call.Begin();
            JobState state;
            Check(giljabi_range_step(call.Use(this), call.Use(map), Narrow.ToWork(work), &state));
            return state;
        }

        /// <summary>Lists the cells with their costs. The start comes first.</summary>
        public ReadOnlySpan<Reached> GetCells() =>
            Read(ref cells, static (self, to, room, count) => giljabi_range_cells(self, to, room, count));

        /// <summary>Returns the least cost to a cell. It is infinite if the cell is not in the range.</summary>
        public double CostTo(Place place)
        {
            using var call = Call.Begin();
            double cost;
            Check(giljabi_range_cost_to(call.Use(this), place, &cost));
            return cost;
        }

        /// <summary>
        /// Stores the path to a cell, with no further search. The path is empty if the cell is not in the range.
        /// </summary>
        public void PathTo(Place place, TilePath path)
        {
            using var call = Call.Begin();
            Check(giljabi_range_path_to(call.Use(this), place, TilePath.Replace(call, path)));
        }
    }
}
