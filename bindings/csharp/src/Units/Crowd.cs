using System;
using static Giljabi.GiljabiException;
using static Giljabi.Native;

namespace Giljabi
{
    /// <summary>
    /// Round units that move freely over a map. Each method that takes a map needs the one that the crowd was made for.
    /// You may edit that map between calls.
    /// </summary>
    public sealed unsafe partial class Crowd : NativeObject
    {
        private UnitEvent[]? events;

        /// <summary>Makes a crowd with no units. Each step is so many seconds long, from 0.001 to 1.</summary>
        public Crowd(Map map, float timeStep)
            : this(Create(map, timeStep))
        {
        }

        private Crowd(void* pointer)
            : base(pointer, giljabi_crowd_free)
        {
        }

        /// <summary>Loads the result of <see cref="ToBytes"/>. The units keep their ids.</summary>
        public static Crowd FromBytes(Map map, ReadOnlySpan<byte> bytes) => new(Load(map, bytes, giljabi_crowd_load));

        /// <summary>
        /// Saves the crowd, without its map. In the same release, the loaded crowd continues exactly as this one does.
        /// </summary>
        public byte[] ToBytes() => ReadArray<byte>(giljabi_crowd_save);

        /// <summary>Makes an independent copy, for example to roll a game back.</summary>
        public Crowd Clone()
        {
            using var call = Call.Begin();
            void* copy;
            Check(giljabi_crowd_clone(call.Use(this), &copy));
            return new Crowd(copy);
        }

        /// <summary>Returns a hash of the units, to compare between the machines of a lockstep game.</summary>
        public ulong GetChecksum()
        {
            using var call = Call.Begin();
            ulong checksum;
            Check(giljabi_crowd_checksum(call.Use(this), &checksum));
            return checksum;
        }

        /// <summary>
        /// Sets the number of sub-steps, from 1 to 64. By default there are about 30 a second. With more, units
        /// overlap less.
        /// </summary>
        public void SetSubsteps(int substeps)
        {
            using var call = Call.Begin();
            Check(giljabi_crowd_set_substeps(call.Use(this), Narrow.ToByte(substeps, nameof(substeps))));
        }

        /// <summary>
        /// Sets the cost of the terrain on which units have their top speed. The default is 1. Null stands for the
        /// cheapest terrain.
        /// </summary>
        public void SetSpeedAtCost(int? cost)
        {
            using var call = Call.Begin();
            var native = (ushort)Narrow.ToPositive(cost, ushort.MaxValue, nameof(cost));
            Check(giljabi_crowd_set_speed_at_cost(call.Use(this), native));
        }

        /// <summary>Sets whether two sides are allies, whose units make way for each other.</summary>
        public void SetAllied(byte side, byte other, bool isAllied = true)
        {
            using var call = Call.Begin();
            Check(giljabi_crowd_set_allied(call.Use(this), side, other, isAllied));
        }

        /// <summary>
        /// Advances the crowd by its time step, and lists what happened. Every unit moves, and the searches for routes
        /// share the work. Start with 20,000 plus 8 for each unit.
        /// </summary>
        public ReadOnlySpan<UnitEvent> Step(Map map, long work = 50_000)
        {
            using (var call = Call.Begin())
            {
                Check(giljabi_crowd_step(call.Use(this), call.Use(map), Narrow.ToWork(work)));
            }
            return Read(ref events, static (self, to, room, count) => giljabi_crowd_events(self, to, room, count));
        }

        private static void* Create(Map map, float timeStep)
        {
            using var call = Call.Begin();
            void* crowd;
            Check(giljabi_crowd_new(call.Use(map), timeStep, &crowd));
            return crowd;
        }
    }
}
