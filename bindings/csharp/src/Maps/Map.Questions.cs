using System;
using static Giljabi.GiljabiException;
using static Giljabi.Native;

namespace Giljabi
{
    public sealed unsafe partial class Map
    {
        [ThreadStatic]
        private static Reached[]? moves;

        /// <summary>
        /// Finds the cheapest path between two cells, or returns null if there is none. This makes a new object, so use
        /// a <see cref="Finder"/> for the searches of every frame.
        /// </summary>
        public TilePath? FindPath(Place from, Place to) => FindPath(new Query(from, to));

        /// <summary>Answers a query with a new path, or returns null if there is none.</summary>
        public TilePath? FindPath(in Query query)
        {
            var path = new TilePath();
            if (Find(query, path) is Outcome.Found or Outcome.Nearest)
            {
                return path;
            }
            path.Dispose();
            return null;
        }

        /// <summary>
        /// Answers a query, and stores the result in a path of yours. If there is no path, that becomes empty.
        /// </summary>
        public Outcome Find(in Query query, TilePath path)
        {
            using var call = Call.Begin();
            GiljabiQuery native = query.ToNative(call);
            Outcome outcome;
            Check(giljabi_map_find(call.Use(this), &native, TilePath.Replace(call, path), &outcome));
            return outcome;
        }

        /// <summary>Copies the cells that have a name, such as the spawn points from an editor's file.</summary>
        public Place[] GetPlaces(string name)
        {
            using var call = Call.Begin();
            Place[]? places = null;
            return Read(call, ref places, (IntPtr)call.Pin(name, nameof(name)), static (self, text, to, room, count) =>
                giljabi_map_places(self, (byte*)text, to, room, count)).ToArray();
        }

        /// <summary>Whether a unit can stand on a cell. It cannot stand outside the map.</summary>
        public bool IsOpen(Place place, ClassId classId = default)
        {
            using var call = Call.Begin();
            bool isOpen;
            Check(giljabi_map_is_open(call.Use(this), classId.Value, place, &isOpen));
            return isOpen;
        }

        /// <summary>Whether there is a path between two cells. This needs no search.</summary>
        public bool IsReachable(Place from, Place to, ClassId classId = default)
        {
            using var call = Call.Begin();
            bool isReachable;
            Check(giljabi_map_reachable(call.Use(this), classId.Value, from, to, &isReachable));
            return isReachable;
        }

        /// <summary>Whether there would be no path between two cells if the cells of a building were walls.</summary>
        public bool WouldCut(ReadOnlySpan<Place> building, Place from, Place to, ClassId classId = default)
        {
            using var call = Call.Begin();
            bool wouldCut;
            fixed (Place* first = building)
            {
                Check(giljabi_map_would_cut(
                    call.Use(this), classId.Value, first, (nuint)building.Length, from, to, &wouldCut));
            }
            return wouldCut;
        }

        /// <summary>
        /// Lists the moves that a unit can make from a cell. The next call on this thread overwrites the list.
        /// </summary>
        public ReadOnlySpan<Reached> MovesFrom(Place from, ClassId classId = default)
        {
            using var call = Call.Begin();
            return Read(call, ref moves, (classId, from), static (self, given, to, room, count) =>
                giljabi_map_moves_from(self, given.classId.Value, given.from, to, room, count));
        }
    }
}
