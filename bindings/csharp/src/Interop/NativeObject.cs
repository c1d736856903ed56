using System;
using System.Runtime.InteropServices;
using static Giljabi.GiljabiException;

namespace Giljabi
{
    /// <summary>
    /// An object that holds native memory. Dispose it to free that memory at once; otherwise the garbage collector
    /// frees it later.
    /// </summary>
    public abstract unsafe class NativeObject : IDisposable
    {
        private protected NativeObject(void* pointer, Free free) => Handle = new Owner(pointer, free);

        private protected delegate void Free(void* pointer);

        private protected delegate ErrorCode Loader(void* map, byte* bytes, nuint count, void** loaded);

        private protected delegate ErrorCode Lister<T>(void* self, T* buffer, nuint capacity, nuint* count)
            where T : unmanaged;

        private protected delegate ErrorCode Lister<TArguments, T>(
            void* self, TArguments arguments, T* buffer, nuint capacity, nuint* count)
            where T : unmanaged;

        internal SafeHandle Handle { get; }

        /// <summary>Frees the native memory. A later use throws <see cref="ObjectDisposedException"/>.</summary>
        public void Dispose()
        {
            Handle.Dispose();
            DisposeParts();
            GC.SuppressFinalize(this);
        }

        internal void ThrowIfDisposed()
        {
            if (Handle.IsClosed)
            {
                throw new ObjectDisposedException(GetType().Name);
            }
        }

        private protected static void* Load(Map map, ReadOnlySpan<byte> bytes, Loader load)
        {
            using var call = Call.Begin();
            void* loaded;
            fixed (byte* first = bytes)
            {
                Check(load(call.Use(map), first, (nuint)bytes.Length, &loaded));
            }
            return loaded;
        }

        private protected virtual void DisposeParts()
        {
        }

        /// <summary>
        /// Reads a list into an array that is kept for the next time, and grows the array if it is too short.
        /// </summary>
        private protected ReadOnlySpan<T> Read<TArguments, T>(
            Call call, ref T[]? kept, TArguments arguments, Lister<TArguments, T> list)
            where T : unmanaged
        {
            void* self = call.Use(this);
            // An empty array would be a null pointer, which asks only for the length.
            T[] items = kept ?? new T[16];
            while (true)
            {
                nuint count;
                ErrorCode code;
                fixed (T* buffer = items)
                {
                    code = list(self, arguments, buffer, (nuint)items.Length, &count);
                }
                if (code != ErrorCode.BufferTooSmall)
                {
                    Check(code);
                    kept = items;
                    return items.AsSpan(0, (int)count);
                }
                items = new T[Math.Max(checked((int)count), 2 * items.Length)];
            }
        }

        private protected ReadOnlySpan<T> Read<T>(ref T[]? kept, Lister<T> list)
            where T : unmanaged
        {
            using var call = Call.Begin();
            return Read(call, ref kept, list, static (self, list, to, room, count) => list(self, to, room, count));
        }

        private protected T[] ReadArray<T>(Lister<T> list)
            where T : unmanaged
        {
            T[]? items = null;
            int count = Read(ref items, list).Length;
            Array.Resize(ref items, count);
            return items;
        }

        /// <summary>Counts the calls that are using the object, and frees it only after the last of them.</summary>
        private sealed class Owner : SafeHandle
        {
            private readonly Free free;

            public Owner(void* pointer, Free free)
                : base(IntPtr.Zero, ownsHandle: true)
            {
                this.free = free;
                SetHandle((IntPtr)pointer);
            }

            public override bool IsInvalid => handle == IntPtr.Zero;

            protected override bool ReleaseHandle()
            {
                free((void*)handle);
                return true;
            }
        }
    }
}
