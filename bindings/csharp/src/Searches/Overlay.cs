using System;
using static Giljabi.GiljabiException;
using static Giljabi.Native;

namespace Giljabi
{
    /// <summary>
    /// Extra costs and obstacles for the searches that you give it to, such as danger or other units. It belongs to no
    /// map.
    /// </summary>
    public sealed unsafe class Overlay : NativeObject
    {
        /// <summary>Makes an overlay that changes nothing.</summary>
        public Overlay()
            : base(giljabi_overlay_new(), giljabi_overlay_free)
        {
        }

        /// <summary>Makes each move that enters a cell cost more. Searches are fastest with whole numbers.</summary>
        public void AddCost(Place place, double cost) => AddCost(new ReadOnlySpan<Place>(&place, 1), cost);

        /// <summary>Makes each move that enters one of the cells cost more.</summary>
        public void AddCost(ReadOnlySpan<Place> places, double cost)
        {
            using var call = Call.Begin();
            fixed (Place* first = places)
            {
                Check(giljabi_overlay_add_cost(call.Use(this), first, (nuint)places.Length, cost));
            }
        }

        /// <summary>Marks a cell as an obstacle of some kind, or clears it.</summary>
        public void Set(Place place, Mark mark) => Set(new ReadOnlySpan<Place>(&place, 1), mark);

        /// <summary>Marks cells as obstacles of some kind, or clears them.</summary>
        public void Set(ReadOnlySpan<Place> places, Mark mark)
        {
            using var call = Call.Begin();
            fixed (Place* first = places)
            {
                Check(giljabi_overlay_mark(call.Use(this), first, (nuint)places.Length, mark));
            }
        }

        /// <summary>Removes every cost and every mark.</summary>
        public void Clear()
        {
            using var call = Call.Begin();
            Check(giljabi_overlay_clear(call.Use(this)));
        }
    }
}
