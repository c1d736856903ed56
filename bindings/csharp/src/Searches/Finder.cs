using static Giljabi.GiljabiException;
using static Giljabi.Native;

namespace Giljabi
{
    /// <summary>
    /// Runs one search at a time, at once or in slices, and keeps its memory for the next. Use one for each thread.
    /// </summary>
    public sealed unsafe class Finder : NativeObject
    {
        /// <summary>Makes a finder.</summary>
        public Finder()
            : base(giljabi_finder_new(), giljabi_finder_free)
        {
        }

        /// <summary>How much work the current or last search has used.</summary>
        public long Work
        {
            get
            {
                using var call = Call.Begin();
                ulong work;
                Check(giljabi_finder_work(call.Use(this), &work));
                return (long)work;
            }
        }

        /// <summary>
        /// Answers a query, and stores the result in a path of yours. If there is no path, that becomes empty.
        /// </summary>
        public Outcome Find(Map map, in Query query, TilePath path)
        {
            using var call = Call.Begin();
            GiljabiQuery native = query.ToNative(call);
            Outcome outcome;
            Check(giljabi_finder_find(call.Use(this), call.Use(map), &native, TilePath.Replace(call, path), &outcome));
            return outcome;
        }

        /// <summary>Starts a search that runs in slices, and drops any unfinished one.</summary>
        public void Start(Map map, in Query query)
        {
            using var call = Call.Begin();
            GiljabiQuery native = query.ToNative(call);
            Check(giljabi_finder_start(call.Use(this), call.Use(map), &native));
        }

        /// <summary>
        /// Continues the search until it ends or the work is spent. You may edit the map between two steps. The path
        /// keeps its old contents until the search has an answer.
        /// </summary>
        public Outcome Step(Map map, long work, TilePath path)
        {
            using var call = Call.Begin();
            Outcome outcome;
            Check(giljabi_finder_step(
                call.Use(this), call.Use(map), Narrow.ToWork(work), TilePath.Replace(call, path), &outcome));
            return outcome;
        }
    }
}
