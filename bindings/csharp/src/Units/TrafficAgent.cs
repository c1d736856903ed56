using System;
using static Giljabi.Native;

namespace Giljabi
{
    /// <summary>The properties of a unit of a <see cref="Traffic"/>, which copies them.</summary>
    public sealed class TrafficAgent
    {
        internal GiljabiTrafficAgent Native = giljabi_traffic_agent_default();

        /// <summary>
        /// In cells a second on terrain of cost 1, from 0 to 1000. The default is 3. A unit with speed 0 never moves.
        /// </summary>
        public float Speed { get => Native.speed; set => Native.speed = value; }

        /// <summary>The class, which decides where the unit can go and how many cells it covers.</summary>
        public ClassId Class { get => new(Native.class_id); set => Native.class_id = value.Value; }

        /// <summary>From 0 to 15. Units of one side make way for each other.</summary>
        public int Side { get => Native.side; set => Native.side = Narrow.ToByte(value, nameof(Side)); }

        internal static GiljabiTrafficAgent ToNative(TrafficAgent agent) =>
            (agent ?? throw new ArgumentNullException(nameof(agent))).Native;
    }
}
