using System;
using System.Numerics;

namespace Giljabi
{
    /// <summary>
    /// An order for a unit of a <see cref="Crowd"/>. It is plain data, so you can give one order to many units.
    /// </summary>
    public struct Order
    {
        private GiljabiOrderKind kind;
        private Position position;
        private Goal goal;
        private ReadOnlyMemory<Position> points;
        private UnitId leader;
        private float distance;
        private Vector2 velocity;

        /// <summary>Go towards the nearest enemy.</summary>
        public static Order Hunt => new() { kind = GiljabiOrderKind.Hunt };

        /// <summary>Stop, and do not make way for friends.</summary>
        public static Order Stand => new() { kind = GiljabiOrderKind.Stand };

        /// <summary>Stop, and let no unit push.</summary>
        public static Order Hold => new() { kind = GiljabiOrderKind.Hold };

        /// <summary>Go to a point. The unit is stranded if no path leads there.</summary>
        public static Order To(Position position) => new() { kind = GiljabiOrderKind.To, position = position };

        /// <summary>Go to a point, or as near as possible. Use this for a player's click.</summary>
        public static Order Near(Position position) => new() { kind = GiljabiOrderKind.Near, position = position };

        /// <summary>Go to any cell of a goal.</summary>
        public static Order Reach(Goal goal) => new() { kind = GiljabiOrderKind.Reach, goal = goal };

        /// <summary>Stay within a distance of another unit.</summary>
        public static Order Follow(UnitId leader, float distance) =>
            new() { kind = GiljabiOrderKind.Follow, leader = leader, distance = distance };

        /// <summary>Pass each point, and stop at the last.</summary>
        public static Order Through(ReadOnlyMemory<Position> points) =>
            new() { kind = GiljabiOrderKind.Through, points = points };

        /// <summary>Pass each point, and then start again.</summary>
        public static Order Patrol(ReadOnlyMemory<Position> points) =>
            new() { kind = GiljabiOrderKind.Patrol, points = points };

        /// <summary>Move at a velocity, and slide along walls. Use this for a unit that the player steers.</summary>
        public static Order Velocity(Vector2 velocity) =>
            new() { kind = GiljabiOrderKind.Velocity, velocity = velocity };

        internal readonly unsafe GiljabiOrder ToNative(Call call) => new()
        {
            kind = (uint)kind,
            position = position,
            goal = goal.ToNative(call),
            points = call.Pin(points),
            point_count = (nuint)points.Length,
            leader = leader,
            distance = distance,
            velocity = velocity,
        };
    }
}
