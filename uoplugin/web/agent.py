"""The routes of `uoplugin mcp`. They act as the mind, never as the player."""

import asyncio
import math
import time
from collections.abc import Callable
from typing import Any

from fastapi import APIRouter, Depends, HTTPException, Request
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool

from uoplugin.mind.agent.chair import Agent
from uoplugin.remote import agent
from uoplugin.web.acting import Strict
from uoplugin.web.guard import TheRemote, needs_token

SOONEST_POLL, POLL = 0.001, 0.03

router = APIRouter(prefix="/api/agent", tags=["agent"], dependencies=[Depends(needs_token)])


class Caller(Strict):
    key: str = Field(min_length=1, max_length=64, description="Tells this agent from any other.")
    name: str = Field(pattern=r"\S", max_length=200, description="For the player to see.")
    inbox: str = Field("", max_length=64, description="From the last answer.")
    heard: int = Field(0, description="The number of the last news had from that inbox.")

    def agent(self) -> Agent:
        return Agent(self.key, self.name, self.inbox, self.heard)


class Call(Caller):
    tool: str = Field(max_length=64)
    arguments: dict[str, Any] = Field(default_factory=dict)


class Character(BaseModel):
    name: str = Field(description="Empty if none is in the game.")


@router.get("/character")
def character(remote: TheRemote) -> Character:
    """Whose mind an agent would be here."""
    return Character(name=agent.character(remote))


@router.post("/call")
async def call(remote: TheRemote, body: Call, request: Request) -> agent.Answer:
    """Calls one of the tools of `uoplugin mcp`. The caller becomes the mind."""
    began = time.monotonic()
    visit = await run_in_threadpool(agent.Visit, remote, body.agent(), body.tool, body.arguments)
    await _until(visit.is_answered, math.inf, request)
    await _until(visit.has_heard_enough, began + visit.patience, request)
    return await run_in_threadpool(visit.finish)


@router.post("/leave", status_code=204)
def leave(remote: TheRemote, body: Caller) -> None:
    """Gives up being the mind."""
    agent.leave(remote, body.agent())


async def _until(condition: Callable[[], bool], end: float, request: Request) -> None:
    """Most calls take a few milliseconds, so it looks often at first."""
    pause = SOONEST_POLL
    while not condition() and time.monotonic() < end:
        if await request.is_disconnected():
            raise HTTPException(408, "The caller has hung up.")
        await asyncio.sleep(pause)
        pause = min(1.25 * pause, POLL)
