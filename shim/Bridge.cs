using System;
using System.Runtime.InteropServices;
using System.Text;

namespace UoPluginShim
{
    // The twin of Request in uoplugin/hosts/classicuo/bridge.py.
    enum Request { Take, Wake, Send, Show, Step, SetFilter, ClearFilter, Resume, SendAtOnce, Running, BindKeys }

    // All that Python sees of the shim. It reads the properties through pythonnet, once.
    //
    // After that it calls one plain function pointer. A call through pythonnet waits for the GIL in a
    // state in which Mono's garbage collector must wait too, and with it the client's thread.
    public static class Bridge
    {
        const int Done = 0, Refused = -1;

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate int Call(Request request, IntPtr data, int length, int number);

        static readonly Call call = Guarded;

        internal static Relay Relay;

        public static long Address => Marshal.GetFunctionPointerForDelegate(call).ToInt64();
        public static int MailboxSize => Mailbox.Size;
        public static string PluginFolder => Installation.Folder;
        public static string ClientFolder => Relay.Client.Folder;
        public static string GameFiles => Relay.Client.GameFiles;
        public static int ClientVersion => Relay.Client.Version;
        public static string SettingsOption => Client.Option("settings");
        public static string EncryptionOption => Client.Option("encryption");

        static int Guarded(Request request, IntPtr data, int length, int number)
        {
            try
            {
                if (request == Request.Take)
                    return Relay.Mailbox.Take(data, number);
                var body = new byte[length];
                Marshal.Copy(data, body, 0, length);
                return Obey(request, body, number) ? Done : Refused;
            }
            catch (Exception)
            {
                return Refused;
            }
        }

        static bool Obey(Request request, byte[] body, int number)
        {
            switch (request)
            {
                case Request.Wake: Relay.Mailbox.Wake(); return true;
                case Request.Send: Relay.Outbox.Send(body); return true;
                case Request.Show: return Relay.Outbox.Show(body);
                case Request.Step: Relay.Outbox.Step(number); return true;
                case Request.SetFilter: Relay.Filters.Set(new Filter(body)); return true;
                case Request.ClearFilter: Relay.Filters.Clear(Encoding.UTF8.GetString(body)); return true;
                case Request.Resume: Relay.Outbox.Resume(); return true;
                case Request.SendAtOnce: Relay.Outbox.SendsAtOnce = true; return true;
                case Request.Running: Relay.Status.Running(); return true;
                case Request.BindKeys: Relay.Keys.Bind(body, number); return true;
                default: return false;
            }
        }
    }
}
