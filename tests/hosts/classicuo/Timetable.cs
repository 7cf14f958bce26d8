using System.Collections.Generic;
using System.Globalization;
using System.IO;

// Packets that arrive by the clock, as from a shard. Each line is SECONDS in|out|timed HEX.
sealed class Timetable
{
    sealed class Entry
    {
        public double Due, Offered;
        public string Kind;
        public byte[] Packet;
    }

    readonly List<Entry> entries = new List<Entry>();
    readonly double start;
    int next;

    public Timetable(string path)
    {
        foreach (string line in File.ReadLines(path))
        {
            string[] words = line.Split(' ');
            double due = double.Parse(words[0], CultureInfo.InvariantCulture);
            entries.Add(new Entry { Due = due, Kind = string.Intern(words[1]), Packet = StandIn.FromHex(words[2]) });
        }
        System.GC.Collect();  // So that no plugin pays for this garbage.
        Report.Hold();
        start = Report.Now;
    }

    // Offers all that has arrived. False once nothing is left.
    public bool Play()
    {
        for (double now = Report.Now - start; next < entries.Count && entries[next].Due <= now; next++)
        {
            entries[next].Offered = Report.Now;
            Plugin.Offer(entries[next].Packet, incoming: entries[next].Kind != "out");
        }
        return next < entries.Count;
    }

    public void Finish()
    {
        Report.Release();
        foreach (var entry in entries.FindAll(entry => entry.Kind == "timed"))
            Report.Event("timed", null, entry.Offered);
    }
}
