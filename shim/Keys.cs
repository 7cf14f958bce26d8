namespace UoPluginShim
{
    // The hotkeys. Python binds them, and the client's thread keeps them from the client.
    sealed class Keys
    {
        // The client does not say whether a press is the keyboard's repeat, and may miss a release.
        const double LongestRepeatDelay = 1.1;

        readonly Mailbox mailbox;
        readonly Outbox outbox;
        readonly byte[] press = new byte[6];
        volatile Patterns[] bindings;
        int? heldKey;
        double heldAt;

        public Keys(Mailbox mailbox, Outbox outbox)
        {
            this.mailbox = mailbox;
            this.outbox = outbox;
        }

        // All the presses that are bound, and then those that stop play.
        public void Bind(byte[] patterns, int stopsAt)
        {
            bindings = new[] { new Patterns(patterns, 0, stopsAt), new Patterns(patterns, stopsAt, patterns.Length) };
        }

        public void Unbind() => bindings = null;

        // False keeps the press from the client. A release does not say which key it was.
        public bool OnKey(int key, int modifiers, bool pressed)
        {
            bool repeats = heldKey == key && Filters.Now < heldAt + LongestRepeatDelay;
            heldKey = null;
            var bound = bindings;
            long bits = (long)key << 16 | (ushort)modifiers;
            for (int i = 0; i < press.Length; i++)
                press[i] = (byte)(bits >> 8 * (press.Length - 1 - i));
            if (!pressed || bound == null || !bound[0].Match(press, press.Length))
                return true;
            heldKey = key;
            heldAt = Filters.Now;
            if (repeats)
                return false;
            if (bound[1].Match(press, press.Length))
                outbox.Halt(Mail.Key, press, press.Length);
            else
                mailbox.Post(Mail.Key, press, press.Length);
            return false;
        }
    }
}
