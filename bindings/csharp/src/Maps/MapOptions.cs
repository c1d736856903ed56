namespace Giljabi
{
    /// <summary>What cannot be changed after a map is made.</summary>
    public struct MapOptions
    {
        /// <summary>The shape and arrangement of the cells.</summary>
        public Layout Layout { get; set; }

        /// <summary>Which borders are joined.</summary>
        public Wrap Wrap { get; set; }

        /// <summary>The coordinates of the top-left cell, which may be negative.</summary>
        public (int X, int Y) Origin { get; set; }

        /// <summary>The class that a search uses unless it names another.</summary>
        public UnitClass? DefaultClass { get; set; }

        internal readonly unsafe GiljabiMapOptions ToNative(Call call)
        {
            GiljabiClass* defaultClass = call.Allocate<GiljabiClass>(1);
            *defaultClass = (DefaultClass ?? new UnitClass()).Native;
            return new()
            {
                layout = Layout,
                wrap = Wrap,
                origin_x = Origin.X,
                origin_y = Origin.Y,
                default_class = defaultClass,
            };
        }
    }
}
