using static Giljabi.GiljabiException;
using static Giljabi.Native;

namespace Giljabi
{
    /// <summary>What to bake.</summary>
    public struct BakeOptions
    {
        /// <summary>The class whose queries become faster.</summary>
        public ClassId Class { get; set; }

        /// <summary>Also bakes the index that speeds up any-angle routes.</summary>
        public bool AnyAngle { get; set; }

        /// <summary>The most bytes that the bake may use. The default is 64 MiB plus 18 bytes for each cell.</summary>
        public int? MemoryLimit { get; set; }

        internal readonly GiljabiBakeOptions ToNative() => new()
        {
            memory_limit = Narrow.ToPositive(MemoryLimit, int.MaxValue, nameof(MemoryLimit)),
            class_id = Class.Value,
            any_angle = Narrow.ToFlag(AnyAngle),
        };
    }

    /// <summary>Builds a bake over several frames, or on another thread.</summary>
    public sealed unsafe class Baker : NativeObject
    {
        /// <summary>Copies the map for baking. You may edit the map afterwards.</summary>
        public Baker(Map map, BakeOptions options = default)
            : base(Create(map, options.ToNative()), giljabi_baker_free)
        {
        }

        /// <summary>An estimate of how much is done, from 0 to 1.</summary>
        public float Progress
        {
            get
            {
                using var call = Call.Begin();
                float progress;
                Check(giljabi_baker_progress(call.Use(this), &progress));
                return progress;
            }
        }

        /// <summary>Spends some work on the bake.</summary>
        public JobState Step(long work = long.MaxValue)
        {
            using var call = Call.Begin();
            JobState state;
            Check(giljabi_baker_step(call.Use(this), Narrow.ToWork(work), &state));
            return state;
        }

        /// <summary>Attaches the finished bake to a map, in place of the one that its class had.</summary>
        public void AttachTo(Map map)
        {
            using var call = Call.Begin();
            Check(giljabi_baker_attach(call.Use(this), call.Use(map)));
        }

        private static void* Create(Map map, GiljabiBakeOptions options)
        {
            using var call = Call.Begin();
            void* baker;
            Check(giljabi_baker_new(call.Use(map), &options, &baker));
            return baker;
        }
    }
}
