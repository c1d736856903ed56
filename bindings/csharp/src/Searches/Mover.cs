using System;

namespace Giljabi
{
    /// <summary>The unit that a search is for, and what is in its way. A class id converts to a mover.</summary>
    public struct Mover
    {
        /// <summary>The class, which decides where the unit can go.</summary>
        public ClassId Class { get; set; }

        /// <summary>Extra costs and obstacles. A search keeps the overlay as it is at the start.</summary>
        public Overlay? Overlay { get; set; }

        /// <summary>Cells that count as walls in this search only.</summary>
        public ReadOnlyMemory<Place> Avoid { get; set; }

        /// <summary>The cost of each quarter turn.</summary>
        public double TurnCost { get; set; }

        /// <summary>
        /// The offset of a cell that the unit faces at the start. With (0, 0), the first step is not a turn.
        /// </summary>
        public (int X, int Y) Facing { get; set; }

        /// <summary>Lets the unit walk out of a blocked start, for example from under a new building.</summary>
        public bool LeaveBlockedStart { get; set; }

        /// <summary>A unit of a class, with no other options.</summary>
        public static implicit operator Mover(ClassId classId) => new() { Class = classId };

        internal readonly unsafe GiljabiMover ToNative(Call call) => new()
        {
            overlay = call.UseIfAny(Overlay),
            avoid = call.Pin(Avoid),
            avoid_count = (nuint)Avoid.Length,
            turn_cost = TurnCost,
            facing_x = Facing.X,
            facing_y = Facing.Y,
            class_id = Class.Value,
            leave_blocked_start = Narrow.ToFlag(LeaveBlockedStart),
        };
    }
}
