namespace Giljabi
{
    /// <summary>A move between any two cells, such as a staircase or a teleporter.</summary>
    public readonly struct Link
    {
        private readonly Place from;
        private readonly Place to;
        private readonly double cost;
        private readonly byte bothWays;

        /// <summary>Describes a link. Its cost is the whole cost of the move.</summary>
        public Link(Place from, Place to, double cost, bool bothWays = false) =>
            (this.from, this.to, this.cost, this.bothWays) = (from, to, cost, Narrow.ToFlag(bothWays));

        /// <summary>The entry.</summary>
        public Place From => from;

        /// <summary>The exit.</summary>
        public Place To => to;

        /// <summary>The cost of the move. The terrain at the exit adds nothing.</summary>
        public double Cost => cost;

        /// <summary>Whether units can also go from the exit to the entry.</summary>
        public bool BothWays => bothWays != 0;
    }
}
