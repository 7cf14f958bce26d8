"""The world as plain text, laid out as the fork's scripts expect it."""

import time
from dataclasses import replace

from fastapi.responses import PlainTextResponse

from uoplugin.game.items import graphics_of
from uoplugin.game.landmarks import FACETS
from uoplugin.mind.view.sightings import A_DOOR, ME, Sighting, sightings
from uoplugin.mind.view.text_map import HEIGHT, WIDTH, Terrain, text_map
from uoplugin.web.fork import shapes
from uoplugin.web.fork.scene import Scene, TheScene, hits_percentage, new_router, spoken
from uoplugin.wording import one_line
from uoplugin.world.things import Item, Mobile, Notoriety

MOST_SKILLS, MOST_LINES = 6, 20
LONGEST_NAME, LONGEST_LINE = 22, 200

router = new_router()

_RULE = "─" * 76
_COMPASS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")
_ROW = "{:1}  {:10}  {:22} {:10} {:>4}  {:>3}  {:>4} {:>4}  {}"
# Of two things on one tile, the earlier here is drawn.
_KEY = {
    ME: "you", "G": "guard", "N": "NPC", "H": "human player", "M": "creature", "A": "animal",
    "%": "corpse", A_DOOR: "door", "$": "gold", "p": "potion", "r": "reagent", "s": "scroll",
    "b": "bandage", "C": "container", "w": "weapon", "a": "armor", "f": "food", "i": "item",
    Terrain.BLOCKED: "impassable", Terrain.WATER: "water", Terrain.STAIRS: "stairs",
    Terrain.UNKNOWN: "unknown",
}  # fmt: skip
_ITEM_MARKS = {
    mark: graphics_of(*kinds)
    for mark, *kinds in (
        ("%", "corpse"), ("$", "gold"), ("p", "potions"), ("r", "all reagents"), ("s", "scrolls"),
        ("b", "bandage"), ("C", "containers"), ("w", "weapons"), ("f", "food"),
        ("a", "armor", "clothes", "shields"),
    )
}  # fmt: skip


@router.get("/summary", response_class=PlainTextResponse)
def summary(scene: TheScene) -> str:
    """The status, vitals, skills, a 41x21 map with its key, who and what is near, the journal."""
    sections = [[_status(scene)], ["Not in game."]]
    if scene.in_game:
        things = {each.serial: each for each in (*scene.snapshot.mobiles, *scene.snapshot.ground)}
        rows, total = sightings(scene.situation)
        rows = [replace(row, mark=_mark(row, things[row.serial], scene)) for row in rows]
        rows.sort(key=lambda row: (isinstance(things[row.serial], Item), row.distance))
        table = _table([(row, things[row.serial]) for row in rows], total, scene)
        sections[1:] = _character(scene), _map(rows, scene), table, _journal(scene)
    text = "".join(f"{_RULE}\n" + "".join(f"  {line}\n" for line in each) for each in sections)
    return f"{text}{_RULE}\n"


def _status(scene: Scene) -> str:
    minutes, seconds = divmod(int(time.time() - scene.remote.started), 60)
    uptime = f"{minutes}m{seconds:02}s" if minutes < 60 else f"{minutes // 60}h{minutes % 60:02}m"
    shard = one_line(scene.extras.shard or "—", LONGEST_LINE)
    return f"{'IN GAME' if scene.in_game else 'offline'}  •  {shard}  •  up {uptime}"


def _character(scene: Scene) -> list[str]:
    me, stats, cursor = scene.me, scene.stats(), scene.extras.cursor
    facet = (
        FACETS[me.facet].title().replace(" ", "") if me.facet < len(FACETS) else f"Map{me.facet}"
    )
    flags = "  [WAR]" * me.war + "  [DEAD]" * me.dead
    if cursor:
        flags += f"  [TARGET CURSOR ACTIVE — {shapes.TARGET_TYPES[cursor.intent]}]"
    lines = [
        f"{one_line(me.name, LONGEST_LINE)}  (0x{me.serial:08X})  {facet}  "
        f"({me.x}, {me.y}, {me.z})  facing {_COMPASS[me.direction]}{flags}",
        f"HP {me.hits}/{me.hits_max}  MP {me.mana}/{me.mana_max}  "
        f"Stam {me.stamina}/{me.stamina_max}  Gold {me.gold:,}  Wt {me.weight}/{me.weight_max}",
    ]
    if stats.followers:
        lines.append(f"Pets: {stats.followers}/{stats.followers_max}")
    best = sorted(scene.skills(), key=lambda skill: -skill.value)[:MOST_SKILLS]
    if shown := [f"{skill.name} {skill.value:.1f}" for skill in best if skill.value]:
        lines.append(f"Skills: {'  '.join(shown)}")
    return lines


def _mark(row: Sighting, thing: Mobile | Item, scene: Scene) -> str:
    if isinstance(thing, Item):
        marks = (mark for mark, graphics in _ITEM_MARKS.items() if thing.graphic in graphics)
        return A_DOOR if row.kind == "door" else next(marks, "i")
    if thing.dead:
        return "%"
    if row.kind != "person":
        is_harmless = row.kind == "animal" or thing.notoriety in (
            Notoriety.INNOCENT,
            Notoriety.ALLY,
        )
        return "A" if is_harmless and thing.serial not in scene.snapshot.hostiles else "M"
    title = scene.snapshot.titles.get(thing.serial, "")
    if not title and thing.notoriety is not Notoriety.INVULNERABLE:
        return "H"
    return "G" if "guard" in title else "N"


def _map(rows: list[Sighting], scene: Scene) -> list[str]:
    drawn = sorted(rows, key=lambda row: list(_KEY).index(row.mark), reverse=True)
    _, *picture = text_map(scene.situation).draw(drawn).split("\n")
    used = {*"".join(picture), *(row.mark for row in rows)}
    key = "  ".join(f"{mark}={words}" for mark, words in _KEY.items() if mark in used)
    return [f"KEY  {key}", f"MAP  {WIDTH // 2}t E/W  {HEIGHT // 2}t N/S  (N↑)", *picture]


def _table(rows: list[tuple[Sighting, Mobile | Item]], total: int, scene: Scene) -> list[str]:
    if not rows:
        return ["No other entities in range."]
    lines = [_ROW.format("", "SERIAL", "NAME", "TYPE", "DIST", "DIR", "DX", "DY", "STATUS")]
    for row, thing in rows:
        name, status = one_line(row.name, LONGEST_NAME), ""
        if isinstance(thing, Mobile):
            status = _condition(thing, scene)
        else:
            name = one_line(scene.name_of(thing), LONGEST_NAME) or f"0x{thing.graphic:04X}"
            name += f" x{thing.amount}" if thing.amount > 1 and row.mark != "%" else ""
        way = "here" if row.direction is None else _COMPASS[row.direction]
        who = row.mark, f"0x{row.serial:08X}", name, _KEY[row.mark]
        lines.append(_ROW.format(*who, f"{row.distance}t", way, row.dx, row.dy, status).rstrip())
    return [*lines, f"... and {total - len(rows)} more"] if total > len(rows) else lines


def _condition(mobile: Mobile, scene: Scene) -> str:
    flags = {
        "para": mobile.frozen,
        "pois": mobile.poisoned,
        "war": mobile.war,
        "hostile": mobile.serial in scene.snapshot.hostiles,
    }
    hits = f"{hits_percentage(mobile)}%" if mobile.hits_max else "?"
    words = " ".join(word for word, holds in flags.items() if holds)
    return f"{shapes.NOTORIETIES[mobile.notoriety]}  HP {hits}  {words}"


def _journal(scene: Scene) -> list[str]:
    return [
        time.strftime("%H:%M:%S  ", time.localtime(happening.time))
        + one_line(f"[{line.name}] {line.text}" if line.name else line.text, LONGEST_LINE)
        for happening, line in spoken(scene.remote)[-MOST_LINES:]
    ] or ["Journal empty."]
