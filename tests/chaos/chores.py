"""For each verb that uses hands or voice: a step, its setting, and how to see its effect."""

from collections.abc import Callable
from dataclasses import dataclass

from uoplugin.game.dealings import Dealing
from uoplugin.game.items import ITEM_KINDS
from uoplugin.game.layers import Layer
from uoplugin.practice.shard import bank, parties, runes
from uoplugin.practice.shard.ledger import CastFate, CursorFate
from uoplugin.practice.shard.speech import Standing
from uoplugin.practice.shard.temper import Temper
from uoplugin.protocol.to_shard import Animate, PartySpeak, Speak
from uoplugin.world.things import Thing

INSTINCT = "step"


@dataclass
class Chore:
    step: str
    effect: Callable[[], int]
    """How much of it has happened, by the shard's own account."""
    due: int = 1
    it: Thing | None = None
    spends: tuple[str, ...] = ()
    """The kinds that may dwindle."""
    repeats: bool = False
    """It starts afresh if it was pre-empted before the outcome, and no harm comes of that."""
    last: str = ""
    """Where it has several steps, the verb of the one that has the effect."""


CHORES = {}


def chore(arrange):
    CHORES[arrange.__name__.rstrip("_")] = arrange
    return arrange


def amount(kind, articles):
    return sum(each.amount for each in articles if each.graphic in ITEM_KINDS[kind].graphics)


def carried(stage, kind, less=0):
    return lambda: stage.arena.count(kind) - less


def casts(stage):
    records = stage.arena.ledger.casts
    return lambda: sum(c.asked.by == INSTINCT and c.fate is CastFate.DONE for c in records)


def aimed(stage, at=None):
    """The cursors that the step has answered."""
    return lambda: sum(
        each.asked.by == INSTINCT
        and each.fate is CursorFate.ANSWERED
        and (at is None or each.target == at.serial)
        for each in stage.arena.ledger.cursors
    )


def worn(stage, *items):
    return lambda: sum(stage.article(item).parent is stage.arena.me for item in items)


def learn(stage, *skills):
    for skill in skills:
        stage.skill(skill, 120)


def other_player(stage):
    other = stage.stranger(1, 0)
    stage.catch_up()
    return other, stage.world.mobiles[other.world.me.serial]


# Fighting


@chore
def cast(stage):
    stage.wear("katana")
    sheep = stage.spawn("sheep", 4, 0, still=True)
    return Chore("cast: {spell: clumsy, at: it}", casts(stage), it=sheep)


@chore
def cast_held(stage):
    return Chore("cast: {spell: agility, hold_until: me.mana < 0 or true}", casts(stage))


@chore
def cast_without_a_cursor(stage):
    return Chore("cast: reactive armor", casts(stage))


@chore
def bandage(stage):
    stage.hurt(70)
    return Chore("bandage: me", aimed(stage), repeats=True)


@chore
def drink(stage):
    stage.wear("quarter staff")
    stage.give("heal potion", 3)
    stage.hurt(70)
    left = carried(stage, "heal potion")
    return Chore("drink: heal potion", lambda: 3 - left(), spends=("heal potion",))


@chore
def cure(stage):
    stage.give("cure potion", 3)
    stage.poison(0)
    left = carried(stage, "cure potion")
    return Chore("cure: me", lambda: 3 - left(), spends=("cure potion",))


@chore
def heal(stage):
    stage.hurt(70)
    return Chore("heal: {who: me, by: spell}", casts(stage))


@chore
def rearm(stage):
    sword = stage.wear("katana")
    stage.do("cast: {spell: agility, rearm: no}")
    return Chore("rearm", worn(stage, sword))


@chore
def use_skill(stage):
    sheep = stage.spawn("sheep", 2, 0, still=True)
    return Chore("use_skill: anatomy", aimed(stage), it=sheep)


@chore
def hide(stage):
    learn(stage, "hiding")
    return Chore("hide", lambda: stage.arena.me.hidden)


@chore
def meditate(stage):
    learn(stage, "meditation")
    stage.wear("katana")
    stage.set(mana=80)
    return Chore("meditate: 92", lambda: stage.arena.me.mana >= 82)


def song(stage, verb):
    learn(stage, "musicianship", "provocation", "peacemaking", "discordance")
    stage.give("lute")
    last = first = stage.spawn("zombie", 6, 0, still=True)
    if verb == "provoke":
        last = stage.spawn("skeleton", 7, 0, still=True)
    return Chore(verb, aimed(stage, last), it=first)


@chore
def provoke(stage):
    return song(stage, "provoke")


@chore
def peace(stage):
    return song(stage, "peace")


@chore
def discord(stage):
    return song(stage, "discord")


@chore
def tame(stage):
    learn(stage, "animal taming")
    horse = stage.spawn("horse", 1, 0, still=True)
    return Chore("tame", lambda: stage.being(horse).master is stage.arena.me, it=horse)


@chore
def command(stage):
    dog = stage.being(stage.spawn("dog", 1, 0, tame=True))
    bear = stage.spawn("grizzly bear", 9, 0, still=True)
    return Chore("command: kill", lambda: dog.opponent is stage.being(bear), it=bear)


@chore
def command_without_a_cursor(stage):
    dog = stage.being(stage.spawn("dog", 1, 0, tame=True))
    return Chore("command: guard", lambda: dog.state(Temper).guards)


@chore
def feed(stage):
    stage.spawn("dog", 1, 0, tame=True, still=True)
    stage.give("raw ribs", 5)
    me = stage.arena.me
    left = carried(stage, "raw ribs")
    return Chore("feed", lambda: not me.held and 5 - left(), spends=("raw ribs",))


# Things


def chest_with(stage, **goods):
    chest = stage.lay("bag", 1, 0)
    stage.look_in(chest)
    for kind, count in goods.items():
        stage.give(kind, count, into=chest)
    return chest


@chore
def loot(stage):
    chest = chest_with(stage, ruby=3, diamond=2, dagger=1)
    return Chore("loot: {from: it, take: gems}", carried(stage, "gems"), 5, chest)


@chore
def pick_up(stage):
    stage.lay("ruby", 1, 0, amount=10)
    return Chore("pick_up: {item: ruby, amount: 4}", carried(stage, "ruby"), 4)


@chore
def move(stage):
    bag = stage.give("bag")
    stage.give("ruby", 30)
    inside = stage.article(bag).contents
    return Chore("move: {item: ruby, to: bag, amount: 10}", lambda: amount("ruby", inside), 10)


@chore
def drop(stage):
    stage.give("apple", 9)
    articles = stage.arena.realm.articles.values()

    def lying():
        return amount("apple", (each for each in articles if each.place and not each.parent))

    return Chore("drop: {item: apple, amount: 2}", lying, 2, spends=("apple",))


@chore
def use(stage):
    stage.give("hatchet")
    logs = stage.give("log", 7)
    step = 'use: {item: hatchet, on: "find(log)"}'
    return Chore(step, aimed(stage, logs), spends=("log",))


@chore
def open_(stage):
    bag = stage.lay("bag", 1, 0)
    return Chore("open: it", lambda: bag.opened, it=bag)


@chore
def equip(stage):
    stage.wear("katana")
    stage.wear("buckler")
    return Chore("equip: quarter staff", worn(stage, stage.give("quarter staff")))


@chore
def unequip(stage):
    still_on = worn(stage, stage.wear("leather gloves"), stage.wear("leather gorget"))
    return Chore("unequip: all", lambda: 2 - still_on(), 2)


@chore
def dress(stage):
    pieces = worn(stage, stage.give("leather gloves"), stage.give("leather gorget"))
    return Chore("dress: [leather gloves, leather gorget]", pieces, 2)


@chore
def mount(stage):
    stage.spawn("horse", 1, 0, tame=True, still=True)
    return Chore("mount", lambda: bool(stage.arena.me.worn(Layer.MOUNT)))


@chore
def dismount(stage):
    stage.do("mount", it=stage.spawn("horse", 1, 0, tame=True, still=True))
    return Chore("dismount", lambda: not stage.arena.me.worn(Layer.MOUNT))


def at_the_bank(stage):
    stage.spawn("banker", 3, 0, still=True)
    return bank.box_of(stage.arena.realm, stage.arena.me)


@chore
def bank_(stage):
    box = at_the_bank(stage)
    stage.give("ruby", 9)
    step = "bank: {deposit: gems, keep: {ruby: 2}}"
    return Chore(step, lambda: amount("ruby", box.contents), 7)


@chore
def bank_withdrawing(stage):
    at_the_bank(stage)
    stage.bank("gold", 2000)
    return Chore("bank: {withdraw: 300}", carried(stage, "gold"), 300)


@chore
def bank_withdrawing_coins(stage):
    stage.arena.me.state(bank.Account).keeps_coins = True
    return bank_withdrawing(stage)


@chore
def restock(stage):
    at_the_bank(stage)
    stage.bank("ruby", 70)
    stage.bank("gold", 900)
    rubies, gold = carried(stage, "ruby"), carried(stage, "gold")
    return Chore("restock: {ruby: 20, gold: 200}", lambda: rubies() + gold(), 220)


@chore
def buy(stage):
    stage.spawn("healer", 2, 0, still=True)
    stage.give("gold", 900)
    return Chore("buy: {lesser heal potion: 3}", carried(stage, "heal potion"), 3, spends=("gold",))


@chore
def sell(stage):
    stage.spawn("healer", 2, 0, still=True)
    stage.give("heal potion", 8)
    left = carried(stage, "heal potion")
    step = "sell: {items: heal potion, keep: {heal potion: 5}}"
    return Chore(step, lambda: 8 - left(), 3, spends=("heal potion",))


@chore
def trade(stage):
    other, partner = other_player(stage)
    stage.give("apple", 9)
    other.give("gold", 900)
    other.play("""
instincts:
- name: deal
  when: nearest(people, within=2)
  do: [{trade: {give: {gold: 30}, for: {apple: 3}, timeout: 6s}}, wait: 4s]
""")
    step = "trade: {give: {apple: 3}, for: {gold: 30}, timeout: 12s}"
    return Chore(step, lambda: other.arena.count("apple"), 3, partner, ("apple",))


# Work


def gathering(stage, verb, skill, landmark):
    learn(stage, skill)
    stage.visit(landmark)
    return Chore(verb, lambda: bool(aimed(stage)()))


@chore
def mine(stage):
    stage.give("pickaxe")
    return gathering(stage, "mine", "mining", "rock")


@chore
def chop(stage):
    stage.wear("hatchet")
    return gathering(stage, "chop", "lumberjacking", "tree")


@chore
def fish(stage):
    stage.give("fishing pole")
    return gathering(stage, "fish", "fishing", "water")


@chore
def smelt(stage):
    learn(stage, "mining")
    stage.give("ore", 4)
    stage.lay("forge", 1, 1)
    return Chore("smelt", lambda: stage.arena.count("ingot") > 0, spends=("ore",))


@chore
def cut_logs(stage):
    stage.give("hatchet")
    stage.give("log", 7)
    return Chore("cut_logs", carried(stage, "board"), 7, spends=("log",))


@chore
def craft(stage):
    learn(stage, "blacksmithy")
    stage.lay("anvil", 1, 0)
    stage.lay("forge", 0, 1)
    stage.give("ingot", 30)
    stage.give("tongs")
    step = "craft: {item: dagger, tool: tongs, count: 2}"
    return Chore(step, carried(stage, "dagger"), 2, spends=("ingot",))


# Talk


def saying(stage, verb, text="one line"):
    def times():
        spoken = [*stage.arena.sent(Speak, INSTINCT), *stage.arena.sent(PartySpeak, INSTINCT)]
        return sum(each.packet.text.startswith(text[:8]) for each in spoken)

    return Chore(f"{verb}: {text}", times)


for _verb in ("say", "whisper", "yell", "emote"):
    CHORES[_verb] = lambda stage, verb=_verb: saying(stage, verb)


@chore
def gesture(stage):
    return Chore("gesture: bow", lambda: len(stage.arena.sent(Animate, INSTINCT)))


@chore
def say_in_parts(stage):
    return saying(stage, "say", "to begin with, " + "and so on " * 30)


@chore
def say_what_brings_a_cursor(stage):
    stage.spawn("dog", 1, 0, tame=True)
    return saying(stage, "say", "all kill")


@chore
def say_party(stage):
    parties.join(stage.arena.me, other_player(stage)[0].arena.me)
    stage.catch_up()
    return saying(stage, "say_party")


@chore
def say_guild(stage):
    stage.arena.me.state(Standing).guild = "guild"
    return saying(stage, "say_guild")


@chore
def say_alliance(stage):
    standing = stage.arena.me.state(Standing)
    standing.guild = standing.alliance = "guild"
    return saying(stage, "say_alliance")


@chore
def say_at(stage):
    stage.spawn("dog", 1, 0, tame=True)
    sheep = stage.spawn("sheep", 5, 0, still=True)
    return Chore("say_at: {text: all follow, at: it}", aimed(stage), it=sheep)


@chore
def look_over(stage):
    other = other_player(stage)[1]
    return Chore("look_over: it", lambda: bool(other.paperdoll), it=other, repeats=True)


@chore
def invite(stage):
    return Chore("invite", aimed(stage), it=other_player(stage)[1])


@chore
def menu(stage):
    banker = stage.spawn("banker", 3, 0, still=True)
    stage.arena.me.state(bank.Account).keeps_coins = True  # or a gump would be left for the player
    account = stage.arena.me.state(bank.Account)
    return Chore(f"menu: {Dealing.MENU_BANK:d}", lambda: account.box is not None, it=banker)


# Travel and death


def has_arrived(stage):
    home = stage.at(0, 40)
    return lambda: abs(stage.arena.me.place.y - home.y) < 15


def rune_home(stage):
    rune = stage.give("rune")
    stage.mark(rune, 0, 40, "home")
    return rune


@chore
def recall(stage):
    rune_home(stage)
    return Chore("recall: home", casts(stage))


@chore
def recall_from_a_book(stage):
    stage.inscribe(stage.give("runebook"), rune_home(stage))
    return Chore("recall: home", casts(stage))


@chore
def gate(stage):
    rune_home(stage)
    return Chore("gate: home", has_arrived(stage))


@chore
def mark(stage):
    rune = stage.article(stage.give("rune")).state(runes.Rune)
    return Chore("mark: camp", lambda: rune.name == "camp")


@chore
def recover(stage):
    stage.give("ruby", 5)
    stage.kill()
    stage.resurrect()
    stage.teleport(3, 0)
    return Chore("recover", carried(stage, "ruby"), 5)


# Small moves


def in_turn(*steps):
    return f"{{if: true, then: [{', '.join(steps)}]}}"


@chore
def begin_cast(stage):
    return Chore(in_turn("begin_cast: agility", "aim: me"), casts(stage), last="aim")


@chore
def begin_skill(stage):
    return Chore(in_turn("begin_skill: anatomy", "aim: me"), aimed(stage), last="aim")


@chore
def begin_use(stage):
    stage.give("hatchet")
    logs = stage.give("log", 7)
    steps = in_turn('begin_use: "find(hatchet)"', "aim: it")
    return Chore(steps, aimed(stage, logs), it=logs, spends=("log",), last="aim")


@chore
def begin_order(stage):
    stage.spawn("dog", 1, 0, tame=True)
    return saying(stage, "begin_order", "all kill")


@chore
def aim(stage):
    stage.hurt(70)
    return Chore(in_turn('begin_use: "find(bandage)"', "aim: me"), aimed(stage), last="aim")


@chore
def cancel_cursor(stage):
    cursors = stage.arena.ledger.cursors

    def closed():
        return sum(c.asked.by == INSTINCT and c.fate is not CursorFate.OPEN for c in cursors)

    return Chore(in_turn("begin_skill: anatomy", "cancel_cursor"), closed, last="cancel_cursor")


@chore
def lift(stage):
    bag, rubies = stage.give("bag"), stage.give("ruby", 30)
    inside = stage.article(bag).contents
    steps = in_turn("lift: it", f"put_down: {{serial: {rubies.serial}, to: 0x{bag.serial:X}}}")
    return Chore(steps, lambda: amount("ruby", inside), 30, it=rubies, last="put_down")


@chore
def put_down(stage):
    rubies = stage.lay("ruby", 1, 0, 5)
    return Chore(f"put_down: {{serial: {rubies.serial}, to: me}}", carried(stage, "ruby"), 5)


@chore
def put_on(stage):
    katana = stage.give("katana")
    return Chore(in_turn("lift: it", "put_on"), worn(stage, katana), it=katana, last="put_on")


def list_shown(stage, words):
    stage.spawn("healer", 1, 0, still=True)
    stage.do(f"say: {words}")
    return stage.world.commerce.shown.wares


@chore
def buy_listed(stage):
    stage.give("gold", 900)
    potions = ITEM_KINDS["heal potion"].graphics
    ware = next(each for each in list_shown(stage, "vendor buy") if each.graphic in potions)
    step = f"buy_listed: {{amounts: {{{ware.serial}: 3}}}}"
    return Chore(step, carried(stage, "heal potion"), 3, spends=("gold",))


@chore
def sell_listed(stage):
    potions, left = stage.give("heal potion", 8), carried(stage, "heal potion")
    list_shown(stage, "vendor sell")
    step = f"sell_listed: {{amounts: {{{potions.serial}: 3}}}}"
    return Chore(step, lambda: 8 - left(), 3, spends=("heal potion",))
