using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace UoPluginShim
{
    // What `uoplugin install` wrote beside the shim, as `key=value` lines.
    sealed class Installation
    {
        public static readonly string Folder = Path.GetDirectoryName(typeof(Installation).Assembly.Location);
        static readonly string file = Path.Combine(Folder, "uoplugin.cfg");

        readonly Dictionary<string, string> values = new Dictionary<string, string>();
        readonly bool readable;

        public readonly Patterns Commands = new Patterns(""), Stops = new Patterns("");

        public Installation()
        {
            try
            {
                values = File.ReadAllLines(file)
                    .Select(line => line.Split(new[] { '=' }, 2))
                    .ToDictionary(parts => parts[0], parts => parts[1]);
                Commands = new Patterns(values["commands"]);
                Stops = new Patterns(values["stops"]);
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
