using System;
using static Giljabi.Native;

namespace Giljabi
{
    /// <summary>
    /// The properties of a unit of a <see cref="Crowd"/>, which copies them. Lengths are in cells, and times in
    /// seconds.
    /// </summary>
    public sealed class Agent
    {
        internal GiljabiAgent Native = giljabi_agent_default();

        /// <summary>The top speed on terrain of cost 1, from 0 to 1000. The default is 3.</summary>
        public float Speed { get => Native.speed; set => Native.speed = value; }

        /// <summary>How fast the unit starts, stops and changes course. The default is 24.</summary>
        public float Acceleration { get => Native.acceleration; set => Native.acceleration = value; }

        /// <summary>From 0.05 to half the size of the class. The default is 0.3.</summary>
        public float Radius { get => Native.radius; set => Native.radius = value; }

        /// <summary>A heavier unit pushes a lighter one aside. The default is 1.</summary>
        public float Mass { get => Native.mass; set => Native.mass = value; }

        /// <summary>How fast the facing turns, in radians a second. The default is 10.</summary>
        public float TurnRate { get => Native.turn_rate; set => Native.turn_rate = value; }

        /// <summary>The class, which decides where the unit can go.</summary>
        public ClassId Class { get => new(Native.class_id); set => Native.class_id = value.Value; }

        /// <summary>From 0 to 15. Units of one side make way for each other.</summary>
        public int Side { get => Native.side; set => Native.side = Narrow.ToByte(value, nameof(Side)); }

        /// <summary>Units in different layers pass through each other.</summary>
        public int Layer { get => Native.layer; set => Native.layer = Narrow.ToByte(value, nameof(Layer)); }

        /// <summary>No unit can push this one, or squeeze past it.</summary>
        public bool Immovable { get => Native.immovable != 0; set => Native.immovable = Narrow.ToFlag(value); }

        internal static GiljabiAgent ToNative(Agent agent) =>
            (agent ?? throw new ArgumentNullException(nameof(agent))).Native;
    }
}
