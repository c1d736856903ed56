using System.Numerics;
using static Giljabi.GiljabiException;
using static Giljabi.Native;

namespace Giljabi
{
    /// <summary>
    /// Converts between a map and the screen. The top-left corner of the box round cell (0, 0) is at the point (0, 0).
    /// </summary>
    public readonly unsafe struct TileProjection
    {
        private readonly GiljabiProjection native;

        /// <summary>
        /// Describes how a layout is drawn. If y grows upward, the later rows of the map have a lower y.
        /// </summary>
        public TileProjection(Layout layout, float tileWidth, float tileHeight, bool yUp = false) => native = new()
        {
            layout = layout,
            tile_width = tileWidth,
            tile_height = tileHeight,
            y_up = Narrow.ToFlag(yUp),
        };

        /// <summary>Returns the point on the screen at the centre of a cell.</summary>
        public Vector2 Centre(Place place)
        {
            Vector2 onScreen;
            Check(giljabi_projection_centre(native, place, &onScreen));
            return onScreen;
        }

        /// <summary>Returns the cell at a point on the screen. It is on floor 0, and may be outside the map.</summary>
        public Place CellAt(Vector2 onScreen)
        {
            Place place;
            Check(giljabi_projection_cell_at(native, onScreen, &place));
            return place;
        }

        /// <summary>Converts a point on the map, such as the position of a unit, to a point on the screen.</summary>
        public Vector2 ToScreen(Vector2 onMap)
        {
            Vector2 onScreen;
            Check(giljabi_projection_to_screen(native, onMap, &onScreen));
            return onScreen;
        }

        /// <summary>Converts a point on the screen to a point on the map.</summary>
        public Vector2 ToMap(Vector2 onScreen)
        {
            Vector2 onMap;
            Check(giljabi_projection_to_map(native, onScreen, &onMap));
            return onMap;
        }
    }
}
