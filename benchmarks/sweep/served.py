"""REST and MCP. The caller, the server, the session and its shard are all in this process."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial

from anyio.from_thread import start_blocking_portal
from httpx2 import Response
from mcp import Client

from benchmarks.sweep.inputs import INSTINCTS, MOBILES, Inputs
from benchmarks.sweep.measure import Reading, typical
from tests.web.served import Served
from uoplugin.home.folders import Home
from uoplugin.mcp_server.server import server_for
from uoplugin.practice.countryside import LANDMARKS, countryside
from uoplugin.remote.remote import GLANCE_LIFE

FORKS = ("status", "summary", "player", "world", "world/mobiles", "journal", "gumps")
SETTINGS = "autostart: true\nmind: {rehearse: false}\n"
"""Rehearsal has a part of its own."""

Timings = Callable[[Served, Inputs], Iterator[Reading]]
_let_the_glance_lapse = partial(time.sleep, GLANCE_LIFE)


def rest(home: Home, inputs: Inputs) -> Iterator[Reading]:
    return _at_each_size(home, inputs, _requests)


def mcp(home: Home, inputs: Inputs) -> Iterator[Reading]:
    return _at_each_size(home, inputs, _tool_calls)


def _at_each_size(home: Home, inputs: Inputs, timings: Timings) -> Iterator[Reading]:
    for instincts, mobiles in zip(INSTINCTS, MOBILES, strict=True):
        with closing(Served(Home(home.path / str(instincts)))) as served:
            arena, town = served.open(inputs.stack(instincts), SETTINGS).arena, LANDMARKS["town"]
            arena.realm.atlas = arena.core.world.atlas = countryside()
            arena.teleport(town.x - arena.at().x, town.y - arena.at().y)
            inputs.market(arena, mobiles)
            yield from served.in_real_time(list, timings(served, inputs))


def _requests(served: Served, inputs: Inputs) -> Iterator[Reading]:
    def call(method: str, path: str, body: object = None) -> Response:
        reply = served.http.request(method, f"/api/{path}", json=body, headers=served.bearer)
        return reply.raise_for_status()

    def save() -> None:
        revision = call("GET", stack).json()["revision"]
        call("PUT", stack, {"text": inputs.stack(instincts), "revision": revision})

    core, stack = served.arena.core, "stacks/survive"
    instincts, mobiles = len(core.stack.instincts), len(core.world.mobiles)
    state = typical(partial(call, "GET", "state"), _let_the_glance_lapse)
    yield Reading("`GET /api/state`: mobiles", mobiles, state)
    forks = [typical(partial(call, "GET", path), _let_the_glance_lapse) for path in FORKS]
    yield Reading("The fork's slowest `GET`: mobiles", mobiles, max(forks))
    for feature, job in {
        "`GET /api/why`": partial(call, "GET", "why"),
        "`GET /api/in-force`": partial(call, "GET", "in-force"),
        "`POST /api/steps`, which send nothing": partial(
            call, "POST", "steps", {"steps": "wait: 1ms"}
        ),
        "`POST /api/stacks/NAME/check`": lambda: call(
            "POST", f"{stack}/check", {"text": inputs.stack(instincts)}
        ),
        "`GET`, then `PUT /api/stacks/NAME`": save,
    }.items():
        yield Reading(f"{feature}: instincts", instincts, typical(job))


def _tool_calls(served: Served, inputs: Inputs) -> Iterator[Reading]:
    def call(tool: str, **arguments: object) -> None:
        result = portal.call(client.call_tool, tool, arguments)
        assert not result.is_error, result.content

    def put() -> None:
        when = f"me.weight > {inputs.randint(900, 10**6)}"
        call("put_instinct", yaml=f"{{name: new, when: {when}, do: [drink: heal potion]}}")

    core = served.arena.core
    instincts, mobiles = len(core.stack.instincts), len(core.world.mobiles)
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(Client(server_for(served.home))) as client,
    ):
        yield Reading("`look`: mobiles", mobiles, typical(partial(call, "look")))
        for tool, job in {
            "manual": partial(call, "manual"),
            "read_stack": partial(call, "read_stack"),
            "trace": partial(call, "trace"),
            "act": partial(call, "act", steps="wait: 1ms"),
            "put_instinct": put,
        }.items():
            yield Reading(f"`{tool}`: instincts", instincts, typical(job))
