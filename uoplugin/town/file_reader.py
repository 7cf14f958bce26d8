"""Reads a town's file: all but what is under `towns:`."""

import re
from collections.abc import Callable
from dataclasses import fields
from pathlib import Path
from typing import TypeVar

from uoplugin.errors import UserError
from uoplugin.game.dealings import MOST_IN_A_STACK
from uoplugin.game.items import ITEM_KINDS
from uoplugin.home.folders import Home
from uoplugin.home.own_lines import load_own_lines
from uoplugin.home.sections import Readers, prose, read_file_keys, read_section, read_table
from uoplugin.home.settings import MindSettings
from uoplugin.home.settings_file import is_no_secret
from uoplugin.home.settings_models import read_embeddings, read_mind
from uoplugin.home.settings_values import (
    read_at_least,
    read_day,
    read_duration,
    read_path,
    read_shown,
)
from uoplugin.hosts.headless.login import Address
from uoplugin.life.character.persona import Persona
from uoplugin.life.favours.terms import FavourTerms
from uoplugin.protocol.from_shard.login import NAME_SIZE
from uoplugin.protocol.version import ClientVersion
from uoplugin.rules import values
from uoplugin.rules.document import read_document, read_source
from uoplugin.rules.nodes import Node, Scalar, Table, identifier
from uoplugin.rules.problems import Mistake, Problems, quote, quoting_only
from uoplugin.rules.terms import Permission
from uoplugin.town.file import PRACTICE_MAP, Accounts, TownFile
from uoplugin.town.file_people import MOST_PEOPLE
from uoplugin.town.file_towns import TownsReader
from uoplugin.town.file_values import read_chance
from uoplugin.town.limits import DirectorLimits
from uoplugin.town.overseer_file import read_overseer

T = TypeVar("T")

_ACCOUNT = re.compile(r"[\w.-]+", re.ASCII)
_PASSWORD_ADVICE = (
    "the password never goes in this file; under `accounts:`, name an environment variable with"
    " `password_env` or a file with `password_file`"
)


def load_town(path: Path, home: Home | None = None) -> TownFile:
    """Raises a `UserError` that gives each mistake's line. Personas may be the home's too."""
    problems = Problems(str(path))
    with quoting_only(_is_our_word):
        root = read_document(read_source(path), problems).root
    with problems.at(1):
        keys = read_file_keys(root, "`shard:` and `towns:`", problems)
        file = _Reader(path.absolute(), home or Home.default(), problems).read(keys)
    problems.check()
    return file


class _Reader:
    def __init__(self, path: Path, home: Home, problems: Problems) -> None:
        self._path, self._home, self._problems = path, home, problems
        self._folder = Home(path.parent)
        """Where the file's paths start."""

    def read(self, root: Table) -> TownFile:
        problems, folder = self._problems, self._folder
        self._refuse_a_password(root)
        readers: Readers = {
            "shard": _parsed(Address.parse, "HOST:PORT"),
            "shard_name": prose(32),
            "client_version": _parsed(ClientVersion.parse, "a version such as 7.0.102.3"),
            "follow_relay": values.read_boolean,
            "game_files": self._game_files,
            "accounts": self._accounts,
            "memory": lambda node: read_path(node, folder),
            "lore": self._lore,
            "lines": self._lines,
            "day": read_day,
            "stack": lambda node: read_shown(node, "the name of a stack"),
            "mind": self._mind,
            "embeddings": lambda node: node,  # Read below, since it follows the mind.
            "director": self._director,
            "favours": self._favours,
            "overseer": lambda node: read_overseer(node, folder, problems),
            "towns": TownsReader([folder.personas, self._home.personas], problems).read,
        }
        found = read_table(root, readers, problems)
        if node := found.get("embeddings"):
            with quoting_only(_is_our_word), problems.at(node.line):
                found["embeddings"] = read_embeddings(node, folder, found.get("mind"), problems)
        problems.check()
        for key, example in ("shard", "shard: 127.0.0.1:2593"), ("towns", "towns: [{name: Yew}]"):
            if key not in found:
                raise Mistake(f"the file needs `{key}`, as in `{example}`")
        found.setdefault("memory", self._path.with_suffix(".db"))
        found.setdefault("lore", folder.lore)
        found["lines"] = load_own_lines(found.get("lines", folder.lines))
        return TownFile(path=self._path, **found)

    def _refuse_a_password(self, node: Node) -> None:
        if isinstance(node, Table) and (entry := node.entries.pop("password", None)):
            self._problems.add(entry.key.line, _PASSWORD_ADVICE)

    def _accounts(self, node: Node) -> Accounts:
        self._refuse_a_password(node)
        readers: Readers = {
            "name": _account_name,
            "password_env": lambda node: values.read_word(node, "an environment variable's name"),
            "password_file": lambda node: read_path(node, self._folder),
        }
        with quoting_only(_is_our_word):
            found = read_section(node, readers, self._problems)
        if found.keys() >= {"password_env", "password_file"}:
            raise Mistake("give `password_env` or `password_file`, not both")
        return Accounts(**found)

    def _game_files(self, node: Node) -> Path:
        is_practice = isinstance(node, Scalar) and identifier(node.text) == PRACTICE_MAP.name
        return PRACTICE_MAP if is_practice else read_path(node, self._folder)

    def _lore(self, node: Node) -> Path:
        if not (folder := read_path(node, self._folder)).is_dir():
            raise Mistake(f"there is no folder {folder}")
        return folder

    def _lines(self, node: Node) -> Path:
        if not (file := read_path(node, self._folder)).is_file():
            raise Mistake(f"there is no file {file}")
        return file

    def _mind(self, node: Node) -> MindSettings:
        with quoting_only(_is_our_word):
            mind = read_mind(node, self._folder, self._problems)
        if not mind.model:
            raise Mistake("the mind needs a `model`; for stock lines alone, remove `mind:`")
        if Permission.SPEECH not in mind.allow:
            raise Mistake("a town's model supplies words, so add `allow: [speech]` under `mind:`")
        return mind

    def _director(self, node: Node) -> DirectorLimits:
        readers: Readers = {
            "logins_a_second": values.between(1, 1000),
            "dormant_after": values.read_seconds,
            "most_travellers": values.between(0, MOST_PEOPLE),
            "dead_for": read_duration,
        }
        return DirectorLimits(**read_section(node, readers, self._problems))

    def _favours(self, node: Node) -> FavourTerms | None:
        if isinstance(node, Scalar):
            return FavourTerms() if values.read_boolean(node) else None
        readers: Readers = {
            "least_reward": _gold(1),
            "most_reward": _gold(1),
            "gold_per_100_tiles": _gold(0),
            "giver_cooldown": values.read_seconds,
            "player_cooldown": values.read_seconds,
            "carry_limit": values.between(1, 100),
            "expires_after": read_duration,
            "chance": read_chance,
            "parcels": _parcels,
        }
        terms = FavourTerms(**read_section(node, readers, self._problems))
        if terms.least_reward > terms.most_reward:
            raise Mistake(f"`least_reward` is more than `most_reward`, {terms.most_reward}")
        return terms


def _is_our_word(text: str) -> bool:
    """Where a password or a key may have been pasted, messages repeat nothing else."""
    return is_no_secret(text, [key.name for table in (TownFile, Accounts) for key in fields(table)])


def _parsed(parse: Callable[[str], T], wanted: str) -> Callable[[Node], T]:
    def read(node: Node) -> T:
        try:
            return parse(values.read_word(node, wanted))
        except UserError as error:
            raise Mistake(str(error)) from None

    return read


def _account_name(node: Node) -> str:
    pattern = values.read_text(node)
    if "{number}" not in pattern and "{name}" not in pattern:
        raise Mistake("each character needs its own account, so put `{number}` or `{name}` here")
    longest = Accounts(name=pattern).name_for(Persona("W" * 16, number=999_999))
    if not _ACCOUNT.fullmatch(longest) or len(longest) > NAME_SIZE:
        raise Mistake(
            f"an account's name has up to {NAME_SIZE} letters, digits, dots, dashes or underscores,"
            " of which `{number}` may take 6 and `{name}` 16"
        )
    return pattern


def _gold(least: int) -> Callable[[Node], int]:
    def read(node: Node) -> int:
        if (gold := read_at_least(least, node, "an amount of gold")) > MOST_IN_A_STACK:
            raise values.unexpected(node, f"up to {MOST_IN_A_STACK:,}, which is one pile")
        return gold

    return read


def _parcels(node: Node) -> frozenset[int]:
    kinds = values.read_choices(node, ITEM_KINDS, "kind of item")
    if not kinds:
        raise values.unexpected(node, "a kind of item, such as `book`")
    for kind in (each for group in kinds for each in group.each):
        if kind.stacks:
            raise Mistake(
                f"{quote(kind.name)} stacks, so one parcel could not be told from another"
            )
    return frozenset().union(*(kind.graphics for kind in kinds))
