using System;
using System.Numerics;
using static Giljabi.GiljabiException;
using static Giljabi.Native;

namespace Giljabi
{
    public sealed unsafe partial class Crowd
    {
        /// <summary>
        /// Gives a unit an order, in place of the one that it has. This does not search, so you may repeat it in every
        /// frame.
        /// </summary>
        public void Order(UnitId unit, in Order order)
        {
            using var call = Call.Begin();
            GiljabiOrder native = order.ToNative(call);
            Check(giljabi_crowd_order(call.Use(this), unit, &native));
        }

        /// <summary>Gives one order to several units, which then move at the speed of the slowest.</summary>
        public void OrderGroup(ReadOnlySpan<UnitId> group, in Order order, Formation formation = default)
        {
            using var call = Call.Begin();
            GiljabiOrder native = order.ToNative(call);
            fixed (UnitId* first = group)
            {
                Check(giljabi_crowd_order_group(
                    call.Use(this), first, (nuint)group.Length, &native, (uint)formation.Kind, formation.Width));
            }
        }

        /// <summary>Adds a point to the end of a unit's waypoints, as a click with the shift key does.</summary>
        public void AddWaypoint(UnitId unit, Position position)
        {
            using var call = Call.Begin();
            Check(giljabi_crowd_add_waypoint(call.Use(this), unit, position));
        }

        /// <summary>Cancels a unit's order. The unit brakes, and then makes way for friends.</summary>
        public void Stop(UnitId unit)
        {
            using var call = Call.Begin();
            Check(giljabi_crowd_stop(call.Use(this), unit));
        }

        /// <summary>Makes a unit that stands turn towards a direction.</summary>
        public void Face(UnitId unit, Vector2 direction)
        {
            using var call = Call.Begin();
            Check(giljabi_crowd_face(call.Use(this), unit, direction));
        }

        /// <summary>Applies a force to a unit during the next step.</summary>
        public void Push(UnitId unit, Vector2 force)
        {
            using var call = Call.Begin();
            Check(giljabi_crowd_push(call.Use(this), unit, force));
        }

        /// <summary>
        /// Keeps a unit in the link that it has entered, for example to play an animation. Returns whether it is in
        /// one.
        /// </summary>
        public bool HoldLink(UnitId unit)
        {
            using var call = Call.Begin();
            bool isInLink;
            Check(giljabi_crowd_hold_link(call.Use(this), unit, &isInLink));
            return isInLink;
        }

        /// <summary>Makes a unit come out of its link in the next step. Returns whether it is in one.</summary>
        public bool FinishLink(UnitId unit)
        {
            using var call = Call.Begin();
            bool isInLink;
            Check(giljabi_crowd_finish_link(call.Use(this), unit, &isInLink));
            return isInLink;
        }
    }
}
