namespace Giljabi
{
    /// <summary>A rule for the step from a cell to its neighbour, such as a fence, a river or a road.</summary>
    public struct Edge
    {
        private readonly Place from;
        private readonly Place to;
        private double extraCost;
        private ushort fixedCost;
        private byte closed;
        private byte opaque;
        private byte bothWays;

        /// <summary>Describes an edge that changes nothing yet.</summary>
        public Edge(Place from, Place to)
            : this() => (this.from, this.to) = (from, to);

        /// <summary>The cell where the step starts.</summary>
        public readonly Place From => from;

        /// <summary>The cell where the step ends.</summary>
        public readonly Place To => to;

        /// <summary>The step costs this much more.</summary>
        public double ExtraCost { readonly get => extraCost; set => extraCost = value; }

        /// <summary>The step pays this in place of the cost of the terrain.</summary>
        public int? FixedCost
        {
            readonly get => fixedCost == 0 ? null : fixedCost;
            set => fixedCost = (ushort)Narrow.ToPositive(value, ushort.MaxValue, nameof(FixedCost));
        }

        /// <summary>Forbids the step.</summary>
        public bool Closed { readonly get => closed != 0; set => closed = Narrow.ToFlag(value); }

        /// <summary>Blocks sight, both ways and for every class.</summary>
        public bool Opaque { readonly get => opaque != 0; set => opaque = Narrow.ToFlag(value); }

        /// <summary>Applies the rule to the opposite step too.</summary>
        public bool BothWays { readonly get => bothWays != 0; set => bothWays = Narrow.ToFlag(value); }
    }
}
