using System;

namespace Giljabi
{
    /// <summary>Identifies a class of a map. The default value is the class that every map has.</summary>
    public readonly struct ClassId : IEquatable<ClassId>
    {
        /// <summary>Names a class by its number, for example after loading a map.</summary>
        public ClassId(byte value) => Value = value;

        /// <summary>The classes of a map are numbered from 0, in the order in which they were added.</summary>
        public byte Value { get; }

        /// <summary>Whether two ids are the same.</summary>
        public static bool operator ==(ClassId left, ClassId right) => left.Equals(right);

        /// <summary>Whether two ids differ.</summary>
        public static bool operator !=(ClassId left, ClassId right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(ClassId other) => Value == other.Value;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is ClassId other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Value;

        /// <inheritdoc/>
        public override string ToString() => $"class {Value}";
    }
}
