"""The MCP server. All but two of its tools are answered by the session."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from importlib.metadata import version
from typing import Any

import anyio
import httpx2
from mcp import types
from mcp.server import Server, ServerRequestContext
from mcp.server.stdio import stdio_server

from uoplugin.errors import UserError
from uoplugin.home.folders import Home
from uoplugin.mcp_server.link import Link
from uoplugin.mind.agent import tools
from uoplugin.mind.models.model import Tool
from uoplugin.wording import one_line

CHARACTER = Tool(
    "character",
    "Lists the characters in the game, or with a `name` (or a port) chooses whose mind you are. "
    "Needed only if there are several.",
    {"name": {"type": "string"}},
)
LEAVE = Tool(
    "leave",
    "Stop being the mind, so that the player's own model or another agent can be. Your instincts "
    "play on. Any other call makes you the mind again.",
    {},
)

Context = ServerRequestContext[Link]


def server_for(home: Home, character: str = "") -> Server[Link]:
    @asynccontextmanager
    async def linked(_: Server[Link]) -> AsyncIterator[Link]:
        # The token must never go to a proxy that the environment names.
        async with httpx2.AsyncClient(trust_env=False) as http:
            link = Link(home, http, character)
            try:
                yield link
            finally:
                with anyio.CancelScope(shield=True):
                    await link.leave()

    return Server(
        "uoplugin",
        version=version("uoplugin"),
        instructions=tools.INSTRUCTIONS,
        lifespan=linked,
        on_list_tools=_list_tools,
        on_call_tool=_call_tool,
    )


async def serve(home: Home, character: str) -> None:
    """Until standard input closes."""
    server = server_for(home, character)
    async with stdio_server() as (reader, writer):
        await server.run(reader, writer, server.create_initialization_options())


async def _list_tools(_: Context, __: types.PaginatedRequestParams | None) -> types.ListToolsResult:
    listed = [
        types.Tool(
            name=tool.name,
            description=tool.description,
            input_schema=tools.input_schema(tool),
            annotations=types.ToolAnnotations(read_only_hint=tool in tools.READING),
        )
        for tool in (*tools.TOOLS.values(), CHARACTER, LEAVE)
    ]
    return types.ListToolsResult(tools=listed)


async def _call_tool(context: Context, call: types.CallToolRequestParams) -> types.CallToolResult:
    link = context.lifespan_context
    if client := context.session.client_params:
        link.name = one_line(client.client_info.name, 100) or link.name
    try:
        ok, text = await _answer(link, call.name, call.arguments or {})
    except UserError as error:
        ok, text = False, str(error)
    return types.CallToolResult(content=[types.TextContent(text=text)], is_error=not ok)


async def _answer(link: Link, tool: str, arguments: Mapping[str, Any]) -> tuple[bool, str]:
    match tool:
        case CHARACTER.name:
            return True, await link.choose(str(arguments.get("name") or ""))
        case LEAVE.name:
            await link.leave()
            return True, "You are no longer the mind."
    return await link.call(tool, arguments)
