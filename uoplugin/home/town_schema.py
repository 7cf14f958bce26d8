"""The JSON Schemas with which editors complete and check a town's file and a persona's."""

from collections.abc import Iterable
from dataclasses import fields

from uoplugin.game.landmarks import FACETS
from uoplugin.game.looks import Looks
from uoplugin.home.overseer_schema import overseer_definitions
from uoplugin.home.personas import KINDS, SEXES
from uoplugin.home.schema_parts import NUMBER, Keys, keyed, one_or_more, table_or
from uoplugin.life.character.persona import HUMAN_VOICES
from uoplugin.life.character.persona_tables import monsters, trades
from uoplugin.rules.document import VERSION
from uoplugin.rules.editor_schema import DRAFT
from uoplugin.rules.editor_values import (
    SCALAR,
    offering,
    one_of,
    several,
    table,
    time,
    truth,
)
from uoplugin.rules.schema import Schema, list_of, ref

_POSITION = list_of(NUMBER, 2, 3)
_VERSION = {"enum": [VERSION, str(VERSION)]}, "The version of this format."


def persona_schema() -> Schema:
    return {"$schema": DRAFT, **keyed({"version": _VERSION, **_persona()})}


def town_schema(settings: str) -> Schema:
    """`settings` is the address of the settings' schema, which has the keys of a model."""
    model = {"$ref": f"{settings}#/$defs/embeddings"}
    keys: Keys = {
        "version": _VERSION,
        "shard": (SCALAR, "The login server, as HOST:PORT."),
        "shard_name": (SCALAR, "Its name in the login server's list, if there are several."),
        "client_version": (SCALAR, "The version to report, such as 7.0.102.3."),
        "follow_relay": (truth(), "Whether the password may go to a game server on another host."),
        "game_files": (SCALAR, "The game's folder, without quotes; or `practice` for that shard."),
        "accounts": (keyed(_ACCOUNTS), "Each character has an account of its own."),
        "memory": (SCALAR, "The SQLite file that holds all that the cast keeps."),
        "lore": (SCALAR, "A folder of text that the cast draws on."),
        "lines": (SCALAR, "A file of stock lines of your own."),
        "day": (time(), "How long a game day lasts."),
        "stack": (SCALAR, "The stack that all of them play."),
        "mind": ({"$ref": f"{settings}#/properties/mind"}, "The model that supplies words."),
        "embeddings": (table_or(SCALAR, model), "A model that finds lore by its meaning."),
        "director": (keyed(_DIRECTOR), "How the cast is kept in the world."),
        "favours": (table_or(truth(), keyed(_FAVOURS)), "Their terms, or `false` for none."),
        "overseer": (ref("overseer"), "An Overseer's staff account, and changes to its table."),
        "towns": (one_or_more(ref("town")), "Where each is, and who lives there."),
    }
    member = keyed({key: value for key, value in _persona().items() if key != "town"})
    # These are named, since each level of nesting would repeat them up to four times.
    parts = {"town": _town(), "member": member, **overseer_definitions()}
    return {"$schema": DRAFT, **keyed(keys, ["shard", "towns"]), "$defs": parts}


def _town() -> Schema:
    party: Keys = {
        "name": (SCALAR, "What it is called."),
        "members": (several(SCALAR), "Names from the cast, or trades to roll. The first leads."),
        "goal": (SCALAR, "What it is out to do, in words."),
        "to": (SCALAR, "The place or town that it makes for."),
    }
    moongate: Keys = {
        "name": (SCALAR, "Its name in the list of any other public moongate."),
        "at": (_POSITION, "`[x, y]`"),
    }
    keys: Keys = {
        "name": (SCALAR, "One of Britannia's towns needs nothing more."),
        "facet": (one_of(FACETS, "a facet", "^[0-9]+$") | SCALAR, "By name or number."),
        "centre": (_POSITION, "`[x, y]`"),
        "center": (_POSITION, "`[x, y]`"),
        "radius": (NUMBER, "In tiles."),
        "places": ({"type": "object", "additionalProperties": _POSITION}, "`bank: [x, y]`"),
        "moongate": (keyed(moongate, moongate), "The public moongate that travellers use."),
        "journeys": (NUMBER, "The chance that one resident sets out for another town on one day."),
        "secluded": (truth(), "Whether nobody journeys to it or from it."),
        "population": (NUMBER, "How many in all. Those not listed get a trade by chance."),
        "trades": (_numbers(trades()), "How many of each trade."),
        "monsters": (_numbers(monsters()), "How many of each kind."),
        "cast": (one_or_more(table_or(SCALAR, ref("member"))), "Personas, or their files' names."),
        "parties": (one_or_more(keyed(party, ["name", "members"])), "Those who keep together."),
    }
    return keyed(keys, ["name"])


def _persona() -> Keys:
    looks = {each.name: NUMBER for each in fields(Looks)}
    return {
        "name": (SCALAR, "The character's name."),
        "kind": (one_of(KINDS, "a kind"), "A human, or a monster that speaks."),
        "sex": (one_of(SEXES, "male or female"), "`male` or `female`."),
        "trade": (SCALAR | offering(trades()), "Any will do. Those offered have tables."),
        "town": (SCALAR, "Where it lives."),
        "origin": (SCALAR, "Where it comes from."),
        "traits": (several(SCALAR), "A few words each."),
        "backstory": (SCALAR, "A few sentences, for the model."),
        "motive": (SCALAR, "What it wants."),
        "voice": (one_of(HUMAN_VOICES, "a voice"), "Which stock lines a human has."),
        "speech": (SCALAR, "Its way of speaking, in words for the model."),
        "examples": (one_or_more(SCALAR), "Things that it might say."),
        "looks": (table(looks), "The client's hues and styles, for a new character."),
    }


def _numbers(names: Iterable[str]) -> Schema:
    return table(dict.fromkeys(names, NUMBER))


_ACCOUNTS: Keys = {
    "name": (SCALAR, "With `{number}` or `{name}` in it, and in quotes."),
    "password_env": (SCALAR, "The environment variable that holds the one password of them all."),
    "password_file": (SCALAR, "A file that holds only the password."),
}
_DIRECTOR: Keys = {
    "logins_a_second": (NUMBER, "How many logins may begin in a second."),
    "dormant_after": (time(), "How long one stays awake with no player in view. 0 is for ever."),
    "most_travellers": (NUMBER, "How many may be woken to be on the road at once."),
    "dead_for": (time(), "How long one may stay a ghost before a successor takes its place."),
}
_FAVOURS: Keys = {
    "least_reward": (NUMBER, "In gold."),
    "most_reward": (NUMBER, "In gold."),
    "gold_per_100_tiles": (NUMBER, "What distance adds to the least reward."),
    "giver_cooldown": (time(), "Before one who has sent a parcel sends another."),
    "player_cooldown": (time(), "Before a player who has taken a parcel is given another."),
    "carry_limit": (NUMBER, "How many parcels a player may have at once."),
    "expires_after": (time(), "How long a parcel may take."),
    "chance": (NUMBER, "Of an offer after an answer that no model wrote."),
    "parcels": (several(SCALAR), "Kinds of item that do not stack."),
}
