using System.Numerics;
using static Giljabi.GiljabiException;
using static Giljabi.Native;

namespace Giljabi
{
    /// <summary>
    /// A request for the shortest any-angle route. The map needs uniform costs, and square or diamond cells.
    /// </summary>
    public struct RouteQuery
    {
        /// <summary>Asks for the route between two points, each of which is rounded to 1/256 of a cell.</summary>
        public RouteQuery(Vector2 start, Vector2 goal)
            : this() => (Start, Goal) = (start, goal);

        /// <summary>Where the route starts.</summary>
        public Vector2 Start { get; set; }

        /// <summary>Where the route ends.</summary>
        public Vector2 Goal { get; set; }

        /// <summary>The class of the unit.</summary>
        public ClassId Class { get; set; }

        /// <summary>
        /// If the goal cannot be reached, asks for a route to the centre of the nearest cell that can be.
        /// </summary>
        public bool OrNearest { get; set; }

        internal readonly GiljabiRouteQuery ToNative() =>
            new() { start = Start, goal = Goal, class_id = Class.Value, or_nearest = Narrow.ToFlag(OrNearest) };
    }

    /// <summary>Runs one search for an any-angle route at a time, at once or in slices.</summary>
    public sealed unsafe class RouteFinder : NativeObject
    {
        /// <summary>Makes a finder.</summary>
        public RouteFinder()
            : base(giljabi_route_finder_new(), giljabi_route_finder_free)
        {
        }

        /// <summary>
        /// Answers a query, and stores the result in a route of yours. If there is no route, that becomes empty.
        /// </summary>
        public Outcome Find(Map map, in RouteQuery query, Route route)
        {
            Start(map, query);
            return Step(map, long.MaxValue, route);
        }

        /// <summary>Starts a search that runs in slices, and drops any unfinished one.</summary>
        public void Start(Map map, in RouteQuery query)
        {
            using var call = Call.Begin();
            GiljabiRouteQuery native = query.ToNative();
            Check(giljabi_route_finder_start(call.Use(this), call.Use(map), &native));
        }

        /// <summary>Continues the search until it ends or the work is spent.</summary>
        public Outcome Step(Map map, long work, Route route)
        {
            using var call = Call.Begin();
            Outcome outcome;
            Check(giljabi_route_finder_step(
                call.Use(this), call.Use(map), Narrow.ToWork(work), call.Use(route, nameof(route)), &outcome));
            return outcome;
        }
    }
}
