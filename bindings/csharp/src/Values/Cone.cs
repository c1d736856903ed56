namespace Giljabi
{
    /// <summary>
    /// The part of its surroundings that a viewer looks at. A radius converts to a cone that goes all the way round.
    /// </summary>
    public readonly struct Cone
    {
        private readonly uint radius;
        private readonly int facingX;
        private readonly int facingY;
        private readonly float degrees;

        /// <summary>Looks all the way round, as far as a radius in cells. Null means no limit.</summary>
        public Cone(int? radius)
            : this(radius, (0, 0), 0)
        {
        }

        /// <summary>
        /// Looks one way. The facing is the offset of any cell straight ahead, and the degrees are the whole width.
        /// </summary>
        public Cone(int? radius, (int X, int Y) facing, float degrees)
        {
            this.radius = radius is int cells ? Narrow.ToUInt32(cells, nameof(radius)) : uint.MaxValue;
            (facingX, facingY, this.degrees) = (facing.X, facing.Y, degrees);
        }

        /// <summary>Looks all the way round, with no limit.</summary>
        public static Cone Everywhere => new(null);

        /// <summary>Looks all the way round, as far as a radius in cells.</summary>
        public static implicit operator Cone(int radius) => new(radius);
    }
}
