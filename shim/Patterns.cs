using System;
using System.Linq;

namespace UoPluginShim
{
    // Matches a packet whose first bytes, under a mask, equal a value.
    sealed class Patterns
    {
        readonly byte[][] values, masks;

        // From `VALUE/MASK` pairs in hex, with spaces between them.
        public Patterns(string text)
        {
            var pairs = text.Split(new[] { ' ' }, StringSplitOptions.RemoveEmptyEntries)
                .Select(pair => pair.Split('/'))
                .ToArray();
            values = pairs.Select(pair => FromHex(pair[0])).ToArray();
            masks = pairs.Select(pair => FromHex(pair[1])).ToArray();
            if (values.Where((value, i) => value.Length != masks[i].Length).Any())
                throw new FormatException("A value and its mask differ in length");
        }

        public bool Match(byte[] packet, int length)
        {
            for (int i = 0; i < values.Length; i++)
            {
                byte[] value = values[i], mask = masks[i];
                int at = 0;
                while (at < mask.Length && at < length && (packet[at] & mask[at]) == value[at])
                    at++;
                if (at == mask.Length)
                    return true;
            }
            return false;
        }

        static byte[] FromHex(string digits)
        {
            return Enumerable.Range(0, digits.Length / 2)
                .Select(i => Convert.ToByte(digits.Substring(2 * i, 2), 16))
                .ToArray();
        }
    }
}
