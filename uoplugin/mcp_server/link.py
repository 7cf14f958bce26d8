"""Finds the chosen character's session through the home, anew for each call, and talks to it."""

import asyncio
import secrets
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import httpx2

from uoplugin.errors import UserError
from uoplugin.home.folders import Home
from uoplugin.mind.agent.tools import WAIT
from uoplugin.web.address import Address, running
from uoplugin.wording import quoted

# In seconds:
BRIEFLY = 6.0
LONGEST_CALL = 120.0


@dataclass(frozen=True)
class Character:
    name: str
    address: Address

    def __str__(self) -> str:
        return f"{quoted(self.name)} (port {self.address.port})"

    def goes_by(self, word: str) -> bool:
        return word.strip().casefold() in (self.name.casefold(), str(self.address.port))


class Link:
    """Its methods raise `UserError`, in words for the agent."""

    def __init__(self, home: Home, http: httpx2.AsyncClient, wanted: str = "") -> None:
        self.name = "unnamed"
        """The agent's."""
        self._home, self._http, self._wanted = home, http, wanted
        self._key, self._inbox, self._heard = secrets.token_hex(16), "", 0
        self._playing: Character | None = None

    async def call(self, tool: str, arguments: Mapping[str, Any]) -> tuple[bool, str]:
        """If it is cancelled, its news does not count as heard, and so comes again."""
        character = self._pick(await self._characters(), self._wanted)
        answer = await self._post(character, "call", tool=tool, arguments=arguments)
        greeting = f"You are the mind of {character}." * (character != self._playing)
        # From now on it keeps to this one, also if another is all that a restart has left.
        self._playing, self._wanted = character, character.name
        news = self._unheard(answer["inbox"], answer["news"])
        ending = ["NEWS:", *news] if news else ["No news." * (tool == WAIT.name)]
        return answer["ok"], "\n".join(filter(None, [greeting, answer["text"], *ending]))

    async def choose(self, word: str) -> str:
        """With no word, it only lists them."""
        found = await self._characters()
        if not word:
            return _listed(found)
        if (character := self._pick(found, word)) != self._playing:
            await self.leave()
        self._wanted = word
        return f"Your calls now go to {character}."

    async def leave(self) -> None:
        character, self._playing = self._playing, None
        with suppress(UserError):
            if character and character.address in running(self._home):
                await self._post(character, "leave")

    def _unheard(self, inbox: str, news: Mapping[str, str]) -> list[str]:
        """Calls that run side by side all bring the same, and an order must come only once."""
        heard = self._heard if inbox == self._inbox else 0
        self._inbox, self._heard = inbox, max([heard, *map(int, news)])
        return [words for number, words in news.items() if words and int(number) > heard]

    async def _characters(self) -> list[Character]:
        if not (addresses := running(self._home)):
            raise UserError(
                "No game is running with its API on. Ask the player to add the line "
                f"`api: {{port: 9000}}` to {self._home.settings} and to start the game, or to run "
                "`uoplugin connect HOST:PORT --account NAME --web`. Then call again: this server "
                "needs no restart."
            )
        if not (found := list(filter(None, await asyncio.gather(*map(self._who, addresses))))):
            raise UserError(
                "No character is in the game. Call again once the player has logged in."
            )
        return found

    async def _who(self, address: Address) -> Character | None:
        with suppress(UserError):  # Such as a recording, which can only be watched.
            if name := (await self._send(address, "GET", "character", None))["name"]:
                return Character(name, address)
        return None

    def _pick(self, found: list[Character], word: str) -> Character:
        fitting = [each for each in found if not word or each.goes_by(word)]
        if self._playing in fitting:
            return self._playing
        if len(fitting) == 1:
            return fitting[0]
        trouble = "There are several" if fitting else f"{quoted(word)} is not in the game"
        raise UserError(f"{trouble}. {_listed(found)} Ask your user which, then call character.")

    async def _post(self, character: Character, route: str, **more: object) -> Any:
        caller = {"key": self._key, "name": self.name, "inbox": self._inbox, "heard": self._heard}
        return await self._send(character.address, "POST", route, caller | more)

    async def _send(self, address: Address, method: str, route: str, body: object) -> Any:
        try:
            reply = await self._http.request(
                method,
                f"{address.url}/api/agent/{route}",
                json=body,
                headers={"Authorization": f"Bearer {address.token}"},
                timeout=LONGEST_CALL if route == "call" else BRIEFLY,
            )
        except httpx2.TransportError:
            raise UserError(
                "The game has closed, or does not answer. The call may have been carried out, so "
                "look before you repeat it."
            ) from None
        if reply.is_success:
            return reply.content and reply.json()
        is_ours = reply.headers.get("content-type") == "application/json"
        raise UserError(
            reply.json()["error"] if is_ours else f"The game said: {reply.reason_phrase}."
        )


def _listed(characters: list[Character]) -> str:
    return f"In the game: {', '.join(map(str, characters))}."
