using System;
using System.Collections.Concurrent;
using System.Threading;

namespace UoPluginShim
{
    // Carries Python's sends, steps and injections to the client, each on a thread where it is safe.
    sealed class Outbox
    {
        const int MostWaiting = 1024;
        const int NoStep = -1;
        const int Running = 0x80;

        // The client sends a step from inside RequestMove, which is how ours are told apart.
        [ThreadStatic] public static bool Stepping;

        public volatile bool SendsAtOnce, SceneOpen;

        readonly Client client;
        readonly Mailbox mailbox;
        readonly ConcurrentQueue<byte[]> sends = new ConcurrentQueue<byte[]>();
        readonly ConcurrentQueue<byte[]> shows = new ConcurrentQueue<byte[]>();
        int step = NoStep;
        int halts;

        public Outbox(Client client, Mailbox mailbox)
        {
            this.client = client;
            this.mailbox = mailbox;
        }

        bool Halted => Volatile.Read(ref halts) > 0;

        // Drops sends and steps until Python has read this mail and called Resume. If Python could
        // read the cause before the halt began, its clean-up would be dropped too.
        public void Halt(Mail cause, byte[] body = null, int length = 0)
        {
            Interlocked.Increment(ref halts);
            DropWaiting();
            if (!mailbox.Post(cause | Mail.Halted, body, length))
                Resume();
        }

        public void Resume() => Interlocked.Decrement(ref halts);

        public void Send(byte[] packet)
        {
            if (Halted)
                return;
            if (SendsAtOnce)
                client.Send(packet);
            else
                Enqueue(sends, packet);
        }

        // A direction, plus Running.
        public void Step(int wanted)
        {
            if (Halted)
                mailbox.Post(Mail.StepRefused);
            else
                Volatile.Write(ref step, wanted);
        }

        public bool Show(byte[] packet)
        {
            if (!client.HasRightLength(packet))
                return false;
            Enqueue(shows, packet);
            return true;
        }

        // For the client's thread.
        public void SendWaiting()
        {
            byte[] packet;
            while (sends.TryDequeue(out packet))
                client.Send(packet);
        }

        public void Tick()
        {
            SendWaiting();
            TakeStep();
            byte[] packet;
            // The client discards what it is shown before the game scene opens.
            while (SceneOpen && shows.TryDequeue(out packet))
                client.Show(packet);
        }

        void TakeStep()
        {
            int wanted = Interlocked.Exchange(ref step, NoStep);
            if (wanted == NoStep)
                return;
            Stepping = true;
            try
            {
                if (!client.Step(wanted & ~Running, (wanted & Running) != 0))
                    mailbox.Post(Mail.StepRefused);
            }
            finally
            {
                Stepping = false;
            }
        }

        void DropWaiting()
        {
            byte[] dropped;
            while (sends.TryDequeue(out dropped)) { }
            if (Interlocked.Exchange(ref step, NoStep) != NoStep)
                mailbox.Post(Mail.StepRefused);
        }

        static void Enqueue(ConcurrentQueue<byte[]> queue, byte[] packet)
        {
            if (queue.Count < MostWaiting)
                queue.Enqueue(packet);
        }
    }
}
