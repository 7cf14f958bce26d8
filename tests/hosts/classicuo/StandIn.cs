// A stand-in for ClassicUO. It loads plugins as the client does, and is as unforgiving, unless
// it is given -lenient.
// It obeys one command a line on stdin, and reports one event a line on stdout: KIND TIME REST.
using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using System.Threading;
using CUO_API;

static class Report
{
    static readonly BlockingCollection<string> lines = new BlockingCollection<string>();
    static readonly TextWriter output = Console.Out;
    static readonly ManualResetEventSlim released = new ManualResetEventSlim(true);
    static readonly Thread writer = new Thread(() =>
    {
        foreach (string line in lines.GetConsumingEnumerable())
        {
            released.Wait();
            output.WriteLine(line);
        }
    }) { IsBackground = true };

    public static bool Lenient;

    public static double Now => (double)Stopwatch.GetTimestamp() / Stopwatch.Frequency;

    public static void Start()
    {
        Console.SetOut(Console.Error);  // What a plugin prints is no event.
        writer.Start();
    }

    // Writing and reading events would take a core from what is being timed.
    public static void Hold() => released.Reset();

    public static void Release() => released.Set();

    public static void Event(string kind, object rest = null, double? time = null)
    {
        lines.Add(FormattableString.Invariant($"{kind} {time ?? Now:F6} {rest}"));
    }

    public static void Finish()
    {
        while (lines.Count > 0)
            Thread.Sleep(1);
    }

    public static string Hex(byte[] data, int length)
    {
        return string.Concat(BitConverter.ToString(data, 0, length).Split('-'));
    }

    // Stands for all that would crash, hang or corrupt the real client.
    public static void Require(bool condition, string otherwise)
    {
        if (condition || Lenient)
            return;
        Console.Error.WriteLine("violation: " + otherwise);
        Process.GetCurrentProcess().Kill();
    }
}

// The game, as far as a plugin can reach it.
static class Game
{
    static readonly Dictionary<int, short> fixedLengths = new Dictionary<int, short>
    {
        { 0x1D, 5 }, { 0x20, 19 }, { 0x6C, 19 }, { 0x72, 5 }, { 0x77, 17 }, { 0xA1, 9 }, { 0xAA, 5 },
    };
    static readonly Thread main = Thread.CurrentThread;

    public static bool Encrypted, HasPlayer, Blocked, Broken, InTick, ShardAcceptsSteps;
    static readonly Queue<byte> unanswered = new Queue<byte>();
    static readonly ConcurrentQueue<string> unflushed = new ConcurrentQueue<string>();
    static byte sequence;

    public static void Start() => GC.KeepAlive(main);

    static bool OnMainThread => Thread.CurrentThread == main;

    public static string GetUOFilePath() => Path.GetFullPath("game files");

    public static short GetPacketLength(int id)
    {
        Report.Require(OnMainThread, "GetPacketLength off the main thread");
        return fixedLengths.ContainsKey(id) ? fixedLengths[id] : (short)-1;
    }

    public static bool GetPlayerPosition(out int x, out int y, out int z)
    {
        Report.Require(OnMainThread, "GetPlayerPosition off the main thread");
        x = y = z = 0;
        return HasPlayer;
    }

    public static bool RequestMove(int direction, bool run)
    {
        Report.Require(OnMainThread && InTick, "RequestMove outside Tick");
        Report.Require(HasPlayer, "RequestMove without a player");
        if (Broken)
            throw new InvalidOperationException("the legs fell off");
        if (Blocked)
            return false;
        if (ShardAcceptsSteps)
            unanswered.Enqueue(sequence);
        Send(new byte[] { 0x02, (byte)(direction | (run ? 0x80 : 0)), sequence, 0, 0, 0, 0 });
        sequence = (byte)(sequence % 255 + 1);
        return true;
    }

    public static bool Inject(ref byte[] data, ref int length)
    {
        Report.Require(OnMainThread && InTick, "injection outside Tick");
        short expected = GetPacketLength(data[0]);
        Report.Require(length == (expected < 0 ? data[1] << 8 | data[2] : expected), "injection of a wrong length");
        if (HasPlayer)
            Report.Event("shown", Report.Hex(data, length));
        return true;
    }

    public static bool SendForPlugin(ref byte[] data, ref int length)
    {
        double now = Report.Now;
        Report.Require(OnMainThread || !Encrypted, "an encrypted send off the main thread");
        string packet = Report.Hex(data, length);
        unflushed.Enqueue(packet);
        Report.Event("sent", packet + (OnMainThread ? " tick" : " at-once"), now);
        if (Encrypted)
            Array.Clear(data, 0, length);
        return true;
    }

    public static void AnswerSteps()
    {
        while (unanswered.Count > 0)
            Plugin.Offer(new byte[] { 0x22, unanswered.Dequeue(), 1 }, incoming: true);
    }

    public static void Flush()
    {
        for (string packet; unflushed.TryDequeue(out packet);)
            Report.Event("flushed", packet);
    }

    public static void Receive(byte[] packet)
    {
        double now = Report.Now;
        bool passed = Plugin.Offer(packet, incoming: true);
        Report.Event(passed ? "received" : "hidden", Report.Hex(packet, packet.Length), now);
    }

    public static void Send(byte[] packet)
    {
        bool passed = Plugin.Offer(packet, incoming: false);
        Report.Event(passed ? "passed" : "kept", Report.Hex(packet, packet.Length));
    }
}

sealed class Plugin
{
    const int Slots = 33;
    public static readonly List<Plugin> All = new List<Plugin>();
    public static double Spent;

    static readonly byte[] pool = new byte[1 << 17];
    static readonly Dictionary<int, Delegate> offered = new Dictionary<int, Delegate>
    {
        { 13, new OnGetUOFilePath(Game.GetUOFilePath) },
        { 14, new OnPacketSendRecv(Game.Inject) },
        { 15, new OnPacketSendRecv(Game.SendForPlugin) },
        { 16, new OnGetPacketLength(Game.GetPacketLength) },
        { 17, new OnGetPlayerPosition(Game.GetPlayerPosition) },
        { 18, new OnCastSpell(spell => { }) },
        { 19, new OnGetStaticImage((ushort graphic, ref ArtInfo art) => { }) },
        { 21, new RequestMove(Game.RequestMove) },
        { 22, new OnSetTitle(title => { }) },
    };

    readonly OnPacketSendRecv onRecv, onSend;
    public readonly OnHotkey OnKey;
    public readonly OnUpdatePlayerPosition OnPosition;
    public readonly OnClientClose OnClosing;
    public readonly OnConnected OnConnected;
    public readonly OnDisconnected OnDisconnected;
    public readonly OnTick OnTick;

    public Plugin(string path)
    {
        var slots = new IntPtr[Slots];
        slots[0] = (IntPtr)0x07006603;
        foreach (var function in offered)
            slots[function.Key] = Marshal.GetFunctionPointerForDelegate(function.Value);
        var header = GCHandle.Alloc(slots, GCHandleType.Pinned);
        double start = Report.Now;
        Assembly.LoadFile(path).GetType("Assistant.Engine")
            .GetMethod("Install", BindingFlags.Public | BindingFlags.Static)
            .Invoke(null, new object[] { header.AddrOfPinnedObject() });
        Read<OnInitialize>(slots[8])?.Invoke();
        double end = Report.Now;
        Report.Event("loading", null, start);
        Report.Event("loaded", null, end);

        GC.Collect();  // Takes any callback that the plugin did not keep.
        onRecv = Read<OnPacketSendRecv>(slots[2]);
        onSend = Read<OnPacketSendRecv>(slots[3]);
        OnKey = Read<OnHotkey>(slots[4]);
        OnPosition = Read<OnUpdatePlayerPosition>(slots[6]);
        OnClosing = Read<OnClientClose>(slots[7]);
        OnConnected = Read<OnConnected>(slots[9]);
        OnDisconnected = Read<OnDisconnected>(slots[10]);
        OnTick = Read<OnTick>(slots[20]);
        Array.Clear(slots, 0, Slots);  // The header does not outlive Install.
    }

    // The cast fails for a callback of any type but cuoapi's own.
    static T Read<T>(IntPtr pointer) where T : class
    {
        return pointer == IntPtr.Zero ? null : (T)(object)Marshal.GetDelegateForFunctionPointer(pointer, typeof(T));
    }

    // The buffer is longer than the packet, ends in rubbish, and is overwritten straight after.
    public static bool Offer(byte[] packet, bool incoming)
    {
        bool passed = true;
        foreach (var plugin in All)
        {
            var callback = incoming ? plugin.onRecv : plugin.onSend;
            var data = pool;
            int length = packet.Length;
            packet.CopyTo(pool, 0);
            double start = Report.Now;
            passed &= callback == null || callback(ref data, ref length);
            Spent += Report.Now - start;
            Report.Require(data == pool && length == packet.Length, "the packet's length was changed");
            for (int i = 0; i < length; i++)
                Report.Require(pool[i] == packet[i], "the packet was changed");
            for (int i = 0; i < length + 64; i++)
                pool[i] = (byte)'@';
        }
        return passed;
    }
}

static class StandIn
{
    static readonly ConcurrentQueue<string> commands = new ConcurrentQueue<string>();
    static readonly List<double> frames = new List<double>();
    static bool marked;
    static Timetable timetable;
    static double frameLength, frameDue;

    static void Main(string[] args)
    {
        Game.Start();
        Report.Lenient = args.Contains("-lenient");
        Report.Start();
        LoadPlugins(args);
        new Thread(() =>
        {
            for (string line; (line = Console.ReadLine()) != null;)
                commands.Enqueue(line);
            commands.Enqueue("close");
        }) { IsBackground = true }.Start();
        while (Frame())
            AwaitFrame();
        Close();
    }

    static void AwaitFrame()
    {
        frameDue = Math.Max(frameDue + frameLength, Report.Now);
        Thread.Sleep(Math.Max(1, (int)(1000 * (frameDue - Report.Now))));
    }

    static void LoadPlugins(string[] args)
    {
        Func<string, string> option = name => args.SkipWhile(word => word != name).ElementAtOrDefault(1);
        string settings = File.ReadAllText(option("-settings") ?? "settings.json");
        string encryption = option("-encryption") ?? Regex.Match(settings, "\"encryption\": *(\\d+)").Groups[1].Value;
        Game.Encrypted = encryption != "" && encryption != "0";
        string list = Regex.Match(settings, "\"plugins\": *\\[(.*?)\\]", RegexOptions.Singleline).Groups[1].Value;
        foreach (Match entry in Regex.Matches(list, "\"(.*?)\""))
            Plugin.All.Add(new Plugin(Path.GetFullPath(Path.Combine("Data", "Plugins", entry.Groups[1].Value))));
    }

    static bool Frame()
    {
        Plugin.Spent = 0;
        for (string line; commands.TryDequeue(out line);)
        {
            if (line == "close")
                return false;
            foreach (string command in line.Split(';'))
                Obey(command.Split(' '));
        }
        Game.AnswerSteps();
        if (timetable?.Play() == false)
        {
            timetable.Finish();
            timetable = null;
            Report.Event("played");
        }
        Game.Flush();
        Game.InTick = true;
        double start = Report.Now;
        foreach (var plugin in Plugin.All)
            plugin.OnTick?.Invoke();
        frames.Add(Plugin.Spent + Report.Now - start);
        Game.InTick = false;
        if (marked)
            Report.Event("mark");
        marked = false;
        return true;
    }

    static void Obey(string[] words)
    {
        switch (words[0])
        {
            case "in": Game.Receive(FromHex(words[1])); break;
            case "out": Game.Send(FromHex(words[1])); break;
            case "connect":
                Game.HasPlayer = true;
                Plugin.All.ForEach(plugin => plugin.OnConnected?.Invoke());
                break;
            case "connect-silently": Game.HasPlayer = true; break;
            case "disconnect": Disconnect(); break;
            case "height": Plugin.All.ForEach(plugin => plugin.OnPosition?.Invoke(0, 0, int.Parse(words[1]))); break;
            case "press":
                bool typed = Plugin.All.All(plugin => plugin.OnKey?.Invoke(int.Parse(words[1]), int.Parse(words[2]), true) ?? true);
                Report.Event(typed ? "typed" : "swallowed", words[1]);
                break;
            case "release": Plugin.All.ForEach(plugin => plugin.OnKey?.Invoke(0, 0, false)); break;
            case "collect": GC.Collect(); break;
            case "block": Game.Blocked = true; break;
            case "freeze":
                Report.Event("frozen");
                while (commands.IsEmpty)
                    Thread.Sleep(1);
                break;
            case "accept-steps": Game.ShardAcceptsSteps = true; break;
            case "rate": frameLength = 1.0 / int.Parse(words[1]); break;
            case "play": timetable = new Timetable(words[1]); break;
            case "mark": marked = true; break;
            case "break": Game.Broken = true; break;
            case "assemblies":
                var loaded = AppDomain.CurrentDomain.GetAssemblies().Where(assembly => !assembly.IsDynamic);
                Report.Event("assemblies", string.Join(" ", loaded.Select(assembly => assembly.Location)));
                break;
            case "frames":
                Report.Event("frames", string.Join(" ", frames.Select(spent => (long)(spent * 1e9))));
                frames.Clear();
                break;
            default: throw new ArgumentException(words[0]);
        }
    }

    static void Disconnect()
    {
        if (Game.HasPlayer)
            Plugin.All.ForEach(plugin => plugin.OnDisconnected?.Invoke());
        Game.HasPlayer = false;
    }

    // In the client's order. The two files show that neither it nor another plugin was cut short.
    static void Close()
    {
        AppDomain.CurrentDomain.ProcessExit += (sender, nothing) => File.WriteAllText("exit handler ran", "");
        Report.Finish();
        Disconnect();
        Plugin.All.ForEach(plugin => plugin.OnClosing?.Invoke());
        Thread.Sleep(50);
        File.WriteAllText("client unloaded", "");
    }

    public static byte[] FromHex(string digits)
    {
        var data = new byte[digits.Length / 2];
        for (int i = 0; i < data.Length; i++)
            data[i] = (byte)(Uri.FromHex(digits[2 * i]) << 4 | Uri.FromHex(digits[2 * i + 1]));
        return data;
    }
}
