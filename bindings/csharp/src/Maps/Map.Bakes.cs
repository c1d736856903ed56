using static Giljabi.GiljabiException;
using static Giljabi.Native;

namespace Giljabi
{
    public sealed unsafe partial class Map
    {
        /// <summary>
        /// Builds an index that makes the queries of one class much faster. The answers stay exact after edits.
        /// </summary>
        public void Bake(BakeOptions options = default)
        {
            using var call = Call.Begin();
            GiljabiBakeOptions native = options.ToNative();
            Check(giljabi_map_bake(call.Use(this), &native));
        }

        /// <summary>Removes the bake of a class, if it has one.</summary>
        public void RemoveBake(ClassId classId = default)
        {
            using var call = Call.Begin();
            Check(giljabi_map_remove_bake(call.Use(this), classId.Value));
        }

        /// <summary>Tells how well the bake of a class still fits the map.</summary>
        public Freshness GetFreshness(ClassId classId = default)
        {
            using var call = Call.Begin();
            Freshness freshness;
            Check(giljabi_map_freshness(call.Use(this), classId.Value, &freshness));
            return freshness;
        }

        /// <summary>Spends some work on bringing outdated bakes up to date. You may call this in every frame.</summary>
        public JobState Refresh(long work = long.MaxValue)
        {
            using var call = Call.Begin();
            JobState state;
            Check(giljabi_map_refresh(call.Use(this), Narrow.ToWork(work), &state));
            return state;
        }
    }
}
