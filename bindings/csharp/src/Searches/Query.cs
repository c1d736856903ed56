using System;

namespace Giljabi
{
    /// <summary>A request for a path. It is plain data, so you can use it many times.</summary>
    public struct Query
    {
        /// <summary>Asks for the cheapest path, for the default class.</summary>
        public Query(Place start, Goal goal)
            : this() => (Start, Goal) = (start, goal);

        /// <summary>Where the path starts.</summary>
        public Place Start { get; set; }

        /// <summary>Where the path may end.</summary>
        public Goal Goal { get; set; }

        /// <summary>The unit that walks.</summary>
        public Mover Mover { get; set; }

        /// <summary>Cells that the path must pass, in this order.</summary>
        public ReadOnlyMemory<Place> Via { get; set; }

        /// <summary>The most that the path may cost.</summary>
        public double? MaxCost { get; set; }

        /// <summary>
        /// Unless this is 0, the unit has this many points in each turn, and the path takes the fewest turns.
        /// </summary>
        public double PerTurn { get; set; }

        /// <summary>How the path is found.</summary>
        public Algorithm Algorithm { get; set; }

        /// <summary>The heuristic of A* and of greedy search.</summary>
        public Estimate Estimate { get; set; }

        /// <summary>
        /// Multiplies the heuristic of A*. Above 1, the search is faster, and the path may cost more. 0 stands for 1.
        /// </summary>
        public float Weight { get; set; }

        /// <summary>If the goal cannot be reached, asks for a path that ends as near to it as possible.</summary>
        public bool OrNearest { get; set; }

        internal readonly unsafe GiljabiQuery ToNative(Call call) => new()
        {
            start = Start,
            goal = Goal.ToNative(call),
            mover = Mover.ToNative(call),
            via = call.Pin(Via),
            via_count = (nuint)Via.Length,
            max_cost = MaxCost ?? 0,
            has_max_cost = Narrow.ToFlag(MaxCost.HasValue),
            per_turn = PerTurn,
            algorithm = Algorithm,
            estimate = Estimate,
            weight = Weight,
            or_nearest = Narrow.ToFlag(OrNearest),
        };
    }
}
