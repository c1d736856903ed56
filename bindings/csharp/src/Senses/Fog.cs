using System;
using static Giljabi.GiljabiException;
using static Giljabi.Native;

namespace Giljabi
{
    /// <summary>Fog of war: what one side knows about a map.</summary>
    public sealed unsafe class Fog : NativeObject
    {
        private Map? knownMap;
        private Visibility[]? visibilities;

        /// <summary>Makes the fog of a side that has seen nothing yet.</summary>
        /// <param name="map">The real map.</param>
        /// <param name="sight">Which terrains are opaque. By default, only walls are. The fog copies it.</param>
        /// <param name="inViewFor">For how many ticks a cell stays in view after a look.</param>
        /// <param name="forgetAfter">After how many ticks the side forgets a cell that it has not seen.</param>
        public Fog(Map map, Sight? sight = null, int inViewFor = 1, int? forgetAfter = null)
            : this(Create(map, sight, inViewFor, forgetAfter))
        {
        }

        private Fog(void* pointer)
            : base(pointer, giljabi_fog_free)
        {
        }

        /// <summary>
        /// The map as the side believes it to be, with every unseen cell open. You can search it, but not edit it. It
        /// follows the fog, and is disposed with it.
        /// </summary>
        public Map Map
        {
            get
            {
                if (knownMap == null || knownMap.Handle.IsClosed)
                {
                    using var call = Call.Begin();
                    void* map;
                    Check(giljabi_fog_map(call.Use(this), &map));
                    knownMap = new Map(map);
                }
                return knownMap;
            }
        }

        /// <summary>How well the side knows a cell. A cell outside the map is unseen.</summary>
        public Visibility this[Place place]
        {
            get
            {
                using var call = Call.Begin();
                Visibility visibility;
                Check(giljabi_fog_visibility(call.Use(this), place, &visibility));
                return visibility;
            }
        }

        /// <summary>Loads the result of <see cref="ToBytes"/>. The map is the real one.</summary>
        public static Fog FromBytes(Map map, ReadOnlySpan<byte> bytes) => new(Load(map, bytes, giljabi_fog_load));

        /// <summary>Saves the fog, without the real map.</summary>
        public byte[] ToBytes() => ReadArray<byte>(giljabi_fog_save);

        /// <summary>
        /// Shows the side what a viewer sees of the real map, and returns whether <see cref="Map"/> has changed.
        /// </summary>
        public bool Look(Map map, Place from, Cone cone)
        {
            using var call = Call.Begin();
            bool changed;
            Check(giljabi_fog_look(call.Use(this), call.Use(map), from, cone, &changed));
            return changed;
        }

        /// <summary>
        /// Shows the side a whole rectangle of the real map, and returns whether <see cref="Map"/> has changed.
        /// </summary>
        public bool Reveal(Map map, TileRect area)
        {
            using var call = Call.Begin();
            bool changed;
            Check(giljabi_fog_reveal(call.Use(this), call.Use(map), area, &changed));
            return changed;
        }

        /// <summary>
        /// Advances the clock, and returns whether <see cref="Map"/> has changed. Call it once in each frame or turn,
        /// before the looks.
        /// </summary>
        public bool Tick()
        {
            using var call = Call.Begin();
            bool changed;
            Check(giljabi_fog_tick(call.Use(this), &changed));
            return changed;
        }

        /// <summary>Lists the visibility of every cell, row by row and then floor by floor.</summary>
        public ReadOnlySpan<Visibility> GetVisibilities() =>
            Read(ref visibilities, static (self, to, room, count) => giljabi_fog_visibilities(self, to, room, count));

        private protected override void DisposeParts() => knownMap?.Dispose();

        private static void* Create(Map map, Sight? sight, int inViewFor, int? forgetAfter)
        {
            using var call = Call.Begin();
            var options = new GiljabiFogOptions
            {
                sight = call.UseIfAny(sight),
                in_view_for = Narrow.ToPositive(inViewFor, int.MaxValue, nameof(inViewFor)),
                forget_after = Narrow.ToPositive(forgetAfter, int.MaxValue, nameof(forgetAfter)),
            };
            void* fog;
            Check(giljabi_fog_new(call.Use(map), &options, &fog));
            return fog;
        }
    }
}
