using System.Collections;
using System.Numerics;
using System.Text.Json;

namespace Giljabi.Tests;

/// <summary>Runs the cases that every binding shares. Each command returns the values of its answer.</summary>
internal static partial class SharedCases
{
    private static Map map = new(1, 1);

    public static bool Run(string file)
    {
        string[] lines = File.ReadLines(file).Where(line => line != "" && line[0] != '#').ToArray();
        int agreed = 0;
        foreach (string[] line in lines.Select(line => line.Split(" => ")))
        {
            string[] answer = Answer(new CaseLine(line[0])).DefaultIfEmpty("ok").ToArray();
            string[] expected = line[1].Split(' ');
            if (answer.Length == expected.Length && answer.Zip(expected, AreSame).All(same => same))
            {
                agreed++;
            }
            else
            {
                Console.WriteLine($"{line[0]} => {line[1]}\n  but C# gives: {string.Join(' ', answer)}");
            }
        }
        Console.WriteLine($"{agreed} of {lines.Length} answers agree");
        return agreed > 0 && agreed == lines.Length;
    }

    private static bool AreSame(string one, string other) =>
        one == other || (double.TryParse(one, out double x) && double.TryParse(other, out double y) && x == y);

    private static IEnumerable<string> Answer(CaseLine line)
    {
        try
        {
            return Words(RunMap(line) ?? RunSearch(line) ?? RunSense(line) ?? RunCrowd(line) ?? RunTraffic(line));
        }
        catch (GiljabiException error)
        {
            return ["error", .. Words(error.Code)];
        }
    }

    private static IEnumerable<string> Words(object? value) => value switch
    {
        null or double.PositiveInfinity or Freshness.NoBake => ["none"],
        bool truth => [truth ? "1" : "0"],
        float number => Words((double)number),
        ulong checksum => [$"h{checksum:x16}"],
        Enum name => [JsonNamingPolicy.SnakeCaseLower.ConvertName(name.ToString())],
        Place place => Words(new[] { place.X, place.Y, place.Floor }),
        Vector2 point => Words(new[] { point.X, point.Y }),
        IEnumerable items => items.Cast<object?>().SelectMany(Words),
        _ => [value.ToString()!],
    };

    private static object?[]? RunMap(CaseLine line)
    {
        ClassId[] only = line.Bytes("only").Select(id => new ClassId(id)).ToArray();
        var (width, height) = line.Pair("size");
        switch (line.Command)
        {
            case "map" or "tiles":
                map = line.Has("ids") ? Map.FromTiles(line.Bytes("ids"), width, height) : ParseMap(line);
                return [map.Width, map.Height, map.Floors];
            case "set":
                map.SetMany(line.Places("at"), line.Places("at").Select(_ => line.Bytes("terrain")[0]).ToArray());
                return [];
            case "fill":
                map.Fill(line.Rect("rect"), line.Bytes("terrain")[0]);
                return [];
            case "stamp":
                Place at = line.Place("at");
                map.Stamp(new TileRect(at.X, at.Y, width, height, at.Floor), line.Bytes("ids"));
                return [];
            case "link":
                double cost = line.Numbers("cost")[0];
                map.AddLink(new Link(line.Place("from"), line.Place("to"), cost, line.Has("both-ways")), only);
                return [];
            case "edge":
                map.AddEdge(ToEdge(line), only);
                return [];
            case "bake":
                map.Bake(new BakeOptions { Class = line.Class, AnyAngle = line.Has("any-angle") });
                return [];
            case "refresh":
                map.Refresh();
                return [];
            case "reload":
                byte[] bytes = map.ToBytes();
                map = Map.FromBytes(bytes);
                return [bytes.Length];
            case "load":
                map = Map.FromBytes(line.Bytes("bytes"));
                return [];
        }
        return line.Command switch
        {
            "terrain" => [map.Contains(line.Place("at")) ? map[line.Place("at")] : null],
            "class" => [map.AddClass(ToClass(line)).Value],
            "unlink" => [map.RemoveLink(line.Place("from"), line.Place("to"))],
            "unedge" => [map.RemoveEdge(line.Place("from"), line.Place("to"))],
            "reachable" => [map.IsReachable(line.Place("from"), line.Place("to"), line.Class)],
            "freshness" => [map.GetFreshness(line.Class)],
            _ => null,
        };
    }

    private static Map ParseMap(CaseLine line) => Map.Parse(line.Text("rows").Replace('/', '\n'), new MapOptions
    {
        Layout = line.Choice<Layout>("layout", "square isometric staggered-odd-r - - - hex-odd-r"),
        Wrap = line.Choice<Wrap>("wrap", "none x y both"),
        Origin = line.Pair("origin"),
        DefaultClass = ToClass(line),
    });

    private static UnitClass ToClass(CaseLine line)
    {
        var unitClass = new UnitClass
        {
            Size = line.Int("size") ?? 1,
            Moves = line.Choice<Moves>("moves", "8 4 8-cut 8-squeeze"),
            DiagonalsCostOne = line.Has("diagonals-cost-one"),
        };
        foreach (double[] pair in line.Numbers("costs").Chunk(2))
        {
            unitClass[(byte)pair[0]] = pair[1] == 0 ? null : (int)pair[1];
        }
        return unitClass;
    }

    private static Edge ToEdge(CaseLine line) => new(line.Place("from"), line.Place("to"))
    {
        Closed = line.Has("closed"),
        Opaque = line.Has("opaque"),
        ExtraCost = line.Number("extra") ?? 0,
        FixedCost = line.Int("fixed"),
        BothWays = line.Has("both-ways"),
    };
}
