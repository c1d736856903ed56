using System;
using static Giljabi.GiljabiException;
using static Giljabi.Native;

namespace Giljabi
{
    /// <summary>
    /// For every cell, the cost to the nearest goal and the next cell on the way. A whole army can share one field.
    /// </summary>
    public sealed unsafe class FlowField : NativeObject
    {
        private double[]? costs;

        /// <summary>Makes an empty field.</summary>
        public FlowField()
            : base(giljabi_field_new(), giljabi_field_free)
        {
        }

        /// <summary>Tells a unit on a cell where to go next.</summary>
        public Flow this[Place place]
        {
            get
            {
                using var call = Call.Begin();
                Flow flow;
                Check(giljabi_field_at(call.Use(this), place, &flow));
                return flow;
            }
        }

        /// <summary>Builds the whole field. After an edit, the field still describes the map as it was.</summary>
        public void Build(Map map, in FieldQuery query)
        {
            Start(map, query);
            Step(map, long.MaxValue);
        }

        /// <summary>Empties the field, and starts to build it in slices.</summary>
        public void Start(Map map, in FieldQuery query)
        {
            using var call = Call.Begin();
            GiljabiFieldQuery native = query.ToNative(call);
            Check(giljabi_field_start(call.Use(this), call.Use(map), &native));
        }

        /// <summary>
        /// Spends some work on the field. Until it is done, cells may be missing and costs may still fall.
        /// </summary>
        public JobState Step(Map map, long work)
        {
            using var call = Call.Begin();
            JobState state;
            Check(giljabi_field_step(call.Use(this), call.Use(map), Narrow.ToWork(work), &state));
            return state;
        }

        /// <summary>Whether the field is complete, and the map is the same as when the field was built.</summary>
        public bool IsCurrent(Map map)
        {
            using var call = Call.Begin();
            bool isCurrent;
            Check(giljabi_field_is_current(call.Use(this), call.Use(map), &isCurrent));
            return isCurrent;
        }

        /// <summary>
        /// Lists the cost from every cell of the map, row by row and then floor by floor. With no path, it is infinite.
        /// </summary>
        public ReadOnlySpan<double> GetCosts(Map map)
        {
            using var call = Call.Begin();
            return Read(call, ref costs, (IntPtr)call.Use(map), static (self, map, to, room, count) =>
                giljabi_field_costs(self, (void*)map, to, room, count));
        }

        /// <summary>
        /// Stores the whole path from a cell to a goal, with no further search. The path is empty if there is none.
        /// </summary>
        public void PathFrom(Place place, TilePath path)
        {
            using var call = Call.Begin();
            Check(giljabi_field_path_from(call.Use(this), place, TilePath.Replace(call, path)));
        }
    }
}
