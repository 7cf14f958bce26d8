"""What the world makes of a real shard's shops, bank and trades."""

from tests.world.scene import RECORDINGS
from uoplugin.game.layers import Layer
from uoplugin.hosts.recording import RecordedPacket, Recording
from uoplugin.protocol import to_shard
from uoplugin.protocol.codec import Codec
from uoplugin.protocol.from_shard.commerce import TradeClosed
from uoplugin.world.world import World


def before_each(name, kind):
    """Gives the world as it was just before each such packet, which must encode as recorded."""
    recording = Recording(next(path for path in RECORDINGS if path.stem == name))
    world, codec = World(), Codec(recording.version)
    for entry in recording:
        if isinstance(entry, RecordedPacket):
            packet = (codec.from_shard if entry.incoming else codec.to_shard)(entry.data)
            if isinstance(packet, kind):
                assert packet.encode(recording.version) == entry.data
                yield world, packet
            if packet:
                world.apply(packet, entry.time)


def test_an_order_is_priced_as_the_vendor_priced_it():
    prices = [world.commerce.price_of(buy) for world, buy in before_each("vendor", to_shard.Buy)]
    assert prices == [65, 15, 300]


def test_an_order_from_another_list_has_no_price():
    world, buy = next(before_each("vendor", to_shard.Buy))
    assert world.commerce.price_of(to_shard.Buy(buy.vendor + 1, buy.purchases)) is None


def test_a_vendors_bids():
    world, _ = next(before_each("vendor", to_shard.Sell))
    bids = [(ware.graphic, ware.amount, ware.price) for ware in world.commerce.wanted.wares]
    assert bids == [(0xF85, 15, 2), (0xE21, 10, 3), (0xF84, 5, 2)]


def test_a_step_closes_the_bank_box():
    lifts = before_each("vendor", to_shard.Lift)
    assert [world.worn(Layer.BANK).opened for world, _ in lifts] == [True, True, True, False]


def test_a_trade_is_followed_to_its_end():
    trades = [world.commerce.trades[end.mine] for world, end in before_each("gumps", TradeClosed)]
    assert [(trade.partner, trade.closed) for trade in trades] == [(146, True), (146, True)]
