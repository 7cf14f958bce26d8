using System;

namespace UoPluginShim
{
    // All that Python sees of the shim; its other half is uoplugin/hosts/classicuo/bridge.py.
    // Bytes cross as base64, because pythonnet converts an array one element at a time.
    public static class Bridge
    {
        internal static Relay Relay;

        public static string PluginFolder => Installation.Folder;
        public static string ClientFolder => Relay.Client.Folder;
        public static string GameFiles => Relay.Client.GameFiles;
        public static int ClientVersion => Relay.Client.Version;
        public static string SettingsOption => Client.Option("settings");
        public static string EncryptionOption => Client.Option("encryption");

        public static void Running() => Relay.Status.Running();

        public static string Take(int milliseconds) => Relay.Mailbox.Take(milliseconds);

        public static void Wake() => Relay.Mailbox.Wake();

        public static void Resume() => Relay.Outbox.Resume();

        public static void SendAtOnce() => Relay.Outbox.SendsAtOnce = true;

        public static void Send(string packet) => Relay.Outbox.Send(Convert.FromBase64String(packet));

        public static void Show(string packet) => Relay.Outbox.Show(Convert.FromBase64String(packet));

        public static void Step(int direction, bool run) => Relay.Outbox.Step(direction, run);

        public static void ClearFilter(string name) => Relay.Filters.Clear(name);

        public static void SetFilter(
            string name, bool incoming, string patterns, bool once, double lifetime, string voidedBy)
        {
            Relay.Filters.Set(new Filter
            {
                Name = name,
                Incoming = incoming,
                Patterns = new Patterns(patterns),
                Once = once,
                LapsesAt = Filters.Now + lifetime,
                VoidedBy = new Patterns(voidedBy),
            });
        }
    }
}
