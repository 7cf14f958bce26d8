using System;
using System.Linq;
using CUO_API;

namespace UoPluginShim
{
    // What the client knows and does for a plugin. Show and Step are for the client's thread only.
    sealed class Client
    {
        public readonly int Version;
        public readonly string GameFiles;
        public readonly string Folder = Environment.CurrentDirectory;

        readonly OnPacketSendRecv toClient, toShard;
        readonly OnGetPlayerPosition getPosition;
        readonly RequestMove requestMove;

        // Copied, because asking the client is not safe from another thread. -1 is variable.
        readonly short[] lengths = new short[256];

        public Client(Header header)
        {
            Version = header.ClientVersion;
            GameFiles = header.Get<OnGetUOFilePath>(Slot.GetUOFilePath)() ?? "";
            toClient = header.Get<OnPacketSendRecv>(Slot.Recv);
            toShard = header.Get<OnPacketSendRecv>(Slot.Send);
            getPosition = header.Get<OnGetPlayerPosition>(Slot.GetPlayerPosition);
            requestMove = header.Get<RequestMove>(Slot.RequestMove);
            var getLength = header.Get<OnGetPacketLength>(Slot.GetPacketLength);
            for (int id = 0; id < lengths.Length; id++)
                lengths[id] = getLength(id);
        }

        // A packet of any other length would hang the client or swallow the next one.
        public bool HasRightLength(byte[] packet)
        {
            if (packet.Length == 0)
                return false;
            int expected = lengths[packet[0]];
            if (expected < 0 && packet.Length >= 3)
                expected = packet[1] << 8 | packet[2];
            return packet.Length == expected;
        }

        // The client's cipher, if it has one, overwrites the array.
        public void Send(byte[] packet)
        {
            int length = packet.Length;
            toShard(ref packet, ref length);
        }

        public void Show(byte[] packet)
        {
            int length = packet.Length;
            toClient(ref packet, ref length);
        }

        // A request without a player would abort the process.
        public bool Step(int direction, bool run)
        {
            int x, y, z;
            return getPosition(out x, out y, out z) && requestMove(direction, run);
        }

        // The value of a command-line option as the client reads it, or null if it is not given.
        public static string Option(string name)
        {
            var words = Environment.GetCommandLineArgs();
            int at = Array.FindLastIndex(words, word => word.ToLowerInvariant() == "-" + name);
            return at < 0 ? null : words.ElementAtOrDefault(at + 1) ?? "";
        }
    }
}
