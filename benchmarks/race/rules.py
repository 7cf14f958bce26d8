"""The same ten branches for uoplugin and for Razor. Only the first, the heal, ever has cause."""

from benchmarks.race.traffic import HEALED_AFTER, POTION_GRAPHIC, X, Y

# Each is a condition and a step of ours, then of Razor's.
BRANCHES = [
    (
        "me.hits < 45",
        "use: heal potion",
        "hp < 45",
        f"dclicktype {POTION_GRAPHIC} backpack\nwait {1000 * HEALED_AFTER + 50:.0f}",
    ),
    ("me.poisoned", "drink: cure potion", "poisoned", "potion 'cure'"),
    ("me.stamina < 10", "drink: refresh potion", "stam < 10", "potion 'refresh'"),
    ("me.mana < 5", "say: I need mana", "mana < 5", "say 'I need mana'"),
    ("me.frozen", "say: I cannot move", "paralyzed", "say 'I cannot move'"),
    ("me.weight > 900", "say: Too heavy", "weight > 900", "say 'Too heavy'"),
    ("me.hidden", "say: Boo", "hidden", "say 'Boo'"),
    ("me.strength < 10", "cast: strength", "str < 10", "cast 'strength'"),
    ("me.dexterity < 10", "cast: agility", "dex < 10", "cast 'agility'"),
    ('heard("hail")', "say: Well met", "insysmsg 'hail'", "say 'Well met'"),
]

# What fills a long stack. Two in five search the crowd, and no two are alike but for those.
FILLERS = (
    "me.weight > 900 + {}",
    "nearest(hostiles, within=1)",
    'heard("word {}")',
    "count(mobiles, within=2) > 20 + {}",
    "me.poisoned and count(bandages) > {}",
)
WALK = ("not me.dead", f"patrol: {{places: [[{X - 5}, {Y}], [{X + 5}, {Y}]], run: true}}")


def razor_script() -> str:
    """Razor runs a statement a tick. A chain of `elseif` counts as one, so a pass takes three."""
    chain = "else".join(f"if {when}\n{step}\n" for _, _, when, step in BRANCHES)
    return f"{chain}endif\nloop\n"


def short_stack() -> str:
    return _stack([branch[:2] for branch in BRANCHES])


def long_stack() -> str:
    """A hundred instincts: the ten, then fillers, then a walk that never ends."""
    fillers = [(FILLERS[n % len(FILLERS)].format(n), "stop") for n in range(89)]
    return _stack([*(branch[:2] for branch in BRANCHES), *fillers, WALK])


def _stack(rules: list[tuple[str, str]]) -> str:
    return "instincts:\n" + "".join(
        f"- name: rule {number}\n  when: {when}\n  do:\n  - {step}\n"
        for number, (when, step) in enumerate(rules)
    )
