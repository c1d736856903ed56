// Times a short query in C#. Its twins in Rust and C do the same work.

using System.Diagnostics;
using Giljabi;

const int Queries = 100_000;

using var map = new Map(64, 64);
map.Fill(new TileRect(12, 8, 1, 5), 0);
using var finder = new Finder();
using var path = new TilePath();
var (fastest, total) = (double.PositiveInfinity, 0.0);
for (int round = 0; round < 20; round++)
{
    var clock = Stopwatch.StartNew();
    total = 0;
    for (int number = 0; number < Queries; number++)
    {
        finder.Find(map, new Query((10, 8 + (number % 5)), (15, 10)), path);
        total += path.Cost + path.Waypoints.Length;
    }
    fastest = Math.Min(fastest, clock.Elapsed.TotalSeconds);
}
Console.WriteLine($"C#: {fastest * 1e6 / Queries:F2} microseconds, sum {total:F0}");
