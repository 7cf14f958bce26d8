from uoplugin.protocol.from_shard import commerce as said
from uoplugin.protocol.to_shard import commerce as asked

SAMPLES = [
    said.Prices(0x40000001, (said.Price(5, "1023617"), said.Price(70000, "a horse"))),
    said.Bids(7, (said.Bid(0x40000002, 0xF85, 0, 15, 2, "1023973"),)),
    said.ShopClosed(7),
    said.TradeOpened(8, 0x40000003, 0x40000004, "Ann"),
    said.TradeClosed(0x40000003),
    said.TradeMarks(0x40000003, 0, 1),
    said.TradeGoldShown(0x40000003, 500, 1),
    said.TradeBalance(0x40000003, 900, 2),
    asked.Buy(7),
    asked.Buy(7, (asked.Purchase(0x1A, 0x40000005, 10),)),
    asked.Sell(7, (asked.Sale(0x40000002, 6),)),
    asked.CancelTrade(0x40000003),
    asked.MarkTrade(0x40000003, 1),
    asked.OfferGold(0x40000003, 500, 1),
]
