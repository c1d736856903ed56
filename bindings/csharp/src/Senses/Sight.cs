using System;
using static Giljabi.GiljabiException;
using static Giljabi.Native;

namespace Giljabi
{
    /// <summary>Knows which terrains block sight, and computes lines of sight and fields of view.</summary>
    public sealed unsafe class Sight : NativeObject
    {
        private Place[]? view;

        /// <summary>
        /// Makes a sight in which only terrain 0 is opaque. With closed gaps, sight does not pass between two opaque
        /// cells that touch at a corner.
        /// </summary>
        public Sight(bool closeGaps = false)
            : base(giljabi_sight_new(closeGaps), giljabi_sight_free)
        {
        }

        /// <summary>Sets whether a terrain blocks sight. This does not affect movement.</summary>
        public void SetOpaque(byte terrain, bool isOpaque = true)
        {
            using var call = Call.Begin();
            Check(giljabi_sight_set_opaque(call.Use(this), terrain, isOpaque));
        }

        /// <summary>Whether two cells see each other, at any distance.</summary>
        public bool Sees(Map map, Place from, Place to) => Sees(map, from, to, Cone.Everywhere);

        /// <summary>Whether a viewer on one cell sees another cell within a radius or a cone.</summary>
        public bool Sees(Map map, Place from, Place to, Cone cone)
        {
            using var call = Call.Begin();
            bool sees;
            Check(giljabi_sight_sees(call.Use(this), call.Use(map), from, to, cone, &sees));
            return sees;
        }

        /// <summary>
        /// Lists every cell that a viewer sees within a radius or a cone, with the walls at the edge of the view.
        /// </summary>
        public ReadOnlySpan<Place> View(Map map, Place from, Cone cone)
        {
            using var call = Call.Begin();
            var arguments = (map: (IntPtr)call.Use(map), from, cone);
            return Read(call, ref view, arguments, static (self, given, to, room, count) =>
                giljabi_sight_view(self, (void*)given.map, given.from, given.cone, to, room, count));
        }
    }
}
