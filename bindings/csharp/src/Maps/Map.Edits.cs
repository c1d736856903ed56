using System;
using static Giljabi.GiljabiException;
using static Giljabi.Native;

namespace Giljabi
{
    public sealed unsafe partial class Map
    {
        /// <summary>The terrain id of a cell. Like every edit, setting it updates the map's indexes at once.</summary>
        public byte this[Place place]
        {
            get
            {
                using var call = Call.Begin();
                byte terrain;
                Check(giljabi_map_terrain(call.Use(this), place, &terrain));
                return terrain;
            }
            set
            {
                using var call = Call.Begin();
                Check(giljabi_map_set(call.Use(this), place, value));
            }
        }

        /// <summary>The terrain id of a cell.</summary>
        public byte this[int x, int y, int floor = 0]
        {
            get => this[new Place(x, y, floor)];
            set => this[new Place(x, y, floor)] = value;
        }

        /// <summary>Changes scattered cells in one edit. There must be one terrain for each place.</summary>
        public void SetMany(ReadOnlySpan<Place> places, ReadOnlySpan<byte> terrains)
        {
            if (places.Length != terrains.Length)
            {
                throw new ArgumentException($"There are {terrains.Length} terrains for {places.Length} places.");
            }
            using var call = Call.Begin();
            fixed (Place* firstPlace = places)
            fixed (byte* firstTerrain = terrains)
            {
                Check(giljabi_map_set_many(call.Use(this), firstPlace, firstTerrain, (nuint)places.Length));
            }
        }

        /// <summary>Sets every cell of a rectangle to one terrain.</summary>
        public void Fill(TileRect area, byte terrain)
        {
            using var call = Call.Begin();
            Check(giljabi_map_fill(call.Use(this), area, terrain));
        }

        /// <summary>Copies terrain ids into a rectangle, row by row. There must be one id for each cell.</summary>
        public void Stamp(TileRect area, ReadOnlySpan<byte> ids)
        {
            using var call = Call.Begin();
            fixed (byte* first = ids)
            {
                Check(giljabi_map_stamp(call.Use(this), area, first, (nuint)ids.Length));
            }
        }

        /// <summary>Gives a name to some cells, in place of those that had it. An empty list removes it.</summary>
        public void SetPlaces(string name, ReadOnlySpan<Place> places)
        {
            using var call = Call.Begin();
            fixed (Place* first = places)
            {
                Check(giljabi_map_set_places(
                    call.Use(this), call.Pin(name, nameof(name)), first, (nuint)places.Length));
            }
        }

        /// <summary>Adds a link for the listed classes, or for every class if none is listed.</summary>
        public void AddLink(Link link, ReadOnlySpan<ClassId> onlyFor = default) =>
            AddLinks(new ReadOnlySpan<Link>(&link, 1), onlyFor);

        /// <summary>Adds links in one edit. Each replaces a link with the same ends.</summary>
        public void AddLinks(ReadOnlySpan<Link> links, ReadOnlySpan<ClassId> onlyFor = default)
        {
            using var call = Call.Begin();
            fixed (Link* first = links)
            fixed (ClassId* ids = onlyFor)
            {
                Check(giljabi_map_add_links(
                    call.Use(this), first, (nuint)links.Length, (byte*)ids, (nuint)onlyFor.Length));
            }
        }

        /// <summary>
        /// Removes a link, and returns whether there was one. A link in the opposite direction stays.
        /// </summary>
        public bool RemoveLink(Place from, Place to)
        {
            using var call = Call.Begin();
            bool existed;
            Check(giljabi_map_remove_link(call.Use(this), from, to, &existed));
            return existed;
        }

        /// <summary>Adds an edge for the listed classes, or for every class if none is listed.</summary>
        public void AddEdge(Edge edge, ReadOnlySpan<ClassId> onlyFor = default) =>
            AddEdges(new ReadOnlySpan<Edge>(&edge, 1), onlyFor);

        /// <summary>Adds edges in one edit. Each replaces the edge that its step had for the same classes.</summary>
        public void AddEdges(ReadOnlySpan<Edge> edges, ReadOnlySpan<ClassId> onlyFor = default)
        {
            using var call = Call.Begin();
            fixed (Edge* first = edges)
            fixed (ClassId* ids = onlyFor)
            {
                Check(giljabi_map_add_edges(
                    call.Use(this), first, (nuint)edges.Length, (byte*)ids, (nuint)onlyFor.Length));
            }
        }

        /// <summary>
        /// Removes the edges of one step, and returns whether it had any. Those of the opposite step stay.
        /// </summary>
        public bool RemoveEdge(Place from, Place to)
        {
            using var call = Call.Begin();
            bool existed;
            Check(giljabi_map_remove_edge(call.Use(this), from, to, &existed));
            return existed;
        }
    }
}
