using System;
using static Giljabi.GiljabiException;
using static Giljabi.Native;

namespace Giljabi
{
    /// <summary>
    /// A grid of terrain ids, with its classes, links, edges and bakes. Many threads may search one map at once, as
    /// long as none edits it.
    /// </summary>
    public sealed unsafe partial class Map : NativeObject
    {
        /// <summary>Makes a map whose cells are all open, which is terrain 1.</summary>
        public Map(int width, int height, int floors = 1, MapOptions options = default)
            : this(Create(width, height, floors, options))
        {
        }

        internal Map(void* pointer)
            : base(pointer, giljabi_map_free)
        {
            GiljabiMapInfo info = ReadInfo();
            (Width, Height, Floors) = ((int)info.width, (int)info.height, (int)info.floors);
            (Origin, Layout, Wrap) = ((info.origin_x, info.origin_y), info.layout, info.wrap);
        }

        /// <summary>The number of columns.</summary>
        public int Width { get; }

        /// <summary>The number of rows.</summary>
        public int Height { get; }

        /// <summary>The number of floors.</summary>
        public int Floors { get; }

        /// <summary>The coordinates of the top-left cell.</summary>
        public (int X, int Y) Origin { get; }

        /// <summary>The shape and arrangement of the cells.</summary>
        public Layout Layout { get; }

        /// <summary>Which borders are joined.</summary>
        public Wrap Wrap { get; }

        /// <summary>The number of classes, with the default one.</summary>
        public int ClassCount => (int)ReadInfo().class_count;

        /// <summary>
        /// Makes a map from text, with one line for each row. A dot is open, <c>#</c> is a wall, and a digit is that
        /// terrain. A line <c>---</c> begins the next floor, and a <c>&gt;</c> above a <c>&lt;</c> is a staircase.
        /// </summary>
        public static Map Parse(string text, MapOptions options = default)
        {
            using var call = Call.Begin();
            GiljabiMapOptions native = options.ToNative(call);
            void* map;
            Check(giljabi_map_parse(call.Pin(text, nameof(text)), &native, &map));
            return new Map(map);
        }

        /// <summary>Makes a map from terrain ids, row by row and then floor by floor.</summary>
        public static Map FromTiles(ReadOnlySpan<byte> ids, int width, int height, MapOptions options = default)
        {
            using var call = Call.Begin();
            GiljabiMapOptions native = options.ToNative(call);
            var (columns, rows) = (Narrow.ToUInt32(width, nameof(width)), Narrow.ToUInt32(height, nameof(height)));
            void* map;
            fixed (byte* first = ids)
            {
                Check(giljabi_map_from_tiles(first, (nuint)ids.Length, columns, rows, &native, &map));
            }
            return new Map(map);
        }

        /// <summary>
        /// Loads the result of <see cref="ToBytes"/>, or a <c>.giljabi</c> file of the command-line tool.
        /// </summary>
        public static Map FromBytes(ReadOnlySpan<byte> bytes)
        {
            void* map;
            fixed (byte* first = bytes)
            {
                Check(giljabi_map_load(first, (nuint)bytes.Length, &map));
            }
            return new Map(map);
        }

        /// <summary>
        /// Saves the map with its classes, links, edges and bakes. Every later release can load the bytes.
        /// </summary>
        public byte[] ToBytes() => ReadArray<byte>(giljabi_map_save);

        /// <summary>Copies the terrain id of every cell, row by row and then floor by floor.</summary>
        public byte[] ToTiles() => ReadArray<byte>(giljabi_map_tiles);

        /// <summary>Makes an independent copy.</summary>
        public Map Clone()
        {
            using var call = Call.Begin();
            void* copy;
            Check(giljabi_map_clone(call.Use(this), &copy));
            return new Map(copy);
        }

        /// <summary>Whether a cell is on the map.</summary>
        public bool Contains(Place place) =>
            place.X >= Origin.X && place.X < (long)Origin.X + Width
            && place.Y >= Origin.Y && place.Y < (long)Origin.Y + Height
            && place.Floor < Floors;

        /// <summary>Adds a kind of unit. The map copies the class.</summary>
        public ClassId AddClass(UnitClass unitClass)
        {
            using var call = Call.Begin();
            GiljabiClass native = (unitClass ?? throw new ArgumentNullException(nameof(unitClass))).Native;
            byte id;
            Check(giljabi_map_add_class(call.Use(this), &native, &id));
            return new ClassId(id);
        }

        /// <summary>Returns a copy of a class.</summary>
        public UnitClass GetClass(ClassId classId = default)
        {
            using var call = Call.Begin();
            GiljabiClass native;
            Check(giljabi_map_class(call.Use(this), classId.Value, &native));
            return new UnitClass { Native = native };
        }

        private static void* Create(int width, int height, int floors, MapOptions options)
        {
            using var call = Call.Begin();
            GiljabiMapOptions native = options.ToNative(call);
            var (columns, rows) = (Narrow.ToUInt32(width, nameof(width)), Narrow.ToUInt32(height, nameof(height)));
            void* map;
            Check(giljabi_map_new(columns, rows, Narrow.ToUInt16(floors, nameof(floors)), &native, &map));
            return map;
        }

        private GiljabiMapInfo ReadInfo()
        {
            using var call = Call.Begin();
            GiljabiMapInfo info;
            Check(giljabi_map_info(call.Use(this), &info));
            return info;
        }
    }
}
