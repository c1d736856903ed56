using System;

namespace Giljabi
{
    /// <summary>Converts the usual types of C# to the narrower ones of the native library, or throws.</summary>
    internal static class Narrow
    {
        public static byte ToByte(int value, string name) => (byte)InRange(value, byte.MaxValue, name);

        public static ushort ToUInt16(int value, string name) => (ushort)InRange(value, ushort.MaxValue, name);

        public static uint ToUInt32(int value, string name) => (uint)InRange(value, int.MaxValue, name);

        public static ulong ToWork(long work) => (ulong)InRange(work, long.MaxValue, nameof(work));

        public static byte ToFlag(bool value) => value ? (byte)1 : (byte)0;

        /// <summary>For a setting that may be absent, which the native library writes as 0.</summary>
        public static uint ToPositive(int? value, int most, string name) =>
            value is int given ? (uint)InRange(given, most, name, least: 1) : 0;

        private static long InRange(long value, long most, string name, long least = 0) =>
            value >= least && value <= most
                ? value
                : throw new ArgumentOutOfRangeException(name, value, $"It must be from {least} to {most}.");
    }
}
