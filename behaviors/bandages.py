"""Bandaging."""

from uoplugin.api import (
    HANDS,
    ITEM_KINDS,
    Failed,
    Game,
    Intent,
    Message,
    Mobile,
    Steps,
    TooSoon,
    distance,
    packets,
    verb,
)

REACH = 2

CAUSES: dict[int, str] = {
    Message.BANDAGE_NOT_HURT: "not hurt",
    Message.BANDAGE_TOO_FAR: "too far away",
    Message.BANDAGE_CANNOT_HEAL: "that cannot be healed",
    Message.BANDAGE_NOT_ON_THAT: "bandages do not work on that",
    Message.BANDAGE_NO_ROOM_TO_RISE: "nobody can be resurrected there",
}


@verb(needs=HANDS, supplies=[ITEM_KINDS["bandage"]])
def bandage(game: Game, who: Mobile | None = None) -> Steps:
    """Bandages a person, pet or ghost, by default oneself. The hands are free until it ends.

    Done when: The bandage ends. It waits for one that is already running, yours too.
    Fails when: There is none, the patient is not hurt or not within 2 tiles, or a resurrection
      fails.
    Channels: The hands only until it is applied.
    See: verbs/fighting.md#healing
    """
    patient = who or game.me
    if game.bandaging:
        game.free(HANDS)
        yield from game.finish_bandaging()
        raise TooSoon  # start afresh: the need may have passed
    if patient is game.me and patient.hits >= patient.hits_max and not patient.poisoned:
        raise Failed(CAUSES[Message.BANDAGE_NOT_HURT])
    if distance(game.me, patient) > REACH:
        raise Failed(CAUSES[Message.BANDAGE_TOO_FAR])
    roll = yield from game.find(ITEM_KINDS["bandage"])
    with game.commit():
        yield from game.request_cursor(packets.DoubleClick(roll.serial), Intent.HELPFUL, CAUSES)
        # The shard answers in order, so by now it has told of a bandage that lag had kept from us.
        if game.bandaging:
            raise TooSoon
        yield from game.target(patient)
        yield from game.expect(game.told(Message.BANDAGE_BEGUN), CAUSES)
    game.free(HANDS)
    if failure := (yield from game.finish_bandaging()):
        raise Failed(failure)
