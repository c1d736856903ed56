using System;
using System.Buffers;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Giljabi
{
    /// <summary>
    /// Keeps objects alive and memory pinned for one native call. Each thread reuses one instance, so a call makes no
    /// garbage.
    /// </summary>
    internal sealed unsafe class Call : IDisposable
    {
        [ThreadStatic]
        private static Call? spare;

        private readonly List<SafeHandle> handles = new();
        private readonly List<MemoryHandle> pins = new();
        private readonly List<IntPtr> blocks = new();

        public static Call Begin()
        {
            Call call = spare ?? new Call();
            spare = null;
            return call;
        }

        public void* Use(NativeObject? owner, string name = "map")
        {
            (owner ?? throw new ArgumentNullException(name)).ThrowIfDisposed();
            bool isHeld = false;
            owner.Handle.DangerousAddRef(ref isHeld);
            handles.Add(owner.Handle);
            return (void*)owner.Handle.DangerousGetHandle();
        }

        public void* UseIfAny(NativeObject? owner) => owner == null ? null : Use(owner);

        public T* Pin<T>(ReadOnlyMemory<T> items)
            where T : unmanaged
        {
            if (items.IsEmpty)
            {
                return null;
            }
            MemoryHandle pin = items.Pin();
            pins.Add(pin);
            return (T*)pin.Pointer;
        }

        public byte* Pin(string? text, string name) =>
            (text ?? throw new ArgumentNullException(name)).Contains('\0')
                ? throw new ArgumentException("The text cannot contain a null character.", name)
                : Pin<byte>(Encoding.UTF8.GetBytes(text + '\0'));

        public T* Allocate<T>(int count)
            where T : unmanaged
        {
            IntPtr block = Marshal.AllocHGlobal(checked(count * sizeof(T)));
            blocks.Add(block);
            return (T*)block;
        }

        public void Dispose()
        {
            handles.ForEach(static handle => handle.DangerousRelease());
            pins.ForEach(static pin => pin.Dispose());
            blocks.ForEach(static block => Marshal.FreeHGlobal(block));
            handles.Clear();
            pins.Clear();
            blocks.Clear();
            spare = this;
        }
    }
}
