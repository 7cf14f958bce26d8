using System;
using System.Threading;

namespace UoPluginShim
{
    // Ends the process once the client and the other plugins are done. Left to itself, Mono would
    // wait for ever for any thread that is still inside Python.
    static class Exit
    {
        const int GraceMilliseconds = 700;

        public static Thread Python;

        // Handlers run in the order in which they were added.
        public static void GoLast()
        {
            AppDomain.CurrentDomain.ProcessExit -= OnProcessExit;
            AppDomain.CurrentDomain.ProcessExit += OnProcessExit;
        }

        static void OnProcessExit(object sender, EventArgs nothing)
        {
            Python?.Join(GraceMilliseconds);
            Native.EndProcess(Environment.ExitCode);
        }
    }
}
