using System.Collections.Generic;
using System.Diagnostics;

namespace UoPluginShim
{
    // The twin of Filter in uoplugin/protocol/filters.py.
    sealed class Filter
    {
        public string Name;
        public bool Incoming, Once;
        public Patterns Patterns, VoidedBy;
        public double LapsesAt;
    }

    // The filters in force. Python sets them and the client's thread applies them.
    sealed class Filters
    {
        readonly List<Filter> filters = new List<Filter>();

        public static double Now => (double)Stopwatch.GetTimestamp() / Stopwatch.Frequency;

        public void Set(Filter filter)
        {
            lock (filters)
            {
                Clear(filter.Name);
                filters.Add(filter);
            }
        }

        public void Clear(string name)
        {
            lock (filters)
                filters.RemoveAll(filter => filter.Name == name);
        }

        public void ClearAll()
        {
            lock (filters)
                filters.Clear();
        }

        // Also drops the filters that have lapsed, or that this packet uses up or voids.
        public bool Hide(byte[] packet, int length, bool incoming, bool ours)
        {
            bool hidden = false, players = !incoming && !ours;
            lock (filters)
            {
                for (int i = filters.Count - 1; i >= 0; i--)
                {
                    var filter = filters[i];
                    bool over = Now >= filter.LapsesAt || players && filter.VoidedBy.Match(packet, length);
                    if (!over && filter.Incoming == incoming && filter.Patterns.Match(packet, length))
                    {
                        hidden = true;
                        over = filter.Once;
                    }
                    if (over)
                        filters.RemoveAt(i);
                }
            }
            return hidden;
        }
    }
}
