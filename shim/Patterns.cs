using System;

namespace UoPluginShim
{
    // Matches a packet whose first bytes, under a mask, equal a value.
    sealed class Patterns
    {
        public static readonly Patterns None = new Patterns("");

        readonly byte[][] values, masks;

        // From `VALUE/MASK` pairs in hex, with spaces between them.
        public Patterns(string text)
        {
            string[] pairs = text.Split(new[] { ' ' }, StringSplitOptions.RemoveEmptyEntries);
            values = new byte[pairs.Length][];
            masks = new byte[pairs.Length][];
            for (int i = 0; i < pairs.Length; i++)
            {
                string[] pair = pairs[i].Split('/');
                values[i] = FromHex(pair[0]);
                masks[i] = FromHex(pair[1]);
                if (values[i].Length != masks[i].Length)
                    throw new FormatException("A value and its mask differ in length");
            }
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
            var bytes = new byte[digits.Length / 2];
            for (int i = 0; i < bytes.Length; i++)
                bytes[i] = Convert.ToByte(digits.Substring(2 * i, 2), 16);
            return bytes;
        }
    }
}
