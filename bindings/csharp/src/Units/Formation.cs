namespace Giljabi
{
    /// <summary>The shape in which a group moves and arrives.</summary>
    public readonly struct Formation
    {
        private Formation(GiljabiFormation kind, ushort width) => (Kind, Width) = (kind, width);

        /// <summary>No shape. The units only share their speed.</summary>
        public static Formation Loose => new(GiljabiFormation.Loose, 0);

        /// <summary>The shape that the units now have.</summary>
        public static Formation Keep => new(GiljabiFormation.Keep, 0);

        internal GiljabiFormation Kind { get; }

        internal ushort Width { get; }

        /// <summary>Ranks of so many units.</summary>
        public static Formation Ranks(int width) => new(GiljabiFormation.Ranks, Narrow.ToUInt16(width, nameof(width)));
    }
}
