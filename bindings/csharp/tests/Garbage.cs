using System.Numerics;

namespace Giljabi.Tests;

internal static class Garbage
{
    public static void AFrameMakesNoGarbage()
    {
        using var map = new Map(32, 32);
        using var crowd = new Crowd(map, 0.1f);
        using var traffic = new Traffic(map, 0.1f);
        using var finder = new Finder();
        using var path = new TilePath();
        using var routes = new RouteFinder();
        using var route = new Route();
        using var range = new MoveRange();
        using var field = new FlowField();
        using var overlay = new Overlay();
        using var sight = new Sight();
        using var fog = new Fog(map);
        var agent = new Agent();
        UnitId[] army = crowd.AddGroup(map, agent, (5, 5), 20);
        UnitId pawn = traffic.Add(map, new TrafficAgent(), (0, 0));
        Place[] goals = [(30, 30), (30, 2)];
        Goal[] parts = [Goal.Any(goals), Goal.InSight((20, 20), 1, 3, sight)];
        Position[] beat = [(2, 2), (9, 2)];

        long Frame(int number)
        {
            map[16, 16] = (byte)(number % 2);
            map.SetMany(stackalloc Place[] { (16, 17) }, stackalloc byte[] { 0 });
            map.Refresh(100);
            overlay.Clear();
            overlay.AddCost((3, 3), 2);
            var mover = new Mover { Overlay = overlay, Avoid = goals.AsMemory(1) };
            finder.Find(map, new Query((0, 0), Goal.AnyOf(parts)) { Mover = mover, MaxCost = 99 }, path);
            finder.Start(fog.Map, new Query((0, 0), (31, 9)));
            finder.Step(fog.Map, 10_000, path);
            routes.Find(map, new RouteQuery(Vector2.One, new Vector2(30)), route);
            range.Find(map, (9, 9), 5, mover);
            field.Build(map, new FieldQuery(goals));
            fog.Tick();
            fog.Look(map, crowd[army[0]].Place, 6);
            crowd.OrderGroup(army.AsSpan(1), Order.Near((28, 28)), Formation.Ranks(4));
            crowd.Order(army[0], Order.Patrol(beat));
            crowd.Remove(crowd.Add(map, agent, (1, 30)));
            traffic.Order(pawn, Goal.Any(goals));
            return crowd.Step(map).Length + crowd.GetUnits().Length + crowd.Within((5, 5), 50).Length
                + traffic.Step(map).Length + traffic.GetUnits().Length + map.MovesFrom((1, 1)).Length
                + path.Cells.Length + path.Waypoints.Length + path.Smooth(map, 0.3f).Length + (long)path.Cost
                + route.GetPoints().Length + range.GetCells().Length + field.GetCosts(map).Length
                + sight.View(map, (5, 5), 4).Length + fog.GetVisibilities().Length + (long)field[(1, 1)].Cost;
        }

        // The first frame makes the buffers, which also shows that the counter works.
        long before = GC.GetAllocatedBytesForCurrentThread();
        Frame(0);
        Expect.True(GC.GetAllocatedBytesForCurrentThread() > before);

        long warm = GC.GetAllocatedBytesForCurrentThread();
        for (int number = 1; number <= 100; number++)
        {
            Frame(number);
        }
        Expect.Equal(GC.GetAllocatedBytesForCurrentThread() - warm, 0);
    }
}
