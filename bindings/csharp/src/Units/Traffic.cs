using System;
using static Giljabi.GiljabiException;
using static Giljabi.Native;

namespace Giljabi
{
    /// <summary>
    /// Units that step from cell to cell, with at most one unit on each cell. Each method that takes a map needs the
    /// one that the traffic was made for. You may edit that map between calls.
    /// </summary>
    public sealed unsafe partial class Traffic : NativeObject
    {
        private UnitEvent[]? events;

        /// <summary>
        /// Makes a traffic for a real-time game. Each step is so many seconds long, from 0.0001 to 10.
        /// </summary>
        public Traffic(Map map, float timeStep)
            : this(Create(map, timeStep))
        {
        }

        private Traffic(void* pointer)
            : base(pointer, giljabi_traffic_free)
        {
        }

        /// <summary>
        /// Makes a traffic in which every unit can move one cell in each step, whatever its speed and the terrain are.
        /// </summary>
        public static Traffic TurnBased(Map map)
        {
            using var call = Call.Begin();
            void* traffic;
            Check(giljabi_traffic_new_turn_based(call.Use(map), &traffic));
            return new Traffic(traffic);
        }

        /// <summary>Loads the result of <see cref="ToBytes"/>. The units keep their ids.</summary>
        public static Traffic FromBytes(Map map, ReadOnlySpan<byte> bytes) =>
            new(Load(map, bytes, giljabi_traffic_load));

        /// <summary>
        /// Saves the traffic, without its map. In the same release, the loaded traffic continues exactly as this one
        /// does.
        /// </summary>
        public byte[] ToBytes() => ReadArray<byte>(giljabi_traffic_save);

        /// <summary>Makes an independent copy, for example to roll a game back.</summary>
        public Traffic Clone()
        {
            using var call = Call.Begin();
            void* copy;
            Check(giljabi_traffic_clone(call.Use(this), &copy));
            return new Traffic(copy);
        }

        /// <summary>Returns a hash of the units, to compare between the machines of a lockstep game.</summary>
        public ulong GetChecksum()
        {
            using var call = Call.Begin();
            ulong checksum;
            Check(giljabi_traffic_checksum(call.Use(this), &checksum));
            return checksum;
        }

        /// <summary>
        /// Sets whether two friends of size 1 may exchange cells, so that they can pass each other anywhere.
        /// </summary>
        public void SetFriendsSwap(bool maySwap = true)
        {
            using var call = Call.Begin();
            Check(giljabi_traffic_set_friends_swap(call.Use(this), maySwap));
        }

        /// <summary>
        /// Sets the cost of the terrain on which units have their speed. The default is 1. Null stands for the cheapest
        /// terrain.
        /// </summary>
        public void SetSpeedAtCost(int? cost)
        {
            using var call = Call.Begin();
            var native = (ushort)Narrow.ToPositive(cost, ushort.MaxValue, nameof(cost));
            Check(giljabi_traffic_set_speed_at_cost(call.Use(this), native));
        }

        /// <summary>Sets whether two sides are allies, whose units make way for each other.</summary>
        public void SetAllied(byte side, byte other, bool isAllied = true)
        {
            using var call = Call.Begin();
            Check(giljabi_traffic_set_allied(call.Use(this), side, other, isAllied));
        }

        /// <summary>
        /// Makes the units of a side go round the extra costs of an overlay, as it is now. The overlay must have no
        /// marks.
        /// </summary>
        public void SetOverlay(byte side, Overlay overlay)
        {
            using var call = Call.Begin();
            Check(giljabi_traffic_set_overlay(call.Use(this), side, call.Use(overlay, nameof(overlay))));
        }

        /// <summary>
        /// Advances the traffic by its time step or by one turn, and lists what happened. The searches for routes share
        /// the work.
        /// </summary>
        public ReadOnlySpan<UnitEvent> Step(Map map, long work = 50_000)
        {
            using (var call = Call.Begin())
            {
                Check(giljabi_traffic_step(call.Use(this), call.Use(map), Narrow.ToWork(work)));
            }
            return Read(ref events, static (self, to, room, count) => giljabi_traffic_events(self, to, room, count));
        }

        private static void* Create(Map map, float timeStep)
        {
            using var call = Call.Begin();
            void* traffic;
            Check(giljabi_traffic_new(call.Use(map), timeStep, &traffic));
            return traffic;
        }
    }
}
