"""The JSON Schema of `overseer:` in a town's file."""

from uoplugin.home.schema_parts import NUMBER, Keys, keyed, one_or_more, table_or
from uoplugin.rules.editor_values import SCALAR, time, truth
from uoplugin.rules.schema import Schema, ref


def overseer_definitions() -> dict[str, Schema]:
    """`overseer`, and the parts that it refers to."""
    spelled_out: Keys = {
        "say": (SCALAR, "The command, without its prefix."),
        "expect": (one_or_more(SCALAR), "How the shard's answer begins, if it has obeyed."),
        "aim": (truth(), "Whether it brings a cursor, to be answered with `{who}`."),
    }
    command = ref("command")
    commands = one_or_more(command)
    gift: Keys = {
        "make": (command, "Puts one item in the Overseer's own backpack."),
        "flaw": (command, "Spoils `{item}`."),
        "check": (command, "Asks about `{item}`."),
        "shows": (SCALAR, "The shard's whole answer to `check`, once the flaw is in."),
        "line": (SCALAR, "What the Overseer says of it."),
    }
    act: Keys = {
        "do": (commands, "Its commands."),
        "when": (SCALAR, "For the model. It completes `Choose it if`."),
        "chance": (NUMBER, "Of its being chosen when no model answers."),
        "cooldown": (time(), "Before it is done again."),
        "player_cooldown": (time(), "Before it is done again for the same character."),
        "line": (SCALAR, "What the Overseer then says. It may have `{name}`."),
        "omen": (SCALAR, "The rumour that it starts. It may have `{name}`."),
        "undo": (commands, "The commands that end a spawn or a blessing."),
        "lasts": (time(), "Until `undo`."),
        "grant": (truth(), "With `false`, a spawn or a blessing is only ever undone."),
        "wears_off": (truth(), "Whether the shard ends this blessing by itself."),
        "count": (NUMBER, "How many creatures one spawn brings."),
        "most": (NUMBER, "How many spawned creatures there may be at once."),
        "gifts": (one_or_more(keyed(gift, ["make", "flaw", "check", "shows"])), "One is given."),
    }
    optional = table_or(truth(), ref("act"))
    keys: Keys = {
        "account": (SCALAR, "A staff account that nobody else uses."),
        "password_env": (SCALAR, "The environment variable that holds its password."),
        "password_file": (SCALAR, "A file that holds only its password."),
        "name": (SCALAR, "Its character's name, by which players call on it."),
        "prefix": (SCALAR, "What the shard's commands begin with, in quotes."),
        "whim": (SCALAR, "The mean time between visits that nobody asked for, or `false`."),
        "echo": (command, "Has the shard say `{number}` back."),
        "prepare": (commands, "After each login. They must leave it unseen."),
        "seek": (commands, "Brings it, unseen, within sight of `{who}`."),
        "appear": (commands, "Shows it at `{x}`, `{y}`, `{z}`."),
        "depart": (commands, "Hides it again."),
        "discard": (commands, "Deletes an `{item}` that could not be given."),
        "dress": (commands, "Gives the monster `{who}` its `{body}`, or `false`."),
        "revive": (commands, "Raises the ghost `{who}` of the cast, or `false`."),
        "visit": (ref("act"), "How often it comes, and its `line` for an act that is withheld."),
        "mend": (optional, "For one of the cast who has broken the fourth wall, or `false`."),
        "storm": (optional, "Or `false`."),
        "spawn": (optional, "Creatures that are capped and expire, or `false`."),
        "blessing": (optional, "It must expire. Or `false`."),
        "gift": (optional, "Each has a flaw. Or `false`."),
    }
    return {
        "overseer": keyed(keys, ["account"]),
        "act": keyed(act),
        "command": table_or(SCALAR, keyed(spelled_out, ["say"])),
    }
