using System;

namespace Giljabi
{
    /// <summary>
    /// The cells at which a path may end. A place or a tuple converts to a goal. A goal does not copy its list.
    /// </summary>
    public struct Goal
    {
        private GiljabiGoalKind kind;
        private Place place;
        private uint minDistance;
        private uint maxDistance;
        private TileRect area;
        private ReadOnlyMemory<Place> places;
        private Goal[]? parts;
        private Sight? sight;

        /// <summary>One cell.</summary>
        public static implicit operator Goal(Place place) => new() { place = place };

        /// <summary>One cell on floor 0.</summary>
        public static implicit operator Goal((int X, int Y) cell) => (Place)cell;

        /// <summary>One cell on any floor.</summary>
        public static implicit operator Goal((int X, int Y, int Floor) cell) => (Place)cell;

        /// <summary>
        /// Whichever cell is the cheapest to reach. <see cref="TilePath.GoalIndex"/> says which that is.
        /// </summary>
        public static Goal Any(ReadOnlyMemory<Place> places) => new() { kind = GiljabiGoalKind.Any, places = places };

        /// <summary>Whichever goal is the cheapest to reach. None of them can be made by this method.</summary>
        public static Goal AnyOf(params Goal[] goals) =>
            new() { kind = GiljabiGoalKind.AnyOf, parts = goals ?? throw new ArgumentNullException(nameof(goals)) };

        /// <summary>Any cell within a radius of the centre, which may itself be blocked.</summary>
        public static Goal Within(Place centre, int radius) => new()
        {
            kind = GiljabiGoalKind.Within,
            place = centre,
            maxDistance = Narrow.ToUInt32(radius, nameof(radius)),
        };

        /// <summary>Any cell that is close enough to the centre, but not too close.</summary>
        public static Goal Ring(Place centre, int minDistance, int maxDistance) => new()
        {
            kind = GiljabiGoalKind.Ring,
            place = centre,
            minDistance = Narrow.ToUInt32(minDistance, nameof(minDistance)),
            maxDistance = Narrow.ToUInt32(maxDistance, nameof(maxDistance)),
        };

        /// <summary>Any cell of a ring from which the unit sees the target.</summary>
        public static Goal InSight(Place target, int minDistance, int maxDistance, Sight sight)
        {
            Goal goal = Ring(target, minDistance, maxDistance);
            goal.kind = GiljabiGoalKind.InSight;
            goal.sight = sight ?? throw new ArgumentNullException(nameof(sight));
            return goal;
        }

        /// <summary>Any cell at which the unit stands next to a rectangle, such as a building.</summary>
        public static Goal Beside(TileRect area) => new() { kind = GiljabiGoalKind.Beside, area = area };

        internal readonly unsafe GiljabiGoal ToNative(Call call)
        {
            GiljabiGoal native = WithoutParts(call);
            if (parts is { Length: > 0 } list)
            {
                native.parts = call.Allocate<GiljabiGoal>(list.Length);
                native.part_count = (nuint)list.Length;
                for (int index = 0; index < list.Length; index++)
                {
                    native.parts[index] = list[index].WithoutParts(call);
                }
            }
            return native;
        }

        private readonly unsafe GiljabiGoal WithoutParts(Call call) => new()
        {
            kind = (uint)kind,
            place = place,
            min_distance = minDistance,
            max_distance = maxDistance,
            area = area,
            places = call.Pin(places),
            place_count = (nuint)places.Length,
            sight = call.UseIfAny(sight),
        };
    }
}
