using System;

namespace UoPluginShim
{
    // Matches a packet whose first bytes, under a mask, equal a value.
    sealed class Patterns
    {
        public static readonly Patterns None = new Patterns(new byte[0], 0, 0);

        // Each is its length (u8), its value and its mask. They are used where they lie, since a
        // reflex sets some on its way to the shard.
        readonly byte[] data;
        readonly int start, end;

        public Patterns(byte[] data, int start, int end)
        {
            this.data = data;
            this.start = start;
            this.end = end;
            int at = start;
            while (at < end)
                at = After(at);
            if (at != end || end > data.Length)
                throw new FormatException("A pattern is cut short");
        }

        public static Patterns FromHex(string digits)
        {
            var data = new byte[digits.Length / 2];
            for (int i = 0; i < data.Length; i++)
                data[i] = Convert.ToByte(digits.Substring(2 * i, 2), 16);
            return new Patterns(data, 0, data.Length);
        }

        public bool Match(byte[] packet, int length)
        {
            for (int at = start; at < end; at = After(at))
            {
                int size = data[at], value = at + 1, mask = value + size, i = 0;
                while (i < size && i < length && (packet[i] & data[mask + i]) == data[value + i])
                    i++;
                if (i == size)
                    return true;
            }
            return false;
        }

        int After(int at) => at + 1 + 2 * data[at];
    }
}
