using System.Numerics;

namespace Giljabi
{
    /// <summary>
    /// A point and its floor. On a square map, the centre of the cell (x, y) is the point (x + 0.5, y + 0.5).
    /// </summary>
    public readonly struct Position
    {
        private readonly float x;
        private readonly float y;
        private readonly ushort floor;

        /// <summary>Names a point.</summary>
        public Position(float x, float y, int floor = 0) =>
            (this.x, this.y, this.floor) = (x, y, Narrow.ToUInt16(floor, nameof(floor)));

        /// <summary>The distance from the left, in cells.</summary>
        public float X => x;

        /// <summary>The distance from the top, in cells.</summary>
        public float Y => y;

        /// <summary>The floor, which is 0 on a map with only one.</summary>
        public int Floor => floor;

        /// <summary>The point without its floor.</summary>
        public Vector2 Point => new(x, y);

        /// <summary>Names a point on floor 0.</summary>
        public static implicit operator Position((float X, float Y) point) => new(point.X, point.Y);

        /// <summary>Names a point on floor 0.</summary>
        public static implicit operator Position(Vector2 point) => new(point.X, point.Y);

        /// <inheritdoc/>
        public override string ToString() => floor == 0 ? $"({x}, {y})" : $"({x}, {y}) on floor {floor}";
    }
}
