import pytest

from tests.rules.scenes import Scene, condition
from uoplugin.protocol.from_shard.player import Opponent, PartyMembers
from uoplugin.rules.scope import Unavailable
from uoplugin.world.things import LineKind, Skill


@pytest.fixture
def scene():
    return Scene()


def test_nearest_passes_over_the_dead_and_the_shunned_and_breaks_ties_by_serial(scene):
    scene.hostile("a corpse", 1, dead=True)
    scene.scope.shunned = {scene.hostile("a ghoul", 1).serial}
    scene.hostile("a lich", 2, serial=900)
    zombie = scene.hostile("a zombie", -2, serial=800)
    scene.mobile("a sparrow", 1)
    assert scene.value("nearest(hostiles)") is zombie
    assert scene.value("nearest(hostiles, within=2)") is zombie
    assert scene.value("nearest(hostiles, within=1)") is None
    assert scene.value("count(hostiles)") == 3
    assert scene.value("count(mobiles, within=1)") == 2


def test_named_takes_whole_words(scene):
    scene.mobile("a pirate", 1)
    rat = scene.mobile("a giant Rat", 2)
    assert scene.value("nearest(mobiles, named='RAT')") is rat


def test_groups_and_distances(scene):
    dog, iolo = scene.mobile("a dog", -1, pet=True), scene.mobile("Iolo", 3, body=400)
    scene.apply(PartyMembers((iolo.serial, scene.world.me.serial)))
    scene.apply(Opponent(dog.serial))
    assert scene.value("nearest(pets)") is scene.value("opponent") is dog
    assert scene.value("nearest(people)") is scene.value("nearest(party)") is iolo
    assert scene.value("distance(nearest(people))") == 3
    assert scene.value("distance(nearest(people), opponent)") == 4


def test_items_on_the_ground(scene):
    scene.carry("gold", 500)
    gold = scene.drop("gold", 30, 2)
    scene.drop("gold", 5, 9)
    corpse = scene.drop("corpse", 400, 1)
    assert scene.value("nearest(items)") is corpse
    assert scene.value("nearest(gold)") is gold
    assert scene.value("count(gold, within=3)") == 30
    assert scene.value("count(corpses, within=3)") == 1


def test_count_adds_up_stacks_at_any_depth(scene):
    scene.carry("heal potion", 2)
    scene.carry("heal potion", 3, inside=scene.carry("bag", opened=True))
    for source in ("count('Heal Potions')", "count(heal potion)", "count(0x0F0C)"):
        assert scene.value(source) == 5
    assert scene.holds("count(bandage) == 0")


def test_an_unopened_backpack_is_unknown(scene):
    scene.world.backpack.opened = False
    with pytest.raises(Unavailable, match="backpack has not been opened"):
        scene.holds("count(bandage) == 0")


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("count(bandage)", True),
        ("count(bandage) >= 5", True),
        ("4 < count(bandage)", True),
        ("count(bandage) < 5", False),
        ("count(bandage) == 0", False),
        ("count(bandage) != 0", True),
        ("count(gold) + count(bandage) > 4", True),
        ("count(bandage) > 5", None),
        ("count(bandage) <= 5", None),
        ("count(bandage) == 5", None),
        ("10 > count(bandage)", None),
        ("10 - count(bandage) > 0", None),
        ("count(bandage) > count(gold)", None),
        ("count(gold) == 0", None),
        ("not count(gold)", None),
    ],
)
def test_with_an_unopened_bag_only_what_is_certain_is_answered(scene, source, expected):
    scene.carry("bandage", 5)
    scene.carry("pouch")
    if expected is None:
        with pytest.raises(Unavailable, match="a bag has not been opened"):
            scene.holds(source)
    else:
        assert scene.holds(source) is expected


def test_skills_and_buffs(scene):
    scene.world.me.skills["magery"] = Skill(72.5, 70, 100)
    scene.world.me.buffs = frozenset({"bless"})
    assert scene.holds("skill('Magery') == 72.5 and buff(bless) and not buff('curse')")
    with pytest.raises(Unavailable, match="healing"):
        scene.value("skill(healing)")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("HAIL, friend!", True),
        ("well... met", True),
        ("a hailstorm", False),
        ("well we met", False),
        ("A\u0300 VOUS", True),
    ],
)
def test_heard_takes_whole_words(scene, text, expected):
    scene.say(text, scene.mobile("Iolo", 1))
    assert scene.holds("heard('hail', 'Well met', 'à vous')") is expected


def test_a_phrase_can_be_computed(scene):
    iolo = scene.mobile("Iolo", 1)
    line = scene.say("Where is dupre?", iolo)
    scene.say("Never mind.", iolo)
    assert scene.holds("heard('hail', me.name)")
    assert scene.scope.heard_line is line


def test_only_what_others_say_is_heard(scene):
    iolo = scene.mobile("Iolo", 1)
    scene.say("hail", scene.world.me)
    scene.say("hail", name="System")
    scene.say("hail", serial=0x4000_0123, name="a sign")
    for kind in (LineKind.SYSTEM, LineKind.LABEL, LineKind.SPELL):
        scene.say("hail", iolo, kind)
    assert not scene.holds("heard('hail')")
    line = scene.say("hail", iolo, LineKind.WHISPER)
    assert scene.holds("heard('hail')")
    assert (scene.scope.it, scene.scope.heard_line) == (iolo, line)


def test_answered_and_old_lines_are_not_heard(scene):
    iolo = scene.mobile("Iolo", 1)
    scene.say("hail", iolo, time=1)
    second, third = scene.say("ho", iolo, time=2), scene.say("hail", iolo, time=3)
    scene.scope.heard_since = 2
    assert scene.holds("heard('hail') or heard('ho')")
    assert scene.scope.heard_line is second
    scene.scope.heard_after = second.number
    assert scene.holds("heard('hail') or heard('ho')")
    assert scene.scope.heard_line is third
    scene.scope.heard_after = third.number
    assert not scene.holds("heard('hail') or heard('ho')")


def test_a_line_that_fails_the_rest_hides_no_later_one(scene):
    source = "heard('hail') and it.distance < 3"
    scene.say("hail", serial=77, name="Afar")
    scene.say("hail", scene.mobile("Shamino", 9))
    scene.say("nice weather", scene.mobile("Jaana", 1))
    assert not scene.holds(source)
    assert scene.scope.heard_line is None
    assert condition(source).explain(scene.scope).endswith("it.distance is 9")
    line = scene.say("hail", scene.mobile("Iolo", 1))
    assert scene.holds(source)
    assert (scene.scope.it.name, scene.scope.heard_line) == ("Iolo", line)


def test_two_heards_mean_one_line_but_a_lone_not_heard_means_every_line(scene):
    iolo = scene.mobile("Iolo", 1)
    scene.say("buy", iolo)
    scene.say("horse", iolo)
    assert not scene.holds("heard('buy') and heard('horse')")
    assert not scene.holds("not heard('buy')")
    scene.say("I would buy a horse", iolo)
    assert scene.holds("heard('buy') and heard('horse')")


def test_a_speaker_out_of_view_has_only_a_name(scene):
    scene.say("hail", kind=LineKind.GUILD, serial=77, name="Iolo")
    assert scene.holds("heard('hail') and it.name == 'iolo' and not it.in_view")
    with pytest.raises(Unavailable, match="out of view"):
        scene.holds("heard('hail') and it.distance > 3")


@pytest.mark.parametrize(("bit", "source"), [(15, "nearest(hostiles)"), (26, "heard('hail')")])
def test_the_shards_restrictions_are_obeyed(scene, bit, source):
    scene.world.restrictions = (2**64 - 1) ^ (1 << bit)
    assert not scene.holds(source)
    scene.world.restrictions = 1 << bit
    with pytest.raises(Unavailable, match="the shard does not allow"):
        scene.holds(source)
