using System;

namespace Giljabi
{
    /// <summary>A request for a <see cref="FlowField"/>.</summary>
    public struct FieldQuery
    {
        /// <summary>Asks for the field that leads the default class to the nearest goal.</summary>
        public FieldQuery(ReadOnlyMemory<Place> goals)
            : this() => Goals = goals;

        /// <summary>The cells that the field leads to.</summary>
        public ReadOnlyMemory<Place> Goals { get; set; }

        /// <summary>
        /// Empty, or a cost for each goal. A unit walks up to that much farther to reach a goal of cost 0 instead.
        /// </summary>
        public ReadOnlyMemory<double> GoalCosts { get; set; }

        /// <summary>The class of the units.</summary>
        public ClassId Class { get; set; }

        /// <summary>Extra costs and obstacles.</summary>
        public Overlay? Overlay { get; set; }

        /// <summary>Cells that count as walls in this field only.</summary>
        public ReadOnlyMemory<Place> Avoid { get; set; }

        /// <summary>
        /// Unless this is 0, the field leads away from the goals. 1.2 is usual. With more, a unit takes more risk to
        /// get far.
        /// </summary>
        public float Flee { get; set; }

        internal readonly unsafe GiljabiFieldQuery ToNative(Call call)
        {
            var (goals, costs, avoid) = (Goals, GoalCosts, Avoid);
            if (!costs.IsEmpty && costs.Length != goals.Length)
            {
                throw new ArgumentException($"There are {costs.Length} costs for {goals.Length} goals.");
            }
            return new()
            {
                goals = call.Pin(goals),
                goal_count = (nuint)goals.Length,
                goal_costs = call.Pin(costs),
                overlay = call.UseIfAny(Overlay),
                avoid = call.Pin(avoid),
                avoid_count = (nuint)avoid.Length,
                flee = Flee,
                class_id = Class.Value,
            };
        }
    }
}
