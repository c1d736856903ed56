using System;
using static Giljabi.GiljabiException;
using static Giljabi.Native;

namespace Giljabi
{
    public sealed unsafe partial class Traffic
    {
        private TrafficUnit[]? units;

        /// <summary>Reads the state of one unit.</summary>
        public TrafficUnit this[UnitId unit]
        {
            get
            {
                using var call = Call.Begin();
                TrafficUnit state;
                Check(giljabi_traffic_unit(call.Use(this), unit, &state));
                return state;
            }
        }

        /// <summary>
        /// Lists the state of every unit. They are in the order in which they were added, until one is removed.
        /// </summary>
        public ReadOnlySpan<TrafficUnit> GetUnits() =>
            Read(ref units, static (self, to, room, count) => giljabi_traffic_units(self, to, room, count));

        /// <summary>Returns the unit that covers a cell, or null if there is none.</summary>
        public UnitId? UnitAt(Place place)
        {
            using var call = Call.Begin();
            UnitId unit;
            Check(giljabi_traffic_unit_at(call.Use(this), place, &unit));
            return unit == default ? null : unit;
        }

        /// <summary>Adds an idle unit on a free cell.</summary>
        public UnitId Add(Map map, TrafficAgent agent, Place place)
        {
            using var call = Call.Begin();
            GiljabiTrafficAgent native = TrafficAgent.ToNative(agent);
            UnitId unit;
            Check(giljabi_traffic_add(call.Use(this), call.Use(map), &native, place, &unit));
            return unit;
        }

        /// <summary>Removes a unit. Its cell is free at once, and every later call with its id throws.</summary>
        public void Remove(UnitId unit)
        {
            using var call = Call.Begin();
            Check(giljabi_traffic_remove(call.Use(this), unit));
        }

        /// <summary>Whether a unit exists.</summary>
        public bool Contains(UnitId unit)
        {
            using var call = Call.Begin();
            GiljabiTrafficAgent unused;
            return Exists(giljabi_traffic_agent(call.Use(this), unit, &unused));
        }

        /// <summary>Returns a copy of the properties of a unit.</summary>
        public TrafficAgent GetAgent(UnitId unit)
        {
            using var call = Call.Begin();
            GiljabiTrafficAgent native;
            Check(giljabi_traffic_agent(call.Use(this), unit, &native));
            return new TrafficAgent { Native = native };
        }

        /// <summary>Changes the properties of a unit. It keeps its id and its order.</summary>
        public void SetAgent(Map map, UnitId unit, TrafficAgent agent)
        {
            using var call = Call.Begin();
            GiljabiTrafficAgent native = TrafficAgent.ToNative(agent);
            Check(giljabi_traffic_set_agent(call.Use(this), call.Use(map), unit, &native));
        }

        /// <summary>Puts a unit on a free cell at once. It keeps its order.</summary>
        public void Place(Map map, UnitId unit, Place place)
        {
            using var call = Call.Begin();
            Check(giljabi_traffic_place(call.Use(this), call.Use(map), unit, place));
        }

        /// <summary>
        /// Sends a unit to a goal. This does not search. The order ends with one event: the unit arrives, or is
        /// stranded.
        /// </summary>
        public void Order(UnitId unit, in Goal goal)
        {
            using var call = Call.Begin();
            GiljabiGoal native = goal.ToNative(call);
            Check(giljabi_traffic_order(call.Use(this), unit, &native));
        }

        /// <summary>Cancels a unit's order. It finishes the step that it has begun.</summary>
        public void Stop(UnitId unit)
        {
            using var call = Call.Begin();
            Check(giljabi_traffic_stop(call.Use(this), unit));
        }

        /// <summary>
        /// Sets whether a unit is busy, for example with work. A busy unit does not move for anybody, and its order
        /// waits.
        /// </summary>
        public void SetBusy(UnitId unit, bool isBusy = true)
        {
            using var call = Call.Begin();
            Check(giljabi_traffic_set_busy(call.Use(this), unit, isBusy));
        }
    }
}
