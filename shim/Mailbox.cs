using System;
using System.Runtime.InteropServices;
using System.Threading;

namespace UoPluginShim
{
    // The twin of Mail in uoplugin/hosts/classicuo/bridge.py.
    [Flags]
    enum Mail : byte
    {
        FromShard = 0,
        ToShard = 1,
        StepRefused = 2,
        Height = 3,
        Lost = 4,
        Left = 5,
        Closing = 6,
        Key = 7,

        // Marks.
        Halted = 0x20,
        Ours = 0x40,
        Hidden = 0x80,
    }

    // Carries mail from the client to Python, in order, in two buffers that take turns. Each record
    // is its kind (u8), the length of its body (u32, big-endian) and the body.
    //
    // Ringing the bell is a system call, and costs the client more than all the rest. So it rings once
    // for each Take, and while unhurried packets keep coming, Take collects them by the clock instead.
    sealed class Mailbox
    {
        const int Capacity = 1 << 20;
        const int Reserve = 1 << 16;
        const int HeadLength = 5;
        const int RoundMilliseconds = 5;
        public const int Size = Capacity + Reserve;

        readonly object gate = new object();
        readonly AutoResetEvent bell = new AutoResetEvent(false);
        byte[] filling = new byte[Size], spare = new byte[Size];
        int used;
        bool overflowed, rung, holdsUnhurried, onRounds;

        // Once one packet is lost, so are all until the next Take: Python sees a single gap.
        public void PostPacket(Mail kind, byte[] packet, int length, bool unhurried = false)
        {
            bool rings;
            lock (gate)
            {
                if (overflowed)
                    return;
                overflowed = length > Capacity - HeadLength - used;
                if (overflowed)
                    Append(Mail.Lost, null, 0);
                else
                    Append(kind, packet, length);
                holdsUnhurried |= unhurried;
                rings = !rung && !(unhurried && onRounds);
                rung |= rings;
            }
            if (rings)
                bell.Set();
        }

        // For rare mail that a flood of packets must not displace. False if even the reserve is full.
        public bool Post(Mail kind, byte[] body = null, int length = 0)
        {
            bool posted;
            lock (gate)
                posted = Append(kind, body, length);
            bell.Set();
            return posted;
        }

        public void Wake() => bell.Set();

        // Waits for mail, a Wake or the timeout, then copies out all there is and gives its length.
        public int Take(IntPtr destination, int milliseconds)
        {
            Await(milliseconds);
            byte[] full;
            int length;
            lock (gate)
            {
                full = filling;
                length = used;
                filling = spare;
                spare = full;
                used = 0;
                onRounds = holdsUnhurried;
                overflowed = rung = holdsUnhurried = false;
            }
            Marshal.Copy(full, 0, destination, length);
            return length;
        }

        void Await(int milliseconds)
        {
            if (onRounds)
            {
                if (bell.WaitOne(Math.Min(milliseconds, RoundMilliseconds)) || milliseconds <= RoundMilliseconds)
                    return;
                lock (gate)
                {
                    if (used > 0)
                        return;
                    onRounds = false;
                }
                milliseconds -= RoundMilliseconds;
            }
            bell.WaitOne(milliseconds);
        }

        bool Append(Mail kind, byte[] body, int length)
        {
            if (length > Size - HeadLength - used)
                return false;
            filling[used++] = (byte)kind;
            for (int shift = 24; shift >= 0; shift -= 8)
                filling[used++] = (byte)(length >> shift);
            if (length > 0)
                Buffer.BlockCopy(body, 0, filling, used, length);
            used += length;
            return true;
        }
    }
}
