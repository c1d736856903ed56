using System;

namespace Giljabi
{
    /// <summary>
    /// Identifies a unit of one <see cref="Crowd"/> or one <see cref="Traffic"/>. After the unit is removed, its id
    /// never refers to another unit. No unit has the default value.
    /// </summary>
    public readonly struct UnitId : IEquatable<UnitId>
    {
        /// <summary>Restores an id from its <see cref="Value"/>, for example after loading a game.</summary>
        public UnitId(ulong value) => Value = value;

        /// <summary>The id as a number that you can store.</summary>
        public ulong Value { get; }

        /// <summary>A small number that no other living unit has, which you can use to index your own arrays.</summary>
        public int Index => unchecked((int)Value);

        /// <summary>Whether two ids are the same.</summary>
        public static bool operator ==(UnitId left, UnitId right) => left.Equals(right);

        /// <summary>Whether two ids differ.</summary>
        public static bool operator !=(UnitId left, UnitId right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(UnitId other) => Value == other.Value;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is UnitId other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Value.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => $"unit {Index}v{Value >> 32}";
    }
}
