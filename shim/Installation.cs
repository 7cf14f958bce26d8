using System;
using System.Collections.Generic;
using System.IO;

namespace UoPluginShim
{
    // What `uoplugin install` wrote beside the shim, as `key=value` lines.
    sealed class Installation
    {
        public static readonly string Folder = Path.GetDirectoryName(typeof(Installation).Assembly.Location);
        static readonly string file = Path.Combine(Folder, "uoplugin.cfg");

        readonly Dictionary<string, string> values = new Dictionary<string, string>();
        readonly bool readable;

        public readonly Patterns Commands = Patterns.None, Stops = Patterns.None, Unhurried = Patterns.None;

        public Installation()
        {
            try
            {
                foreach (string line in File.ReadAllLines(file))
                {
                    string[] parts = line.Split(new[] { '=' }, 2);
                    values.Add(parts[0], parts[1]);
                }
                Commands = Patterns.FromHex(values["commands"]);
                Stops = Patterns.FromHex(values["stops"]);
                Unhurried = Patterns.FromHex(values["unhurried"]);
                readable = values["version"] == "1";
            }
            catch (Exception)
            {
                // Check reports it, by which time there is a way to tell the player.
            }
        }

        public string this[string key] => values.ContainsKey(key) ? values[key] : "";

        public void Check()
        {
            if (!readable)
                throw Broken(file + " is missing or damaged");
            foreach (string key in new[] { "python", "libpython", "pythonnet" })
                if (!File.Exists(this[key]))
                    throw Broken(this[key] + " is gone");
        }

        public static Exception Broken(string cause)
        {
            return new InvalidOperationException(cause + "; run `uoplugin install` again");
        }
    }
}
