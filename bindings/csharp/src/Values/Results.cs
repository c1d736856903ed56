using System.Numerics;

namespace Giljabi
{
    // The native library writes these structs, so each has the layout of its twin in values.rs.
#pragma warning disable CS0649

    /// <summary>The start of a path, its end, or a cell where it turns.</summary>
    public readonly struct Waypoint
    {
        private readonly Place place;
        private readonly byte isHop;

        /// <summary>The cell.</summary>
        public Place Place => place;

        /// <summary>Whether the path gets here in one move, through a link or across a wrapped border.</summary>
        public bool IsHop => isHop != 0;
    }

    /// <summary>A cell, and the cost of getting there.</summary>
    public readonly struct Reached
    {
        /// <summary>The cell.</summary>
        public Place Place { get; }

        /// <summary>The cost.</summary>
        public double Cost { get; }
    }

    /// <summary>What a <see cref="FlowField"/> says about one cell.</summary>
    public readonly struct Flow
    {
        private readonly double cost;
        private readonly Place next;
        private readonly byte hasNext;
        private readonly byte isHop;

        /// <summary>The cost from the cell to the nearest goal. It is infinite if there is no path.</summary>
        public double Cost => cost;

        /// <summary>The next cell on the way. It is null at a goal, and if there is no path.</summary>
        public Place? Next => hasNext != 0 ? next : default(Place?);

        /// <summary>
        /// Whether the move goes through a link or across a wrapped border, so that a unit cannot steer there.
        /// </summary>
        public bool IsHop => isHop != 0;
    }

    /// <summary>Something that has happened to a unit during a step.</summary>
    public readonly struct UnitEvent
    {
        /// <summary>The unit.</summary>
        public UnitId Unit { get; }

        /// <summary>What has happened.</summary>
        public EventKind Kind { get; }

        /// <summary>Why the unit is stranded.</summary>
        public Hindrance Why { get; }

        /// <summary>The index of the waypoint that the unit has passed.</summary>
        public int Waypoint { get; }

        /// <summary>The exit of the link that the unit has entered.</summary>
        public Place Exit { get; }
    }

    /// <summary>The state of a unit of a <see cref="Crowd"/>, at the time when it was read.</summary>
    public readonly struct CrowdUnit
    {
        private readonly UnitId id;
        private readonly Position position;
        private readonly Vector2 previousPosition;
        private readonly Vector2 velocity;
        private readonly Vector2 facing;
        private readonly Place place;
        private readonly Progress progress;
        private readonly float radius;
        private readonly byte side;
        private readonly byte hasOrder;
        private readonly byte isOnMap;

        /// <summary>The unit's id.</summary>
        public UnitId Id => id;

        /// <summary>The position of its centre.</summary>
        public Position Position => position;

        /// <summary>
        /// Where it was before the last step. To draw more frames than there are steps, interpolate from here.
        /// </summary>
        public Vector2 PreviousPosition => previousPosition;

        /// <summary>Its velocity, in cells a second.</summary>
        public Vector2 Velocity => velocity;

        /// <summary>The direction that it faces, as a vector of length 1.</summary>
        public Vector2 Facing => facing;

        /// <summary>The cell to use for the unit in a query.</summary>
        public Place Place => place;

        /// <summary>The state of its movement.</summary>
        public Progress Progress => progress;

        /// <summary>Its radius, in cells.</summary>
        public float Radius => radius;

        /// <summary>Its side.</summary>
        public int Side => side;

        /// <summary>Whether it has an order that has not ended.</summary>
        public bool HasOrder => hasOrder != 0;

        /// <summary>False after <see cref="Crowd.TakeOffMap"/>.</summary>
        public bool IsOnMap => isOnMap != 0;
    }

    /// <summary>The state of a unit of a <see cref="Traffic"/>, at the time when it was read.</summary>
    public readonly struct TrafficUnit
    {
        private readonly UnitId id;
        private readonly Place place;
        private readonly Place previousPlace;
        private readonly float stepFraction;
        private readonly byte side;
        private readonly byte hasOrder;
        private readonly byte isBusy;

        /// <summary>The unit's id.</summary>
        public UnitId Id => id;

        /// <summary>Its cell. During a step, that is the cell that it steps to.</summary>
        public Place Place => place;

        /// <summary>The cell that it is leaving.</summary>
        public Place PreviousPlace => previousPlace;

        /// <summary>How much of the step is done, from 0 to 1. Draw the unit that far along.</summary>
        public float StepFraction => stepFraction;

        /// <summary>Its side.</summary>
        public int Side => side;

        /// <summary>Whether it has an order that has not ended.</summary>
        public bool HasOrder => hasOrder != 0;

        /// <summary>Whether it is busy, and so does not move for anybody.</summary>
        public bool IsBusy => isBusy != 0;
    }
}
