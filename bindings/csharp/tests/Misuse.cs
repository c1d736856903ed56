using System.Reflection;

namespace Giljabi.Tests;

/// <summary>Every mistake is an exception, and none is a crash.</summary>
internal static class Misuse
{
    public static void EveryMethodThrowsAfterDispose()
    {
        using var map = new Map(4, 4);
        NativeObject[] objects =
        [
            new Map(4, 4),
            new Overlay(),
            new TilePath(),
            new Finder(),
            new MoveRange(),
            new FlowField(),
            new Route(),
            new RouteFinder(),
            new Baker(map),
            new Sight(),
            new Fog(map),
            new Crowd(map, 1),
            new Traffic(map, 1),
        ];
        Expect.Equal(objects.Length, typeof(Map).Assembly.GetTypes().Count(it => it.BaseType == typeof(NativeObject)));
        // These read only the size and shape that a map keeps in managed memory.
        string[] managed = ["get_Width", "get_Height", "get_Floors", "get_Origin", "get_Layout", "get_Wrap"];
        foreach (NativeObject disposed in objects)
        {
            disposed.Dispose();
            disposed.Dispose();
            var flags = BindingFlags.Public | BindingFlags.Instance | BindingFlags.DeclaredOnly;
            foreach (MethodInfo method in disposed.GetType().GetMethods(flags).Where(CanBeCalledByReflection))
            {
                if (disposed is Map && (managed.Contains(method.Name) || method.Name == "Contains"))
                {
                    continue;
                }
                object?[] arguments = method.GetParameters().Select(each => Sample(each.ParameterType, map)).ToArray();
                var thrown = Expect.Throws<TargetInvocationException>(() => method.Invoke(disposed, arguments));
                Expect.Equal((thrown.InnerException as ObjectDisposedException)?.ObjectName, disposed.GetType().Name);
            }
        }
    }

    public static void ADisposedArgumentThrows()
    {
        using var map = new Map(4, 4);
        var (overlay, fog, path) = (new Overlay(), new Fog(map), map.FindPath((0, 0), (3, 3))!);
        Map known = fog.Map;
        Expect.Equal(path.Cells.Length, 4);
        Array.ForEach<NativeObject>([overlay, fog, path], each => each.Dispose());
        Expect.Throws<ObjectDisposedException>(() => _ = path.Cells.Length);
        Expect.Throws<ObjectDisposedException>(() => known.IsOpen((0, 0)));
        Expect.Throws<ObjectDisposedException>(() => map.FindPath(new Query { Mover = new() { Overlay = overlay } }));
    }

    public static void BadValuesThrow()
    {
        using var map = new Map(4, 4);
        using var crowd = new Crowd(map, 0.1f);
        using var fog = new Fog(map);
        Expect.Equal(Expect.Throws<ArgumentNullException>(() => crowd.Step(null!)).ParamName, "map");
        Expect.Throws<ArgumentNullException>(() => map.Find(default, null!));
        Expect.Throws<ArgumentNullException>(() => crowd.Add(map, null!, default));
        Expect.Throws<ArgumentException>(() => Map.Parse("..\0#"));
        Expect.Throws<ArgumentException>(() => map.SetMany([(0, 0)], []));
        Expect.Throws<ArgumentOutOfRangeException>(() => _ = new Map(-1, 4));
        Expect.Throws<ArgumentOutOfRangeException>(() => map.IsOpen((0, 0, 65536)));
        Expect.Throws<ArgumentOutOfRangeException>(() => crowd.Step(map, -1));
        Expect.Throws<ArgumentOutOfRangeException>(() => _ = new UnitClass { [2] = 0 });
        Expect.Fails(ErrorCode.BadArgument, () => map.FindPath(new Query { Algorithm = (Algorithm)99 }));
        Expect.Fails(ErrorCode.BadArgument, () => map.FindPath(new Query { Goal = Goal.AnyOf(Goal.AnyOf()) }));
        Expect.Fails(ErrorCode.CostOutOfRange, () => map.FindPath(new Query { MaxCost = double.NaN }));
        Expect.Fails(ErrorCode.NotFinite, () => crowd.Add(map, new Agent(), (float.NaN, 1)));
        Expect.Fails(ErrorCode.ReadOnly, () => fog.Map[0, 0] = 0);
        Expect.Fails(ErrorCode.NotAMapFile, () => Map.FromBytes([]));
        Expect.True(Expect.Throws<GiljabiException>(() => Map.Parse(".길")).Message.Contains('길'));
    }

    public static void AStaleIdThrows()
    {
        using var map = new Map(4, 4);
        using var crowd = new Crowd(map, 0.1f);
        UnitId[] group = crowd.AddGroup(map, new Agent(), (1, 1), 2);
        crowd.Remove(group[0]);
        Expect.Equal(crowd.Add(map, new Agent(), (1, 1)).Index, group[0].Index);
        Expect.True(!crowd.Contains(group[0]) && crowd.Contains(group[1]) && !crowd.Contains(default));
        Expect.Fails(ErrorCode.DeadUnit, () => crowd.OrderGroup(group, Order.Hold));
    }

    public static void RacingThreadsGetAnswersOrExceptions()
    {
        for (int round = 0; round < 20; round++)
        {
            var map = new Map(40, 40);
            Parallel.For(0, 200, job =>
            {
                try
                {
                    map[20, 20] = (byte)(job % 2);
                    using TilePath path = map.FindPath((0, 0), (39, 0))!;
                    Expect.Equal(path.Cost, 39);
                    if (job == 150)
                    {
                        map.Dispose();
                    }
                }
                catch (Exception error)
                    when (error is ObjectDisposedException or GiljabiException { Code: ErrorCode.Busy })
                {
                }
            });
        }
        GC.Collect();
        GC.WaitForPendingFinalizers();
    }

    private static bool CanBeCalledByReflection(MethodInfo method) =>
        !method.ReturnType.IsByRefLike && !method.GetParameters().Any(each => each.ParameterType.IsByRefLike);

    /// <summary>Reflection passes null to a struct as its default value.</summary>
    private static object? Sample(Type type, Map map) =>
        type == typeof(Map) ? map
        : type == typeof(string) ? "name"
        : type.IsClass && !type.IsByRef ? Activator.CreateInstance(type)
        : null;
}
