// The delegate types that the shim shares with the client. The client refuses any other type,
// however alike, so the shim is compiled against this declaration and runs with the client's own
// cuoapi.dll.
using System.Reflection;
using System.Runtime.InteropServices;

[assembly: AssemblyVersion("1.3.0.0")]

namespace CUO_API
{
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public delegate bool OnPacketSendRecv(ref byte[] data, ref int length);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public delegate bool OnHotkey(int key, int mod, bool pressed);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public delegate void OnUpdatePlayerPosition(int x, int y, int z);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public delegate void OnClientClose();

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public delegate void OnConnected();

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public delegate void OnDisconnected();

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public delegate void OnTick();

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public delegate string OnGetUOFilePath();

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public delegate short OnGetPacketLength(int id);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public delegate bool OnGetPlayerPosition(out int x, out int y, out int z);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public delegate bool RequestMove(int direction, bool run);

    // The rest are for the stand-in client, which offers them to other plugins.
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public delegate void OnInitialize();

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public delegate void OnCastSpell(int index);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public delegate void OnSetTitle(string title);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public delegate void OnGetStaticImage(ushort graphic, ref ArtInfo art);

    public struct ArtInfo
    {
        public long Address, Size, CompressedSize;
    }
}
