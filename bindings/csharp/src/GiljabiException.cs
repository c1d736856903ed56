using System;
using System.Runtime.InteropServices;
using static Giljabi.Native;

namespace Giljabi
{
    /// <summary>The library has refused a call. A call with a bad argument changes nothing.</summary>
    public sealed class GiljabiException : Exception
    {
        private GiljabiException(ErrorCode code, string? message)
            : base(message) => Code = code;

        /// <summary>The kind of error, which stays the same when a message is reworded.</summary>
        public ErrorCode Code { get; }

        /// <summary>Tells from the result of reading a unit whether that unit exists.</summary>
        internal static bool Exists(ErrorCode code)
        {
            Check(code == ErrorCode.DeadUnit ? ErrorCode.Ok : code);
            return code == ErrorCode.Ok;
        }

        internal static unsafe void Check(ErrorCode code)
        {
            if (code != ErrorCode.Ok)
            {
                throw new GiljabiException(code, Marshal.PtrToStringUTF8((IntPtr)giljabi_last_error()));
            }
        }
    }
}
