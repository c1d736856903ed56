using System;

namespace Giljabi
{
    /// <summary>
    /// A cell and its floor. X grows to the right, and Y grows downward. A tuple converts to a place.
    /// </summary>
    public readonly struct Place : IEquatable<Place>
    {
        private readonly int x;
        private readonly int y;
        private readonly ushort floor;

        /// <summary>Names a cell.</summary>
        public Place(int x, int y, int floor = 0) =>
            (this.x, this.y, this.floor) = (x, y, Narrow.ToUInt16(floor, nameof(floor)));

        /// <summary>The column.</summary>
        public int X => x;

        /// <summary>The row.</summary>
        public int Y => y;

        /// <summary>The floor, which is 0 on a map with only one.</summary>
        public int Floor => floor;

        /// <summary>Names a cell on floor 0.</summary>
        public static implicit operator Place((int X, int Y) cell) => new(cell.X, cell.Y);

        /// <summary>Names a cell on any floor.</summary>
        public static implicit operator Place((int X, int Y, int Floor) cell) => new(cell.X, cell.Y, cell.Floor);

        /// <summary>Whether two places are the same.</summary>
        public static bool operator ==(Place left, Place right) => left.Equals(right);

        /// <summary>Whether two places differ.</summary>
        public static bool operator !=(Place left, Place right) => !left.Equals(right);

        /// <summary>Gives the column and the row.</summary>
        public void Deconstruct(out int x, out int y) => (x, y) = (X, Y);

        /// <inheritdoc/>
        public bool Equals(Place other) => (x, y, floor) == (other.x, other.y, other.floor);

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Place other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(x, y, floor);

        /// <inheritdoc/>
        public override string ToString() => floor == 0 ? $"({x}, {y})" : $"({x}, {y}) on floor {floor}";
    }
}
