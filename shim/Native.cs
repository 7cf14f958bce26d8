using System;
using System.Runtime.InteropServices;

namespace UoPluginShim
{
    // The few things that .NET Framework and Mono leave to the operating system.
    static class Native
    {
        public static readonly bool OnWindows = Environment.OSVersion.Platform == PlatformID.Win32NT;

        public static IntPtr Load(string path)
        {
            const int SearchBesideIt = 8, Now = 2;
            var library = OnWindows ? LoadLibraryExW(path, IntPtr.Zero, SearchBesideIt) : dlopen(path, Now);
            if (library != IntPtr.Zero)
                return library;
            string cause = OnWindows ? "error " + Marshal.GetLastWin32Error() : Marshal.PtrToStringAnsi(dlerror());
            throw new DllNotFoundException($"the client cannot load {path} ({cause})");
        }

        public static T Function<T>(IntPtr library, string name)
        {
            return Marshal.GetDelegateForFunctionPointer<T>(
                OnWindows ? GetProcAddress(library, name) : dlsym(library, name));
        }

        // Windows otherwise rounds timed waits, the GIL's among them, up to 15.6 ms.
        public static void SharpenTimers()
        {
            if (OnWindows)
                timeBeginPeriod(1);
        }

        public static void EndProcess(int code)
        {
            if (OnWindows)
                TerminateProcess(GetCurrentProcess(), code);
            else
                _exit(code);
        }

        [DllImport("kernel32", CharSet = CharSet.Unicode, SetLastError = true)]
        static extern IntPtr LoadLibraryExW(string path, IntPtr reserved, int flags);

        [DllImport("kernel32")] static extern IntPtr GetProcAddress(IntPtr library, string name);
        [DllImport("kernel32")] static extern IntPtr GetCurrentProcess();
        [DllImport("kernel32")] static extern bool TerminateProcess(IntPtr process, int code);
        [DllImport("winmm")] static extern int timeBeginPeriod(int milliseconds);

        // To Mono, __Internal is whatever the process has loaded, on Linux and macOS alike.
        [DllImport("__Internal")] static extern IntPtr dlopen(string path, int flags);
        [DllImport("__Internal")] static extern IntPtr dlsym(IntPtr library, string name);
        [DllImport("__Internal")] static extern IntPtr dlerror();
        [DllImport("__Internal")] static extern void _exit(int code);
    }
}
