using System.Numerics;

namespace Giljabi.Tests;

/// <summary>What the shared cases leave out, and the fields of the structs that must match the native ones.</summary>
internal static class Features
{
    private const string Yard = "....\n.##.\n....";
    private const string Tower = "..>\n---\n..<";

    public static void AMapDescribesItself()
    {
        var options = new MapOptions { Layout = Layout.HexEvenColumns, Wrap = Wrap.Y, Origin = (-1, 5) };
        using var map = new Map(2, 1, floors: 2, options);
        Expect.Equal((map.Width, map.Height, map.Floors, map.Origin), (2, 1, 2, (-1, 5)));
        Expect.Equal((map.Layout, map.Wrap), (Layout.HexEvenColumns, Wrap.Y));
        map[0, 5, 1] = 7;
        using Map copy = map.Clone();
        map[-1, 5] = 0;
        Expect.Items<byte>(copy.ToTiles(), 1, 1, 1, 7);
        map.SetPlaces("출구", [(0, 5, 1)]);
        Expect.Items<Place>(Map.FromBytes(map.ToBytes()).GetPlaces("출구"), (0, 5, 1));

        ClassId boat = map.AddClass(new UnitClass { Moves = Moves.Four, DiagonalsCostOne = true, [0] = 9, [1] = null });
        UnitClass read = map.GetClass(boat);
        Expect.Equal((read.Moves, read.DiagonalsCostOne, read[0], read[1], read[2]), (Moves.Four, true, 9, null, 2));
        Expect.Equal((map.ClassCount, map.IsOpen((-1, 5)), map.IsOpen((-1, 5), boat)), (2, false, true));
    }

    public static void AMapAnswersWithoutASearch()
    {
        using Map map = Map.Parse(Yard);
        Expect.True(!map.WouldCut([(1, 0)], (0, 0), (3, 0)) && map.WouldCut([(1, 0), (1, 2)], (0, 0), (3, 0)));
        map[1, 0] = 4;
        var moves = map.MovesFrom((0, 0)).ToArray().Select(move => (move.Place.X, move.Cost)).Order().ToArray();
        Expect.Items<(int, double)>(moves, (0, 1), (1, 4));
    }

    public static void APathListsItsCellsHopsAndTurns()
    {
        using Map map = Map.Parse(Tower);
        using TilePath path = map.FindPath(new Query((1, 0), (1, 0, 1)) { PerTurn = 2 })!;
        Expect.Items(path.Cells, (1, 0), (2, 0), (2, 0, 1), (1, 0, 1));
        Expect.Items<bool>(path.Waypoints.ToArray().Select(at => at.IsHop).ToArray(), false, false, true, false);
        Expect.Items(path.TurnEnds, (2, 0, 1), (1, 0, 1));

        Goal goals = Goal.AnyOf((0, 0, 1), Goal.Any(new Place[] { (9, 9), (0, 0) }));
        map.Find(new Query((1, 0), goals), path);
        Expect.Equal(path.GoalIndex, 1);
        Expect.Items(path.Cells, (1, 0), (0, 0));
        Expect.Equal(map.FindPath(new Query((1, 0), (0, 0)) { MaxCost = 0 }), null);
    }

    public static void LongListsGrowTheirBuffers()
    {
        using var map = new Map(500, 9);
        using TilePath path = map.FindPath((0, 1), (499, 7))!;
        Expect.Equal((path.Cells.Length, path.Cells[499]), (500, (499, 7)));
        Expect.Equal(path.Smooth(map, 0.3f).Length, 2);
    }

    public static void JobsRunInSlices()
    {
        using var map = new Map(64, 64);
        using var path = new TilePath();
        using var range = new MoveRange();
        range.Start(map, (0, 0), double.PositiveInfinity);
        Expect.Equal((range.Step(map, 1), range.Step(map, long.MaxValue)), (JobState.Pending, JobState.Done));
        range.PathTo((9, 0), path);
        Expect.Equal(path.Cost, 9);

        using var field = new FlowField();
        field.Build(map, new FieldQuery(new Place[] { (0, 0), (9, 0) }) { GoalCosts = new double[] { 20, 0 } });
        field.PathFrom((1, 0), path);
        Expect.Equal((path.StepCount, field.IsCurrent(map)), (8, true));

        map.Fill(new TileRect(9, 9, 9, 9), 0);
        using var baker = new Baker(map);
        Expect.Equal((baker.Step(1), field.IsCurrent(map)), (JobState.Pending, false));
        Expect.Fails(ErrorCode.BadArgument, () => baker.AttachTo(map));
        Expect.Equal((baker.Step(), baker.Progress), (JobState.Done, 1));
        baker.AttachTo(map);
        Expect.Equal(map.GetFreshness(), Freshness.Whole);
        map.RemoveBake();
        Expect.Equal(map.GetFreshness(), Freshness.NoBake);
    }

    public static void AFlowSaysWhenItHops()
    {
        using Map map = Map.Parse(Tower);
        using var field = new FlowField();
        field.Build(map, new FieldQuery(new Place[] { (0, 0, 1) }));
        Expect.Equal((field[(2, 0)].Next, field[(2, 0)].IsHop, field[(1, 0)].IsHop), (new Place(2, 0, 1), true, false));
    }

    public static void AFogListsEveryCell()
    {
        using var map = new Map(4, 1);
        using var fog = new Fog(map);
        fog.Look(map, (0, 0), 1);
        fog.Tick();
        fog.Look(map, (3, 0), 0);
        Expect.Items(
            fog.GetVisibilities(), Visibility.Remembered, Visibility.Remembered, Visibility.Unseen, Visibility.InView);
    }

    public static void AProjectionGoesBothWays()
    {
        var screen = new TileProjection(Layout.Square, 32, 16, yUp: true);
        Expect.Equal((screen.Centre((1, 2)), screen.CellAt(new(48, -40))), (new Vector2(48, -40), (1, 2)));
        Expect.Equal(screen.ToScreen(new(1, 2)), new(32, -32));
        Expect.Equal(screen.ToMap(new(32, -32)), new(1, 2));
    }

    public static void ACrowdReportsItsUnitsAndEvents()
    {
        using Map map = Map.Parse(Tower);
        using var crowd = new Crowd(map, 0.125f);
        UnitId unit = crowd.Add(map, new Agent { Side = 3, Radius = 0.25f, Layer = 2, Immovable = true }, (0.5f, 0.5f));
        Expect.Equal((crowd.GetAgent(unit).Layer, crowd.GetAgent(unit).Immovable), (2, true));
        crowd.Order(unit, Order.To((1.5f, 0.5f)));
        crowd.AddWaypoint(unit, new Position(0.5f, 0.5f, 1));
        var events = crowd.Step(map).ToArray().ToList();
        CrowdUnit state = crowd.GetUnits()[0];
        Expect.Equal((state.Id, state.Side, state.Radius, state.Progress), (unit, 3, 0.25f, Progress.Moving));
        Expect.Equal((state.PreviousPosition, state.Facing), (new Vector2(0.5f), Vector2.UnitX));
        Expect.True(state is { HasOrder: true, IsOnMap: true, Velocity.X: > 0, Position.X: > 0.5f });

        events.AddRange(Enumerable.Range(0, 60).SelectMany(_ => crowd.Step(map).ToArray()));
        Expect.Items<EventKind>(
            events.Select(happened => happened.Kind).ToArray(),
            EventKind.Passed, EventKind.EnteredLink, EventKind.Jumped, EventKind.Arrived);
        Expect.Equal((events[1].Unit, events[1].Exit, crowd[unit].Place), (unit, (2, 0, 1), (0, 0, 1)));
        Expect.Items(crowd.Within(new Position(0, 0, 1), 2), unit);

        using Crowd copy = crowd.Clone();
        crowd.TakeOffMap(unit);
        Expect.Equal((crowd[unit].IsOnMap, crowd[unit].HasOrder, copy[unit].IsOnMap), (false, false, true));
    }

    public static void ATrafficReportsItsUnitsAndEvents()
    {
        using Map map = Map.Parse(Yard);
        using var traffic = new Traffic(map, 0.125f);
        UnitId walker = traffic.Add(map, new TrafficAgent { Speed = 2, Side = 5 }, (0, 0));
        UnitId lost = traffic.Add(map, new TrafficAgent(), (3, 2));
        traffic.Order(walker, (3, 0));
        traffic.Order(lost, (1, 1));
        UnitEvent stranded = traffic.Step(map)[0];
        Expect.Equal((stranded.Unit, stranded.Kind, stranded.Why), (lost, EventKind.Stranded, Hindrance.GoalBlocked));

        traffic.SetBusy(lost);
        TrafficUnit state = traffic.GetUnits()[0];
        Expect.Equal((state.Id, state.PreviousPlace, state.Place, state.StepFraction), (walker, (0, 0), (1, 0), 0.25f));
        Expect.Equal((state.Side, state.HasOrder, state.IsBusy, traffic.GetUnits()[1].IsBusy), (5, true, false, true));
        Expect.Equal((traffic.UnitAt((3, 2)), traffic.UnitAt((2, 2))), (lost, null));
    }
}
