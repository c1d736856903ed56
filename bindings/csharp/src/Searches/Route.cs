using System;
using System.Numerics;
using static Giljabi.GiljabiException;
using static Giljabi.Native;

namespace Giljabi
{
    /// <summary>Holds one any-angle route, or none. A route is made of straight lines in any direction.</summary>
    public sealed unsafe class Route : NativeObject
    {
        private Vector2[]? points;

        /// <summary>Makes an empty route, for a <see cref="RouteFinder"/> to fill.</summary>
        public Route()
            : base(giljabi_route_new(), giljabi_route_free)
        {
        }

        /// <summary>Whether there is no route.</summary>
        public bool IsEmpty => ReadInfo().point_count == 0;

        /// <summary>The length in cells. It is infinite if there is no route.</summary>
        public double Length => ReadInfo().length;

        /// <summary>The length times the cost of the terrain.</summary>
        public double Cost => ReadInfo().cost;

        /// <summary>Lists the start, each corner where the route bends, and the end.</summary>
        public ReadOnlySpan<Vector2> GetPoints() =>
            Read(ref points, static (self, to, room, count) => giljabi_route_points(self, to, room, count));

        /// <summary>Whether the route is still clear. An empty route is not valid.</summary>
        public bool IsValid(Map map)
        {
            using var call = Call.Begin();
            bool isValid;
            Check(giljabi_route_is_valid(call.Use(this), call.Use(map), &isValid));
            return isValid;
        }

        private GiljabiRouteInfo ReadInfo()
        {
            using var call = Call.Begin();
            GiljabiRouteInfo info;
            Check(giljabi_route_info(call.Use(this), &info));
            return info;
        }
    }
}
