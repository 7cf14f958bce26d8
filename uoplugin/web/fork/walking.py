"""The fork's actions of the legs."""

import time

from fastapi import Request
from starlette.concurrency import run_in_threadpool

from uoplugin.errors import UserError
from uoplugin.game.geometry import Direction, Place, distance
from uoplugin.remote.remote import Remote
from uoplugin.rules.kinds import DIRECTIONS
from uoplugin.terrain.moves import SAME_FLOOR, Goal, Route, Sliced
from uoplugin.web.fork.outcomes import ACTS, Action, Coordinate, Height, Serial, TheErrands, thing
from uoplugin.web.fork.scene import Scene, TheScene, Trip, new_router
from uoplugin.web.fork.shapes import Shape
from uoplugin.world.things import Item

LONGEST_PLANNING = 1.0

router = new_router(prefix="/actions", dependencies=ACTS)


class Move(Shape):
    direction: str | None = None
    direction_index: int | None = None
    run: bool = False


class Destination(Shape):
    x: Coordinate | None = None
    y: Coordinate | None = None
    z: Height | None = None


class PlaceOrThing(Destination):
    serial: Serial | None = None


class Path(Action):
    path_found: bool
    path_length: int
    error: str | None = None


class Departure(Action):
    active: bool
    goal_x: int
    goal_y: int
    tiles_remaining: int
    error: str | None = None


class Resync(Action):
    sent: bool


@router.post("/move", status_code=202)
async def move(errands: TheErrands, body: Move) -> Action:
    """One step, or only a turn if the character faces another way."""
    way = DIRECTIONS.get((body.direction or "").lower())
    index = way if body.direction_index is None else body.direction_index
    if index is None or not 0 <= index < len(Direction):
        raise UserError("Give `direction`, such as n or northeast, or `directionIndex`, 0 to 7.")
    return await errands.do("take_step", direction=Direction(index).name, run=body.run)


@router.post("/pathfind")
async def pathfind(errands: TheErrands, scene: TheScene, body: PlaceOrThing) -> Path:
    """Sets off for a tile, or for the tile next to a thing, and says how long the way is."""
    goal = None if body.serial else await run_in_threadpool(_goal, scene, body)
    to = goal or body.serial or 0
    length, error = await run_in_threadpool(_measure, scene.remote, to)
    number = await errands.start("goto", place=_written(to) if isinstance(to, Goal) else thing(to))
    action = await errands.outcome(number)
    return Path(**dict(action), path_found=not error, path_length=length, error=error)


@router.post("/travel")
async def travel(
    request: Request, errands: TheErrands, scene: TheScene, body: Destination
) -> Departure:
    """Sets off. `travel` in `/api/player` shows the progress."""
    goal = await run_in_threadpool(_goal, scene, body)
    number = await errands.start("goto", place=_written(goal))
    request.app.state.trip = Trip(Place(goal.x, goal.y), goal.z, errands.latest)
    action = await errands.outcome(number)
    active = not errands.latest.done()
    return Departure(
        **dict(action),
        active=active,
        goal_x=goal.x,
        goal_y=goal.y,
        tiles_remaining=distance(scene.me, goal) if active or action.cause else 0,
        error=action.cause,
    )


@router.post("/stopwalk", status_code=202)
async def stopwalk(errands: TheErrands) -> Action:
    """Ends a `pathfind` or a `travel`. The instincts may still walk."""
    return await errands.do("goto", place="me")  # A newer errand that walks ends the older ones.


@router.post("/opendoor", status_code=202)
async def opendoor(errands: TheErrands) -> Action:
    """The one that the character faces."""
    return await errands.do("open_door")


@router.post("/resync")
async def resync(errands: TheErrands) -> Resync:
    action = await errands.do("resync")
    return Resync(**dict(action), sent=not action.cause)


def _goal(scene: Scene, body: Destination) -> Goal:
    """Scripts pass 0 for a height that they do not know, so it counts only if a floor is there."""
    if body.x is None or body.y is None:
        raise UserError("Give `x` and `y`.")
    ground, z = scene.situation.ground, body.z
    floors = ground.apart().levels(body.x, body.y) if ground else ()
    is_a_floor = z is not None and any(abs(floor - z) <= SAME_FLOOR for floor in floors)
    return Goal(body.x, body.y, z if is_a_floor else None)


def _written(goal: Goal) -> list[int]:
    return [goal.x, goal.y] if goal.z is None else [goal.x, goal.y, goal.z]


def _measure(remote: Remote, to: Goal | int) -> tuple[int, str | None]:
    """The steps to a goal or a serial, or why there are none. The core plans a slice at a time."""
    world = remote.around.core.world

    def planning() -> Sliced[tuple[int, str | None]]:
        if isinstance(to, Goal):
            goal = to
        elif found := world.get(to):
            root = world.root(found) if isinstance(found, Item) else found
            goal = Goal(root.x, root.y, root.z, within=1)
        else:
            return 0, "it is out of view"
        route: Route | None = yield from world.footing.plan(world.steps.spot, goal)
        return (0, "no path") if route is None else (len(route), None)

    def advance() -> tuple[int, str | None] | None:
        try:
            return next(work)
        except StopIteration as done:
            result: tuple[int, str | None] = done.value
            return result

    work, deadline = planning(), time.monotonic() + LONGEST_PLANNING
    while time.monotonic() < deadline:
        if measured := remote.peek(advance):
            return measured
    return 0, "timeout"
