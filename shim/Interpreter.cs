using System;
using System.Diagnostics;
using System.IO;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace UoPluginShim
{
    // Starts CPython through pythonnet, which is bound by reflection so that any release will do.
    static class Interpreter
    {
        const int StackSize = 16 << 20;

        [StructLayout(LayoutKind.Sequential)]
        struct PyStatus
        {
            public int Type;
            public IntPtr Function, Message;
            public int ExitCode;
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate void InitPreConfig([In, Out] int[] config);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate PyStatus PreInitialize(int[] config);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate int RunSimpleString(string code);

        public static Thread Start(Installation installation, Action<Exception> fail)
        {
            var thread = new Thread(() =>
            {
                try
                {
                    Run(installation);
                }
                catch (Exception error)
                {
                    fail(error);
                }
            }, StackSize) { Name = "uoplugin", IsBackground = true };
            thread.Start();
            return thread;
        }

        static void Run(Installation installation)
        {
            CompileShim();
            installation.Check();
            TryOutside(installation["python"], installation["python_version"]);
            Native.SharpenTimers();
            string libpython = installation["libpython"];
            var library = Native.Load(libpython);
            Configure(library);

            AppDomain.CurrentDomain.AssemblyResolve += FindFacade;
            var pythonnet = Assembly.LoadFrom(installation["pythonnet"]);
            var engine = pythonnet.GetType("Python.Runtime.PythonEngine", true);
            // Windows finds a loaded library by its bare name, which survives any code page.
            pythonnet.GetType("Python.Runtime.Runtime", true).GetProperty("PythonDLL")
                .SetValue(null, Native.OnWindows ? Path.GetFileName(libpython) : libpython);
            engine.GetProperty("ProgramName").SetValue(null, installation["python"]);
            // No sys.argv, since the client's may hold the password, and no signal handlers.
            engine.GetMethod("Initialize", new[] { typeof(bool), typeof(bool) })
                .Invoke(null, new object[] { false, false });
            SkipShutdown(engine);

            // Not through pythonnet, for the reason given in Bridge.cs.
            Native.Function<RunSimpleString>(library, "PyRun_SimpleString")(
                $"try:\n {installation["start"]}\nexcept BaseException as error:\n failure = error");
            const string RaiseFailure = "import __main__\nif hasattr(__main__, 'failure'): raise __main__.failure";
            engine.GetMethod("Exec").Invoke(null, new object[] { RaiseFailure, null, null });
        }

        // Otherwise each callback would be compiled on the client's thread, in the frame that first needs it.
        static void CompileShim()
        {
            const BindingFlags Declared = BindingFlags.DeclaredOnly | BindingFlags.Instance | BindingFlags.Static
                | BindingFlags.Public | BindingFlags.NonPublic;
            foreach (var type in new[] { typeof(Relay), typeof(Mailbox), typeof(Outbox), typeof(Filters),
                                         typeof(Patterns), typeof(Keys), typeof(Client), typeof(Bridge) })
                foreach (var method in type.GetMethods(Declared))
                {
                    RuntimeHelpers.PrepareMethod(method.MethodHandle);  // For .NET Framework.
                    method.MethodHandle.GetFunctionPointer();  // For Mono.
                }
        }

        // A Python that fails to initialise ends its process, so it first gets one of its own.
        static void TryOutside(string python, string version)
        {
            string test = $"import sys; sys.exit(sys.version_info[:2] != ({version.Replace('.', ',')}))";
            var start = new ProcessStartInfo(python, $"-I -S -c \"{test}\"")
            {
                UseShellExecute = false,
                CreateNoWindow = true,
            };
            using (var process = Process.Start(start))
            {
                process.WaitForExit();
                if (process.ExitCode != 0)
                    throw Installation.Broken($"{python} is no longer a working Python {version}");
            }
        }

        // As `python -E -X utf8`, and leaving the client's locale alone: PYTHONHOME and PYTHONPATH
        // are meant for some other Python, and paths need not be ASCII.
        static void Configure(IntPtr libpython)
        {
            const int Isolated = 2;
            int utf8Mode = Native.OnWindows ? 8 : 7;
            var config = new int[32];  // PyPreConfig is a dozen ints at most.
            Native.Function<InitPreConfig>(libpython, "PyPreConfig_InitIsolatedConfig")(config);
            config[Isolated] = 0;  // Keeps what `pip install --user` installed.
            config[utf8Mode] = 1;
            var status = Native.Function<PreInitialize>(libpython, "Py_PreInitialize")(config);
            if (status.Type != 0)
                throw new InvalidOperationException(Marshal.PtrToStringAnsi(status.Message));
        }

        // At exit pythonnet would wait for the GIL, which a stuck thread may never give up.
        static void SkipShutdown(Type engine)
        {
            AppDomain.CurrentDomain.ProcessExit -= (EventHandler)Delegate.CreateDelegate(
                typeof(EventHandler), engine, "OnProcessExit", ignoreCase: false, throwOnBindFailure: false);
        }

        // The Mono that comes with the client lacks three facades that pythonnet refers to.
        static Assembly FindFacade(object sender, ResolveEventArgs wanted)
        {
            string path = Path.Combine(Installation.Folder, wanted.Name.Split(',')[0] + ".dll");
            return File.Exists(path) ? Assembly.LoadFile(path) : null;
        }
    }
}
