using System;
using System.IO;
using System.Text;

namespace UoPluginShim
{
    // Says whether Python runs: to `uoplugin doctor` in a file, and to the player if it does not.
    sealed class Status
    {
        const int LongestReason = 400;

        readonly string file, clientFolder;
        readonly Outbox outbox;
        volatile byte[] failure;

        public Status(string file, string clientFolder, Outbox outbox)
        {
            this.file = file;
            this.clientFolder = clientFolder;
            this.outbox = outbox;
        }

        public void Running() => Record("");

        public void Failed(Exception error)
        {
            if (failure != null)
                return;
            string reason = error.GetBaseException().Message.Replace('\r', ' ').Replace('\n', ' ');
            reason = reason.Substring(0, Math.Min(reason.Length, LongestReason)).TrimEnd('.', ' ');
            Record(reason);
            failure = SystemMessage("uoplugin is not running: " + reason + ". See `uoplugin doctor`.");
            if (outbox.SceneOpen)
                TellFailure();
        }

        public void TellFailure()
        {
            if (failure != null)
                outbox.Show(failure);
        }

        void Record(string reason)
        {
            try
            {
                Directory.CreateDirectory(Path.GetDirectoryName(file));
                File.WriteAllText(file, $"version=1\ntime={DateTime.UtcNow:s}Z\nclient={clientFolder}\nfailure={reason}\n");
            }
            catch (Exception)
            {
                // Without a home to write in, the player is still told in the game.
            }
        }

        // Packet 0xAE: no speaker, a system line in red, in English, from "System".
        static byte[] SystemMessage(string text)
        {
            const int NameAt = 18, TextAt = 48;
            var packet = new byte[TextAt + 2 * text.Length + 2];
            new byte[]
            {
                0xAE, (byte)(packet.Length >> 8), (byte)packet.Length,
                0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 1, 0, 0x22, 0, 3, (byte)'E', (byte)'N', (byte)'U',
            }.CopyTo(packet, 0);
            Encoding.ASCII.GetBytes("System").CopyTo(packet, NameAt);
            Encoding.BigEndianUnicode.GetBytes(text).CopyTo(packet, TextAt);
            return packet;
        }
    }
}
