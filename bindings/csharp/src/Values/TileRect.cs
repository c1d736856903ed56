namespace Giljabi
{
    /// <summary>A rectangle of cells on one floor.</summary>
    public readonly struct TileRect
    {
        private readonly int x;
        private readonly int y;
        private readonly uint width;
        private readonly uint height;
        private readonly ushort floor;

        /// <summary>Names a rectangle by its top-left cell and its size.</summary>
        public TileRect(int x, int y, int width, int height, int floor = 0)
        {
            (this.x, this.y) = (x, y);
            this.width = Narrow.ToUInt32(width, nameof(width));
            this.height = Narrow.ToUInt32(height, nameof(height));
            this.floor = Narrow.ToUInt16(floor, nameof(floor));
        }

        /// <summary>The top-left cell.</summary>
        public Place Corner => new(x, y, floor);

        /// <summary>The number of columns.</summary>
        public int Width => (int)width;

        /// <summary>The number of rows.</summary>
        public int Height => (int)height;
    }
}
