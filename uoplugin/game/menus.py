"""The common entries of context menus, so that they can be named without the game's text files."""

MENU_ENTRIES = {
    "buy": 3006103,
    "sell": 3006104,
    "open bank box": 3006105,
    "guard": 3006107,
    "follow": 3006108,
    "drop": 3006109,
    "add friend": 3006110,
    "kill": 3006111,
    "stop": 3006112,
    "transfer": 3006113,
    "stay": 3006114,
    "release": 3006118,
    "open paperdoll": 3006123,
    "stable pet": 3006126,
    "claim all pets": 3006127,
    "tame": 3006130,
    "eat": 3006135,
    "open backpack": 3006145,
    "talk": 3006146,
    "bulk order info": 3006152,
}
