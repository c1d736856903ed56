using System.Numerics;

namespace Giljabi.Tests;

/// <summary>The command and the arguments of one line of the shared cases.</summary>
internal sealed class CaseLine(string question)
{
    private readonly Dictionary<string, string> values =
        question.Split(' ').Skip(1).Select(word => word.Split('=')).ToDictionary(pair => pair[0], pair => pair[1]);

    public string Command { get; } = question.Split(' ')[0];

    public ClassId Class => new((byte)(Int("class") ?? 0));

    public Cone Cone => new(Int("radius"), Pair("cone"), (float)Numbers("cone").ElementAtOrDefault(2));

    public bool Has(string key) => values.ContainsKey(key);

    public string Text(string key) => values[key];

    public double[] Numbers(string key) => Has(key) ? Text(key).Split(',', ';').Select(double.Parse).ToArray() : [];

    public double? Number(string key) => Has(key) ? Numbers(key)[0] : null;

    public int? Int(string key) => (int?)Number(key);

    public float? Float(string key) => (float?)Number(key);

    public byte[] Bytes(string key) => Numbers(key).Select(number => (byte)number).ToArray();

    public (int X, int Y) Pair(string key) => Numbers(key) is [var x, var y, ..] ? ((int)x, (int)y) : default;

    public Vector2 Point(string key) => new((float)Numbers(key)[0], (float)Numbers(key)[1]);

    public Place[] Places(string key) => Numbers(key).Chunk(3).Select(ToPlace).ToArray();

    public Place Place(string key) => Places(key)[0];

    public Position[] Positions(string key) =>
        Numbers(key).Chunk(3).Select(at => new Position((float)at[0], (float)at[1], (int)at[2])).ToArray();

    public TileRect Rect(string key)
    {
        int[] numbers = Numbers(key).Select(number => (int)number).ToArray();
        return new TileRect(numbers[0], numbers[1], numbers[2], numbers[3], numbers[4]);
    }

    /// <summary>The value of an enum, whose names are given in order. The first is the default.</summary>
    public T Choice<T>(string key, string names)
        where T : struct, Enum => Enum.GetValues<T>()[Has(key) ? Array.IndexOf(names.Split(' '), Text(key)) : 0];

    public Goal Goal(Sight sight) =>
        Has("beside") ? Giljabi.Goal.Beside(Rect("beside"))
        : Int("within") is int radius ? Giljabi.Goal.Within(Place("to"), radius)
        : Has("ring") ? Giljabi.Goal.Ring(Place("to"), Pair("ring").X, Pair("ring").Y)
        : Has("in-sight") ? Giljabi.Goal.InSight(Place("to"), Pair("in-sight").X, Pair("in-sight").Y, sight)
        : Places("to") is [var only] ? only
        : Giljabi.Goal.Any(Places("to"));

    public static Place ToPlace(double[] numbers) => new((int)numbers[0], (int)numbers[1], (int)numbers[2]);
}
