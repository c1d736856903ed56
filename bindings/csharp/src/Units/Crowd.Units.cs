using System;
using static Giljabi.GiljabiException;
using static Giljabi.Native;

namespace Giljabi
{
    public sealed unsafe partial class Crowd
    {
        private CrowdUnit[]? units;
        private UnitId[]? nearby;

        /// <summary>Reads the state of one unit.</summary>
        public CrowdUnit this[UnitId unit]
        {
            get
            {
                using var call = Call.Begin();
                CrowdUnit state;
                Check(giljabi_crowd_unit(call.Use(this), unit, &state));
                return state;
            }
        }

        /// <summary>
        /// Lists the state of every unit. They are in the order in which they were added, until one is removed.
        /// </summary>
        public ReadOnlySpan<CrowdUnit> GetUnits() =>
            Read(ref units, static (self, to, room, count) => giljabi_crowd_units(self, to, room, count));

        /// <summary>Lists the units whose centres are within a radius, nearest first. Walls do not count.</summary>
        public ReadOnlySpan<UnitId> Within(Position position, float radius)
        {
            using var call = Call.Begin();
            return Read(call, ref nearby, (position, radius), static (self, given, to, room, count) =>
                giljabi_crowd_within(self, given.position, given.radius, to, room, count));
        }

        /// <summary>
        /// Adds a unit with its centre at a position. It may overlap other units, which then move aside.
        /// </summary>
        public UnitId Add(Map map, Agent agent, Position position)
        {
            using var call = Call.Begin();
            GiljabiAgent native = Agent.ToNative(agent);
            UnitId unit;
            Check(giljabi_crowd_add(call.Use(this), call.Use(map), &native, position, &unit));
            return unit;
        }

        /// <summary>Adds several units side by side round a cell.</summary>
        public UnitId[] AddGroup(Map map, Agent agent, Place place, int count)
        {
            using var call = Call.Begin();
            GiljabiAgent native = Agent.ToNative(agent);
            var group = new UnitId[Narrow.ToUInt32(count, nameof(count))];
            Check(giljabi_crowd_add_group(
                call.Use(this), call.Use(map), &native, place, call.Pin<UnitId>(group), (nuint)count));
            return group;
        }

        /// <summary>Removes a unit. Every later call with its id throws.</summary>
        public void Remove(UnitId unit)
        {
            using var call = Call.Begin();
            Check(giljabi_crowd_remove(call.Use(this), unit));
        }

        /// <summary>Whether a unit exists.</summary>
        public bool Contains(UnitId unit)
        {
            using var call = Call.Begin();
            GiljabiAgent unused;
            return Exists(giljabi_crowd_agent(call.Use(this), unit, &unused));
        }

        /// <summary>Returns a copy of the properties of a unit.</summary>
        public Agent GetAgent(UnitId unit)
        {
            using var call = Call.Begin();
            GiljabiAgent native;
            Check(giljabi_crowd_agent(call.Use(this), unit, &native));
            return new Agent { Native = native };
        }

        /// <summary>Changes the properties of a unit. It keeps its id and its order.</summary>
        public void SetAgent(Map map, UnitId unit, Agent agent)
        {
            using var call = Call.Begin();
            GiljabiAgent native = Agent.ToNative(agent);
            Check(giljabi_crowd_set_agent(call.Use(this), call.Use(map), unit, &native));
        }

        /// <summary>Moves a unit at once, or puts it back on the map. It keeps its order.</summary>
        public void Place(Map map, UnitId unit, Position position)
        {
            using var call = Call.Begin();
            Check(giljabi_crowd_place(call.Use(this), call.Use(map), unit, position));
        }

        /// <summary>
        /// Takes a unit off the map until you place it again, for example while it rides in a transport.
        /// </summary>
        public void TakeOffMap(UnitId unit)
        {
            using var call = Call.Begin();
            Check(giljabi_crowd_take_off_map(call.Use(this), unit));
        }
    }
}
