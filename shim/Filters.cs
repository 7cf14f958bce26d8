using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Text;

namespace UoPluginShim
{
    // The twin of Filter in uoplugin/protocol/filters.py.
    sealed class Filter
    {
        const int HeadLength = 14;

        public readonly string Name;
        public readonly bool Incoming, Once;
        public readonly Patterns Patterns, VoidedBy;
        public readonly double LapsesAt;

        // As Shim.set_filter in uoplugin/hosts/classicuo/bridge.py packs it.
        public Filter(byte[] body)
        {
            LapsesAt = Filters.Now + BitConverter.ToDouble(body, 0);
            Incoming = body[8] != 0;
            Once = body[9] != 0;
            int voidedByAt = HeadLength + BitConverter.ToUInt16(body, 10);
            int nameAt = voidedByAt + BitConverter.ToUInt16(body, 12);
            Patterns = new Patterns(body, HeadLength, voidedByAt);
            VoidedBy = new Patterns(body, voidedByAt, nameAt);
            Name = Encoding.UTF8.GetString(body, nameAt, body.Length - nameAt);
        }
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
                for (int i = filters.Count - 1; i >= 0; i--)
                    if (filters[i].Name == name)
                        filters.RemoveAt(i);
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
