using static Giljabi.Native;

namespace Giljabi
{
    /// <summary>How one kind of unit moves. By default, terrain 0 is a wall and terrain n costs n.</summary>
    public sealed unsafe class UnitClass
    {
        internal GiljabiClass Native = giljabi_class_default();

        /// <summary>When the unit may step diagonally.</summary>
        public Moves Moves { get => Native.moves; set => Native.moves = value; }

        /// <summary>
        /// The unit covers a square with this many cells on each side, up to 8. Its place is its top-left cell.
        /// </summary>
        public int Size { get => Native.size; set => Native.size = Narrow.ToByte(value, nameof(Size)); }

        /// <summary>Makes a diagonal step as long as a straight one.</summary>
        public bool DiagonalsCostOne
        {
            get => Native.diagonals_cost_one != 0;
            set => Native.diagonals_cost_one = Narrow.ToFlag(value);
        }

        /// <summary>The cost of a terrain, from 1 to 65,535, or null if the unit may not enter it.</summary>
        public int? this[byte terrain]
        {
            get => Native.costs[terrain] == 0 ? null : Native.costs[terrain];
            set => Native.costs[terrain] = (ushort)Narrow.ToPositive(value, ushort.MaxValue, "cost");
        }
    }
}
