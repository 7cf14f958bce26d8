"""The fork's routes that only read."""

import time
from datetime import datetime
from typing import Annotated

from fastapi import HTTPException, Query

from uoplugin.game.bodies import PEOPLE
from uoplugin.mind.view.text_map import HEIGHT, WIDTH, Terrain, text_map
from uoplugin.remote.errors import NotFound
from uoplugin.web.fork import shapes
from uoplugin.web.fork.scene import (
    JOURNAL_LENGTH,
    Scene,
    TheScene,
    entry_of,
    layer_name,
    moment,
    new_router,
    spoken,
)
from uoplugin.web.guard import TheRemote
from uoplugin.web.refusals import Refusal
from uoplugin.world.snapshot import copied
from uoplugin.world.things import Item, Mobile

router = new_router()

_BODIES = {
    body: (race, ("Male", "Female")[index % 2])
    for race, living_and_dead in {
        "HUMAN": (400, 401, 402, 403),
        "ELF": (605, 606, 607, 608),
        "GARGOYLE": (666, 667, 694, 695),
    }.items()
    for index, body in enumerate(living_and_dead)
}


@router.get("/status")
def status(scene: TheScene) -> shapes.Status:
    """`connected` is the same as `inGame`."""
    now, started = time.time(), scene.remote.started
    return shapes.Status(
        connected=scene.in_game,
        in_game=scene.in_game,
        server=scene.extras.shard,
        timestamp=moment(now),
        started_at=moment(started),
        uptime_seconds=now - started,
    )


@router.get("/player")
def player(scene: TheScene) -> shapes.Player:
    return _in_game(scene).player()


@router.get("/player/stats")
def player_stats(scene: TheScene) -> shapes.Stats:
    return _in_game(scene).stats()


@router.get("/player/skills")
def player_skills(scene: TheScene) -> list[shapes.Skill]:
    return scene.skills()


@router.get("/player/inventory")
def player_inventory(scene: TheScene) -> shapes.Item:
    """The backpack."""
    return scene.item(_backpack(scene))


@router.get("/player/equipment")
def player_equipment(scene: TheScene) -> list[shapes.Item]:
    return scene.equipment()


@router.get("/world")
def world(scene: TheScene) -> shapes.World:
    return shapes.World(
        timestamp=moment(scene.glance.time),
        connected=scene.in_game,
        in_game=scene.in_game,
        server=scene.extras.shard,
        player=scene.player() if scene.in_game else None,
        mobiles=world_mobiles(scene),
        items=world_items(scene),
        journal=journal(scene.remote),
    )


@router.get("/world/mobiles")
def world_mobiles(scene: TheScene) -> list[shapes.Mobile]:
    """All in view but the character."""
    return [scene.mobile(mobile) for mobile in scene.snapshot.mobiles]


@router.get("/world/mobiles/{serial}")
def world_mobile(scene: TheScene, serial: int) -> shapes.Mobile:
    return scene.mobile(_mobile(scene.snapshot.mobiles, serial))


@router.get("/world/mobiles/{serial}/paperdoll")
def paperdoll(scene: TheScene, serial: int) -> shapes.Paperdoll:
    """`race` and `gender` go by the body, and are left out for what is not a person."""
    mobile = _mobile((_in_game(scene).me, *scene.snapshot.mobiles), serial)
    live = scene.remote.around.core.world
    worn = scene.remote.peek(lambda: [copied(item) for item in live.equipment(mobile)])
    race, gender = _BODIES.get(mobile.body, (None, None))
    return shapes.Paperdoll(
        serial=serial,
        name=mobile.name,
        title=scene.snapshot.titles.get(serial, ""),
        race=race,
        gender=gender,
        body=mobile.body,
        hue=mobile.hue,
        is_human=mobile.body in PEOPLE,
        equipment=[
            shapes.Worn(
                serial=item.serial,
                layer=layer_name(item),
                graphic=item.graphic,
                hue=item.hue,
                name=scene.name_of(item),
            )
            for item in worn
        ],
    )


@router.get("/world/items")
def world_items(scene: TheScene) -> list[shapes.Item]:
    """Those on the ground."""
    return [scene.item(item) for item in scene.snapshot.ground]


@router.get("/world/items/{serial}")
def world_item(scene: TheScene, serial: int) -> shapes.Item:
    item = scene.items.get(serial)
    if item is None or item.parent is not None:
        raise NotFound(f"No item on the ground has the serial {serial}.")
    return scene.item(item)


@router.get("/world/tiles")
def world_tiles(scene: TheScene) -> shapes.Tiles:
    """The summary's map without those on it. A space is ground that is not known."""
    rows = text_map(_in_game(scene).situation).rows
    return shapes.Tiles(
        player_x=scene.me.x,
        player_y=scene.me.y,
        radius_x=WIDTH // 2,
        radius_y=HEIGHT // 2,
        width=WIDTH,
        height=HEIGHT,
        rows=["".join(row).replace(Terrain.UNKNOWN, " ") for row in rows],
    )


@router.get("/containers/backpack")
def backpack(scene: TheScene) -> shapes.Backpack:
    bag = _backpack(scene)
    return shapes.Backpack(serial=bag.serial, items=scene.contents(bag.serial), opened=bag.opened)


@router.get("/containers/{serial}")
def container(scene: TheScene, serial: int) -> list[shapes.Item]:
    """Empty until it has been opened, with `use`."""
    return scene.contents(serial)


@router.get("/journal")
def journal(
    remote: TheRemote,
    since: datetime | None = None,
    limit: Annotated[int, Query(description="The newest so many; 0 for all.")] = JOURNAL_LENGTH,
) -> list[shapes.JournalEntry]:
    """Oldest first. A `since` with no time zone is local time."""
    lines = spoken(remote)
    if since:
        first = since if since.tzinfo else since.replace(tzinfo=datetime.now().astimezone().tzinfo)
        lines = [(happening, line) for happening, line in lines if moment(happening.time) >= first]
    return [entry_of(*each) for each in lines[-max(limit, 0) :]]


@router.get("/screenshot", status_code=501, response_model=Refusal)
async def screenshot() -> None:
    """A plugin cannot serve this."""
    raise HTTPException(501, "A plugin cannot see the client's screen. /api/summary has a map.")


def _in_game(scene: Scene) -> Scene:
    if not scene.in_game:
        raise NotFound("No character is in the game.")
    return scene


def _backpack(scene: Scene) -> Item:
    if not (bag := _in_game(scene).backpack):
        raise NotFound("The character has no backpack.")
    return bag


def _mobile(mobiles: tuple[Mobile, ...], serial: int) -> Mobile:
    for mobile in mobiles:
        if mobile.serial == serial:
            return mobile
    raise NotFound(f"No mobile in view has the serial {serial}.")
