namespace Giljabi.Tests;

internal static partial class SharedCases
{
    private static readonly Overlay overlay = new();
    private static readonly Finder finder = new();
    private static readonly TilePath path = new();
    private static Sight sight = new();
    private static Fog? fog;

    private static object?[]? RunSearch(CaseLine line) => line.Command switch
    {
        "overlay" => SetOverlay(line),
        "path" => FindPath(line, line.Has("in-fog") ? fog!.Map : map),
        "valid" => [path.IsValid(map)],
        "range" => FindRange(line),
        "field" => BuildField(line),
        "angle" => FindRoute(line),
        _ => null,
    };

    private static Mover ToMover(CaseLine line) => new()
    {
        Class = line.Class,
        Overlay = line.Has("overlay") ? overlay : null,
        Avoid = line.Places("avoid"),
        TurnCost = line.Number("turn-cost") ?? 0,
        Facing = line.Pair("facing"),
        LeaveBlockedStart = line.Has("leave-blocked-start"),
    };

    private static object?[] SetOverlay(CaseLine line)
    {
        overlay.Clear();
        foreach (double[] entry in line.Numbers("costs").Chunk(4))
        {
            overlay.AddCost(CaseLine.ToPlace(entry), entry[3]);
        }
        overlay.Set(line.Places("occupy"), Mark.Occupied);
        overlay.Set(line.Places("pass-only"), Mark.PassOnly);
        overlay.Set(line.Places("end-move"), Mark.EndsMove);
        return [];
    }

    private static object?[] FindPath(CaseLine line, Map searched)
    {
        var query = new Query(line.Place("from"), line.Goal(sight))
        {
            Mover = ToMover(line),
            Via = line.Places("via"),
            MaxCost = line.Number("max-cost"),
            PerTurn = line.Number("per-turn") ?? 0,
            Algorithm = line.Choice<Algorithm>(
                "algorithm", "auto astar jump blocks dijkstra bidirectional bfs turns greedy"),
            Estimate = line.Choice<Estimate>("estimate", "auto octile straight-line square city-block none"),
            Weight = line.Float("weight") ?? 1,
            OrNearest = line.Has("or-nearest"),
        };
        if (line.Int("slice") is not int work)
        {
            return Describe(finder.Find(searched, query, path));
        }
        finder.Start(searched, query);
        var (outcome, slices) = (Outcome.Pending, 0);
        for (; outcome == Outcome.Pending; slices++)
        {
            outcome = finder.Step(searched, work, path);
        }
        return [Describe(outcome), slices];
    }

    private static object?[] Describe(Outcome outcome) => path.IsEmpty
        ? [outcome]
        : [outcome, path.Cost, path.StepCount, path.Waypoints.ToArray().Select(at => at.Place)];

    private static object?[] FindRange(CaseLine line)
    {
        using var range = new MoveRange();
        range.Find(map, line.Place("from"), line.Numbers("within")[0], ToMover(line));
        return [range.GetCells().Length, range.CostTo(line.Place("at"))];
    }

    private static object?[] BuildField(CaseLine line)
    {
        using var field = new FlowField();
        field.Build(map, new FieldQuery(line.Places("goals"))
        {
            Class = line.Class,
            Flee = line.Float("flee") ?? 0,
            Overlay = ToMover(line).Overlay,
        });
        Flow flow = field[line.Place("at")];
        return [field.GetCosts(map).ToArray().Count(double.IsFinite), flow.Cost, flow.Next];
    }

    private static object?[] FindRoute(CaseLine line)
    {
        using var routes = new RouteFinder();
        using var route = new Route();
        var query = new RouteQuery(line.Point("from"), line.Point("to"))
        {
            Class = line.Class,
            OrNearest = line.Has("or-nearest"),
        };
        Outcome outcome = routes.Find(map, query, route);
        return route.IsEmpty ? [outcome] : [outcome, route.Length, route.GetPoints().ToArray()];
    }

    private static object?[]? RunSense(CaseLine line)
    {
        switch (line.Command)
        {
            case "sight":
                sight = new Sight(line.Has("close-gaps"));
                Array.ForEach(line.Bytes("opaque"), terrain => sight.SetOpaque(terrain));
                Array.ForEach(line.Bytes("transparent"), terrain => sight.SetOpaque(terrain, false));
                return [];
            case "fog":
                fog = new Fog(map, sight, forgetAfter: line.Int("forget-after"));
                return [];
            case "fog-reload":
                fog = Fog.FromBytes(map, fog!.ToBytes());
                return [];
        }
        return line.Command switch
        {
            "sees" => [sight.Sees(map, line.Place("from"), line.Place("to"), line.Cone)],
            "view" => [sight.View(map, line.Place("from"), line.Cone).Length],
            "look" => [fog!.Look(map, line.Place("from"), line.Cone)],
            "reveal" => [fog!.Reveal(map, line.Rect("rect"))],
            "fog-tick" => [fog!.Tick()],
            "visibility" => [fog![line.Place("at")]],
            _ => null,
        };
    }
}
