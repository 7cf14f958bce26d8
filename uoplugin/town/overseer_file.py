"""Reads `overseer:` in a town's file, over the table that is shipped."""

import re
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from importlib import resources
from pathlib import Path
from typing import Any

from uoplugin.errors import UserError
from uoplugin.home.folders import Home
from uoplugin.home.sections import Readers, prose, read_section
from uoplugin.home.settings_file import is_no_secret
from uoplugin.home.settings_values import read_duration, read_path
from uoplugin.life.overseer.table import SLOT, Act, Command, Commands, Gift, OverseerTable
from uoplugin.protocol.from_shard.login import NAME_SIZE
from uoplugin.protocol.to_shard import LONGEST_SPEECH
from uoplugin.rules import values
from uoplugin.rules.document import read_document
from uoplugin.rules.nodes import Node, Scalar, Table, is_null
from uoplugin.rules.problems import Mistake, Problems, quoting_only
from uoplugin.town.file import Accounts
from uoplugin.town.file_values import read_chance

ACTS = ("storm", "spawn", "blessing", "gift")
MOST_COMMANDS, MOST_GIFTS, MOST_SPAWNED = 8, 50, 100
LONGEST_PREFIX, LONGEST_NUMBER, LONGEST_LINE, LONGEST_OMEN = 4, 10, 110, 80

_OPTIONAL = ("mend", "dress", "revive", "whim")
_BESIDE = ("who", "x", "y", "z")
_OWED = ("who", "tag", "facet")


@dataclass(frozen=True, kw_only=True)
class OverseerPlan:
    table: OverseerTable
    account: str
    password_env: str = "UOPLUGIN_STAFF_PASSWORD"
    password_file: Path | None = None

    def password(self) -> str:
        source = Accounts(password_env=self.password_env, password_file=self.password_file)
        try:
            return source.password()
        except UserError:
            is_usual = self.password_env == OverseerPlan.password_env and not self.password_file
            where = self.password_env if is_usual else "the variable or file that `overseer:` names"
            raise UserError(f"put the Overseer's password in {where}") from None


def read_overseer(node: Node, folder: Home, problems: Problems) -> OverseerPlan:
    if not isinstance(node, Table):
        raise Mistake("name a staff account, as in `overseer: {account: overseer}`")
    if entry := node.entries.pop("password", None):
        advice = "the password never goes in this file; use `password_env` or `password_file`"
        raise Mistake(advice, entry.key.line)
    shipped = (resources.files(__package__) / "overseer.yaml").read_bytes()
    defaults = read_document(shipped, problems).root
    assert isinstance(defaults, Table)
    readers: Readers = {
        "account": _matching(rf"[!-~]{{1,{NAME_SIZE}}}", "an account's name"),
        "password_env": _matching(r"\w+", "an environment variable's name"),
        "password_file": lambda node: read_path(node, folder),
        **_TableReader(problems).readers(),
    }
    with quoting_only(_is_our_word):
        found = read_section(_laid_over(defaults, node), readers, problems, "account")
    if found.keys() >= {"password_env", "password_file"}:
        raise Mistake("give `password_env` or `password_file`, not both")
    login = {key: found.pop(key) for key in list(found) if key.startswith(("account", "password"))}
    every = {name: found.pop(name) for name in ACTS if name in found}
    acts = {name: act for name, act in every.items() if act.grant and not _is_off(node, name)}
    endings = {name: act for name, act in every.items() if act.undo}
    return OverseerPlan(table=OverseerTable(acts=acts, endings=endings, **found), **login)


def _is_our_word(text: str) -> bool:
    """The password may have been pasted anywhere here, so messages repeat nothing else."""
    tables = OverseerPlan, OverseerTable, Act, Gift, Command
    return is_no_secret(text, [*ACTS, *(key.name for table in tables for key in fields(table))])


def _laid_over(defaults: Table, own: Table) -> Table:
    """An act is changed key by key, but what ends it is never kept for a `do` of the owner's."""
    entries = dict(defaults.entries)
    for key, entry in own.entries.items():
        value, shipped = entry.value, entries[key].value if key in entries else None
        if is_null(value) or (key in ACTS and _is_off(own, key)):
            continue  # The shipped `undo` may still be owed.
        if key in _OPTIONAL and _is_off(own, key):
            del entries[key]
        elif key in (*ACTS, "mend", "visit") and isinstance(value, Table):
            assert isinstance(shipped, Table)
            dropped = ("undo", "wears_off") if "do" in value.entries else ()
            kept = {name: each for name, each in shipped.entries.items() if name not in dropped}
            given = {name: each for name, each in value.entries.items() if not is_null(each.value)}
            entries[key] = replace(entry, value=replace(value, entries=kept | given))
        else:
            entries[key] = entry
    return replace(own, entries=entries)


def _is_off(own: Table, key: str) -> bool:
    value = own.entries[key].value if key in own.entries else None
    return isinstance(value, Scalar) and values.TRUTHS.get(value.text.lower()) is False


class _TableReader:
    def __init__(self, problems: Problems) -> None:
        self._problems = problems

    def readers(self) -> Readers:
        commands = self._commands
        cooldowns: Readers = dict.fromkeys(("cooldown", "player_cooldown"), values.read_seconds)
        said: Readers = {**cooldowns, "line": prose(LONGEST_LINE)}
        seen: Readers = {**said, "omen": prose(LONGEST_OMEN), "do": commands(*_BESIDE)}
        picked: Readers = {**seen, "when": prose(120), "chance": read_chance}
        ending: Readers = {
            **picked,
            "undo": commands(*_OWED),
            "lasts": read_duration,
            "grant": values.read_boolean,
        }
        counts: Readers = dict.fromkeys(("count", "most"), values.between(1, MOST_SPAWNED))
        gifts = {key: read for key, read in picked.items() if key not in ("do", "line")}
        return {
            "name": _matching(r"[A-Za-z][A-Za-z ]{1,15}", "a name of 2 to 16 letters"),
            "prefix": _matching(
                rf"[!-~]{{1,{LONGEST_PREFIX}}}", f"up to {LONGEST_PREFIX} ASCII characters"
            ),
            "whim": read_duration,
            "echo": self._command("number", needs="number"),
            "prepare": commands(),
            "seek": commands("who"),
            "appear": commands(*_BESIDE),
            "depart": commands(),
            "discard": commands("item"),
            "dress": commands("who", "body"),
            "revive": commands("who"),
            "visit": self._act(said),
            "mend": self._act(seen),
            "storm": self._act(picked),
            "spawn": self._act({**ending, **counts, "do": commands(*_BESIDE, "tag")}),
            "blessing": self._act({**ending, "wears_off": values.read_boolean}),
            "gift": self._act({**gifts, "gifts": self._gifts}),
        }

    def _act(self, readers: Readers) -> Callable[[Node], Act]:
        def read(node: Node) -> Act:
            found = read_section(node, readers, self._problems)
            wears_off = found.pop("wears_off", False)
            if "undo" in readers and not (found.get("undo") and "lasts" in found) and not wears_off:
                hint = ", or `wears_off: true` if the shard ends it" * ("wears_off" in readers)
                raise Mistake(f"this must expire, so it needs `undo` and `lasts`{hint}")
            return Act(**found)

        return read

    def _gifts(self, node: Node) -> tuple[Gift, ...]:
        if not (gifts := values.read_each(node, self._gift, self._problems, MOST_GIFTS)):
            raise Mistake("there is no gift here that can be given; for none, write `gift: false`")
        return tuple(gifts)

    def _gift(self, node: Node) -> Gift:
        readers: Readers = {
            "make": self._command(),
            "flaw": self._command("item", needs="item"),
            "check": self._command("item", needs="item"),
            "shows": prose(200),
            "line": prose(LONGEST_LINE),
        }
        found: dict[str, Any] = {"line": ""} | read_section(node, readers, self._problems, "make")
        if missing := [key for key in readers if key not in found]:
            raise Mistake(
                "every gift has a `flaw`, and a `check` whose answer `shows` it;"
                f" this one has no `{missing[0]}`"
            )
        if found["flaw"].say == found["check"].say:
            raise Mistake("the `flaw` must change the gift, and the `check` only look at it")
        return Gift(**found)

    def _commands(self, *slots: str) -> Callable[[Node], Commands]:
        read = self._command(*slots)
        return lambda node: tuple(values.read_each(node, read, self._problems, MOST_COMMANDS))

    def _command(self, *slots: str, needs: str = "") -> Callable[[Node], Command]:
        def say(node: Node) -> str:
            text = _matching(r"\w[ -~]*", "a command in ASCII, without its prefix")(node)
            rest = SLOT.sub(lambda slot: "0" * LONGEST_NUMBER if slot[1] in slots else "{", text)
            if "{" in rest or "}" in rest:
                known = ", ".join(f"{{{each}}}" for each in slots) or "none"
                raise Mistake(f"this has a slot that cannot be filled; the slots here are {known}")
            if needs and f"{{{needs}}}" not in text:
                raise Mistake(f"this command needs the slot {{{needs}}}")
            if LONGEST_PREFIX + len(rest) > LONGEST_SPEECH:
                raise Mistake(f"with its numbers, this may pass {LONGEST_SPEECH} characters")
            return text

        def expect(node: Node) -> tuple[str, ...]:
            return tuple(values.read_each(node, prose(200), self._problems, MOST_COMMANDS))

        readers: Readers = {"say": say, "expect": expect}
        if slots[: len(_BESIDE)] == _BESIDE:
            readers = {**readers, "aim": values.read_boolean}

        def read(node: Node) -> Command:
            if isinstance(node, Table):
                return Command(**read_section(node, readers, self._problems, "say"))
            return Command(say(node))

        return read


def _matching(pattern: str, wanted: str) -> Callable[[Node], str]:
    """The message never repeats what was written, which may be a password."""

    def read(node: Node) -> str:
        if not re.fullmatch(pattern, text := values.read_text(node).strip(), re.ASCII):
            raise Mistake(f"expected {wanted}")
        return text

    return read
