namespace Giljabi.Tests;

internal static partial class SharedCases
{
    private static readonly List<UnitId> crowdUnits = [];
    private static readonly List<UnitId> trafficUnits = [];
    private static Crowd crowd = null!;
    private static Traffic traffic = null!;

    private static object?[]? RunCrowd(CaseLine line)
    {
        UnitId Unit() => crowdUnits[line.Int("unit")!.Value];
        switch (line.Command)
        {
            case "crowd":
                crowd = new Crowd(map, line.Float("time-step")!.Value);
                if (line.Int("substeps") is int substeps)
                {
                    crowd.SetSubsteps(substeps);
                }
                crowdUnits.Clear();
                return [];
            case "crowd-add":
                var agent = new Agent { Class = line.Class, Side = line.Int("side") ?? 0 };
                agent.Speed = line.Float("speed") ?? agent.Speed;
                agent.Radius = line.Float("radius") ?? agent.Radius;
                agent.Mass = line.Float("mass") ?? agent.Mass;
                crowdUnits.AddRange(line.Positions("at").Select(at => crowd.Add(map, agent, at)));
                return [];
            case "crowd-order":
                GiveOrder(line, line.Bytes("units").Select(number => crowdUnits[number]).ToArray());
                return [];
            case "crowd-unit":
                return [crowd[Unit()].Position.Point, crowd[Unit()].Position.Floor];
            case "crowd-step":
                return [CountEvents(line, work => crowd.Step(map, work).ToArray()), crowd.GetChecksum()];
            case "crowd-remove":
                crowd.Remove(Unit());
                return [];
            case "crowd-reload":
                crowd = Crowd.FromBytes(map, crowd.ToBytes());
                return [crowd.GetChecksum()];
            default:
                return null;
        }
    }

    private static void GiveOrder(CaseLine line, UnitId[] group)
    {
        Order order =
            line.Has("point") ? Order.To(line.Positions("point")[0])
            : line.Has("near") ? Order.Near(line.Positions("near")[0])
            : line.Has("through") ? Order.Through(line.Positions("through"))
            : line.Has("patrol") ? Order.Patrol(line.Positions("patrol"))
            : line.Int("follow") is int leader ? Order.Follow(crowdUnits[leader], line.Float("distance")!.Value)
            : line.Has("velocity") ? Order.Velocity(line.Point("velocity"))
            : line.Has("hold") ? Order.Hold
            : Order.Reach(line.Goal(sight));
        if (line.Int("ranks") is int width)
        {
            crowd.OrderGroup(group, order, Formation.Ranks(width));
        }
        else
        {
            Array.ForEach(group, unit => crowd.Order(unit, order));
        }
    }

    private static object?[] RunTraffic(CaseLine line)
    {
        UnitId Unit() => trafficUnits[line.Int("unit")!.Value];
        switch (line.Command)
        {
            case "traffic":
                traffic = line.Float("time-step") is float step ? new Traffic(map, step) : Traffic.TurnBased(map);
                traffic.SetFriendsSwap(line.Has("friends-swap"));
                trafficUnits.Clear();
                return [];
            case "traffic-add":
                var agent = new TrafficAgent { Class = line.Class, Side = line.Int("side") ?? 0 };
                agent.Speed = line.Float("speed") ?? agent.Speed;
                trafficUnits.AddRange(line.Places("at").Select(at => traffic.Add(map, agent, at)));
                return [];
            case "traffic-order":
                traffic.Order(Unit(), line.Goal(sight));
                return [];
            case "traffic-unit":
                return [traffic[Unit()].Place];
            case "traffic-step":
                return [CountEvents(line, work => traffic.Step(map, work).ToArray()), traffic.GetChecksum()];
            case "traffic-remove":
                traffic.Remove(Unit());
                return [];
            case "traffic-reload":
                traffic = Traffic.FromBytes(map, traffic.ToBytes());
                return [traffic.GetChecksum()];
            default:
                throw new NotSupportedException(line.Command);
        }
    }

    private static int[] CountEvents(CaseLine line, Func<int, UnitEvent[]> step)
    {
        var events = Enumerable.Repeat(line.Int("work")!.Value, line.Int("count")!.Value).SelectMany(step);
        var byKind = events.ToLookup(happened => happened.Kind);
        return [byKind[EventKind.Arrived].Count(), byKind[EventKind.Stranded].Count()];
    }
}
