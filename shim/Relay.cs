using System;

namespace UoPluginShim
{
    // What happens on the client's thread. Nothing here waits for Python or lets an exception out.
    sealed class Relay
    {
        const byte AccountLogin = 0x80, GameLogin = 0x91, LoginComplete = 0x55;

        public readonly Client Client;
        public readonly Mailbox Mailbox = new Mailbox();
        public readonly Filters Filters = new Filters();
        public readonly Outbox Outbox;
        public readonly Keys Keys;
        public readonly Status Status;

        readonly Patterns commands, stops, unhurried;
        readonly byte[] height = new byte[1];

        public Relay(Client client, Installation installation)
        {
            Client = client;
            Outbox = new Outbox(client, Mailbox);
            Keys = new Keys(Mailbox, Outbox);
            Status = new Status(installation["last_load"], client.Folder, Outbox);
            commands = installation.Commands;
            stops = installation.Stops;
            unhurried = installation.Unhurried;
        }

        public bool OnRecv(ref byte[] data, ref int length) => Pass(data, length, incoming: true);

        public bool OnSend(ref byte[] data, ref int length) => Pass(data, length, incoming: false);

        public void OnPosition(int x, int y, int z)
        {
            height[0] = (byte)z;
            Mailbox.PostPacket(Mail.Height, height, 1);
        }

        public void OnConnected()
        {
            if (Outbox.SceneOpen)
                return;
            Outbox.SceneOpen = true;
            Status.TellFailure();
        }

        // What Python sends before it hears of this must not reach the login server.
        public void OnDisconnected()
        {
            Outbox.SceneOpen = false;
            Outbox.Halt(Mail.Left);
        }

        public void OnClosing()
        {
            Mailbox.Post(Mail.Closing);
            Exit.GoLast();
        }

        public void OnTick()
        {
            try
            {
                Outbox.Tick();
            }
            catch (Exception error)
            {
                Fail(error);
            }
        }

        // From here on the game runs as if there were no plugin, but for `@` commands.
        public void Fail(Exception error)
        {
            Outbox.Halt(Mail.Closing);
            Filters.ClearAll();
            Keys.Unbind();
            Status.Failed(error);
        }

        bool Pass(byte[] packet, int length, bool incoming)
        {
            try
            {
                // The client flushes between its packets and its tick, so this saves a frame.
                if (incoming)
                    Outbox.SendWaiting();
                return length <= 0 || Sort(packet, length, incoming);
            }
            catch (Exception error)
            {
                Fail(error);
                return true;
            }
        }

        // The array is pooled and longer than the packet. It is only ever read.
        bool Sort(byte[] packet, int length, bool incoming)
        {
            if (!incoming && (packet[0] == AccountLogin || packet[0] == GameLogin))
                return true;
            if (!incoming && commands.Match(packet, length))
            {
                PostCommand(packet, length);
                return false;
            }
            // The client opens the scene as it handles this, so before the tick that shows anything.
            if (incoming && packet[0] == LoginComplete)
                OnConnected();
            bool ours = !incoming && Outbox.Stepping;
            bool hidden = Filters.Hide(packet, length, incoming, ours);
            var marks = (ours ? Mail.Ours : 0) | (hidden ? Mail.Hidden : 0);
            var kind = (incoming ? Mail.FromShard : Mail.ToShard) | marks;
            Mailbox.PostPacket(kind, packet, length, incoming && unhurried.Match(packet, length));
            return !hidden;
        }

        void PostCommand(byte[] packet, int length)
        {
            const Mail Command = Mail.ToShard | Mail.Hidden;
            if (stops.Match(packet, length))
                Outbox.Halt(Command, packet, length);
            else
                Mailbox.Post(Command, packet, length);
            Status.TellFailure();
        }
    }
}
