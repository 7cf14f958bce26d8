from dataclasses import replace
from itertools import pairwise

import pytest

from tests.town.company import ASH, ELM, FAR, GREETER, TOWNS, Company, write_town
from uoplugin.errors import UserError
from uoplugin.home.folders import Home
from uoplugin.hosts.headless.errors import Banned, Refused, TurnedAway, Unavailable
from uoplugin.life.muse import Purpose, Silence, Voice
from uoplugin.practice.shard import creatures, death, wounds
from uoplugin.practice.shard.species import SPECIES, TOWNSFOLK
from uoplugin.protocol.from_shard.login import Restrictions
from uoplugin.town import director
from uoplugin.town.playbook import Playbook
from uoplugin.town.status import State

AWAKE, DORMANT = {State.AWAKE}, {State.DORMANT}


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    """Loading the verbs would be most of each test."""
    folder = tmp_path_factory.mktemp("home")
    return folder, Playbook(Home(folder), print)


@pytest.fixture
def start(tmp_path, shared):
    companies = []

    def start(more="", *, only=(), beside=None, settle=20, own_home=False, **options):
        folder, playbook = (tmp_path, None) if own_home else shared
        file = replace(write_town(folder, more, **options), memory=tmp_path / "town.db")
        company = Company(folder, file, only=only, beside=beside, playbook=playbook)
        companies.append(company)
        if settle:
            company.run(settle)
        return company

    yield start
    for company in companies:
        company.close()


def answers(company, town="Ash"):
    """What the town says when the player hails it."""
    before = [len(company.body(each).ledger.speech) for each in company.of(town)]
    company.player.player.type("ahoy")
    company.run(1.5)
    said = zip(company.of(town), before, strict=True)
    return [line for each, n in said for line in company.body(each).ledger.speech[n:]]


def test_logins_are_paced_and_every_town_fills(start):
    company = start("director: {logins_a_second: 2}")
    times = [time for time, _ in company.venue.attempts]
    assert len(times) == 5 and all(b - a >= 0.499 for a, b in pairwise(times))
    status = company.director.status()
    assert [(each.name, each.dormant, each.away) for each in status.towns] == [
        ("Ash", 3, 0),
        ("Elm", 2, 0),
    ]
    assert status.down == ()


def test_only_the_town_that_a_player_comes_to_wakes_and_it_does_so_at_once(start):
    company = start()
    company.move(ASH)
    company.run(0.05)
    assert (company.states("Ash"), company.states("Elm")) == (AWAKE, DORMANT)
    assert answers(company) == ["Well met"] * 3
    company.run(100)
    assert company.director.status().towns[0].players == 1
    company.move(FAR)
    company.run(50)
    assert company.states("Ash") == AWAKE
    company.run(15)
    assert company.states("Ash") == DORMANT
    assert all(company.body(each).online for each in company.members)


def test_a_dormant_character_does_nothing_and_keeps_its_cooldowns(start):
    stack = """instincts:
    - {name: mutter, cooldown: 2s, do: [say: mutter]}
    - {name: proclaim, cooldown: 1h, do: [say: hear ye]}"""
    company = start(stack=stack)
    said = company.body(company.members[0]).ledger.speech
    before = len(said)
    company.run(60)
    assert len(said) == before
    company.move(ASH)
    company.run(10)
    assert len(said) > before and said.count("hear ye") == 1


def test_with_no_dormancy_all_stay_awake(start):
    assert start("director: {dormant_after: 0s}", settle=100).states("Elm") == AWAKE


def test_a_wound_wakes_its_victim_alone(start):
    company = start(
        stack="instincts:\n- {name: cry, when: me.hits < 60, once: true, do: [say: Ow]}"
    )
    victim, *others = company.of("Ash")
    wounds.hurt(company.realm, company.body(victim), 50)
    company.run(0.1)
    assert company.body(victim).ledger.speech == ["Ow"]
    assert {each.state for each in others} == DORMANT


@pytest.mark.parametrize(
    "species",
    [
        SPECIES["sheep"],
        SPECIES["banker"],
        TOWNSFOLK,
        replace(TOWNSFOLK, name="Al", title="the bard"),
    ],
)
def test_the_shards_own_keep_nobody_awake(start, species):
    company = start()
    creatures.spawn(company.realm, species, ASH)
    company.run(8)
    assert company.states("Ash") == DORMANT
    assert company.director.status().towns[0].players == 0


def test_the_cast_of_another_process_is_not_taken_for_players(start):
    ash = start(only=["ash"])
    elm = start(only=["Elm"], beside=ash)
    assert (len(ash.members), len(elm.members)) == (3, 2)
    ash.move(ASH, elm.body(elm.members[0]))
    ash.run(0.5)
    assert ash.states("Ash") == DORMANT and elm.states("Elm") == DORMANT


def test_an_unknown_town_is_refused_with_those_that_there_are(start):
    with pytest.raises(UserError, match="no town 'Oak', only Ash, Elm"):
        start(only=["Oak"])


def test_a_traveller_finishes_its_journey_unwatched_and_wakes_nobody(start):
    company = start(stack="")
    company.run_until(lambda: company.states("Ash") == company.states("Elm") == DORMANT)
    traveller = company.of("Ash")[0]
    traveller.life.day.set_out(company.society.towns["Elm"])
    company.run_until(lambda: not traveller.life.busy, 200)
    assert abs(company.body(traveller).place.x - ELM.x) <= 6 and company.states("Elm") == DORMANT
    company.run_until(lambda: traveller.state is State.DORMANT)


def test_dormant_characters_are_woken_to_set_out(start):
    company = start("day: 5m", stack="", towns=TOWNS.replace("journeys: 0", "journeys: 1"))
    company.run_until(lambda: any(each.life.day.is_visiting for each in company.members), 900)


def test_one_who_drops_comes_back_as_the_same_persona_and_plays(start):
    company = start()
    member = company.members[0]
    company.venue.kick(member)
    assert company.director.status().down == ("1 of the cast: the practice shard hung up",)
    company.move(ASH)
    company.run(5)
    assert company.members[0] is member and company.director.status().down == ()
    assert len(answers(company)) == 3


def test_while_the_shard_is_down_the_waits_grow_and_then_all_return(start):
    company = start()
    company.venue.refusal = lambda member: Unavailable("the shard is down")
    for member in company.members:
        company.venue.kick(member)
    company.run(600)
    assert company.director.status().down == ("5 of the cast: the shard is down",)
    assert len(company.venue.attempts) < 5 * 15
    company.venue.refusal = lambda member: None
    company.run_until(lambda: all(each.is_in for each in company.members), 125)


def test_the_banned_get_a_successor_who_is_kept(start):
    company = start()
    banned = company.members[0]
    company.venue.refusal = lambda member: member is banned and Banned("blocked")
    company.venue.kick(banned)
    company.run(10)
    successor = company.members[0]
    assert successor.is_in and successor.persona.name != banned.persona.name
    assert successor.persona.trade == banned.persona.trade
    assert start(settle=0).members[0].persona == successor.persona


def test_a_shard_that_bans_every_newcomer_is_not_sent_one_after_another(start):
    company = start()
    company.venue.refusal = lambda member: Banned("blocked")
    company.venue.kick(company.members[0])
    company.run(600)
    assert len(company.venue.attempts) == 5 + 2
    assert company.members[0].state is State.REFUSED


def test_one_who_stays_dead_gets_a_successor_also_in_its_party(start):
    towns = """towns:
    - name: Ash
      centre: [1100, 1100]
      cast: [{name: Ann}, {name: Bob}]
      parties: [{name: the Watch, members: [Ann, Bob]}]"""
    company = start("director: {dead_for: 2m}", towns=towns)
    ghost = company.body(company.members[0])
    death.die(company.realm, ghost)
    company.run(110)
    assert company.members[0].persona.name == "Ann"
    company.run(20)
    successor = company.members[0]
    assert successor.persona.name != "Ann" and successor.is_in and not ghost.online
    assert successor.life.party is company.members[1].life.party


@pytest.mark.parametrize("fate", ["killed", "banned"])
def test_a_place_whose_holders_never_last_gets_only_three_successors(start, fate):
    company = start("director: {dead_for: 10s}")
    for _ in range(6):
        if (member := company.members[0]).is_in and fate == "banned":
            member.drop(Banned("blocked"))
        elif member.is_in and not member.core.world.me.dead:
            death.die(company.realm, company.body(member))
        company.run(30)
    assert len(company.venue.characters) == 5 + 3
    (down,) = company.director.status().down
    assert ("blocked" if fate == "banned" else "dead, and not replaced") in down


def test_one_who_is_left_dead_gets_a_successor_later(start, monkeypatch):
    monkeypatch.setattr(director, "MOST_SUCCESSORS", 1)
    monkeypatch.setattr(director, "SETTLED_AFTER", 100)
    company = start("director: {dead_for: 10s}")
    for _ in range(2):
        death.die(company.realm, company.body(company.members[0]))
        company.run(30)
    assert company.members[0].core.world.me.dead
    company.run(70)
    assert not company.members[0].core.world.me.dead and company.director.status().down == ()


def test_a_wrong_password_ends_it_after_three_tries(start):
    company = start(settle=0)
    company.venue.refusal = lambda member: Refused("wrong password")
    with pytest.raises(UserError, match="lets none of the cast in: wrong password"):
        company.run(10)
    assert len(company.venue.attempts) == 3


def test_a_limit_on_accounts_stops_further_tries_and_the_rest_play(start):
    company = start(settle=0)
    company.venue.refusal = lambda member: (
        member is not company.members[0] and TurnedAway("no room")
    )
    company.run(600)
    assert company.members[0].is_in and len(company.venue.attempts) == 4
    assert company.director.status().down[0] == "3 of the cast: no room"


def test_the_restriction_mask_is_obeyed_and_told_once(start):
    company = start()
    for member in company.members:
        company.body(member).send(Restrictions(1 << 8))
    company.move(ASH)
    assert answers(company) == []
    assert sum("forbids looping scripts" in line for line in company.told) == 1
    assert "forbids looping scripts" in company.director.status().down[0]


def test_one_characters_fault_does_not_stop_the_rest(start):
    company = start()
    company.members[0].core.think = lambda now: 1 / 0
    company.move(ASH)
    assert len(answers(company)) == 2
    assert company.director.status().down[0].startswith("faults: ")


def test_a_saved_stack_is_compiled_once_for_all_and_a_broken_one_changes_nothing(start, tmp_path):
    company = start(own_home=True)
    company.move(ASH)
    for text in GREETER.replace("Well met", "Good day"), "instincts: [{name: x, do: [sya: hi]}]":
        (tmp_path / "instincts" / "own.yaml").write_text(text)
        company.playbook.reload()
        company.run(2)
        assert answers(company) == ["Good day"] * 3
    assert len({id(each.core.stack) for each in company.members}) == 1
    assert "own.yaml:1" in company.director.status().down[0]


def test_the_homes_hooks_are_called_for_the_awake_alone(start, tmp_path):
    (tmp_path / "hooks").mkdir()
    (tmp_path / "hooks" / "mine.py").write_text(
        "def on_appear(mobile, life, tell):\n"
        "    if mobile.name == 'a sheep':\n"
        "        tell(f'sheep in {life.persona.town}')\n"
    )
    company = start(own_home=True)
    company.move(ASH)
    for place in ASH, ELM:
        creatures.spawn(company.realm, SPECIES["sheep"], place)
    company.run(1)
    assert [line for line in company.told if "sheep" in line] == ["sheep in Ash"] * 3


def test_with_the_model_down_a_player_is_answered_and_the_status_says_so(start):
    def ask(prompt, purpose):
        raise Silence("nothing answers there")

    mind = "mind: {model: m, base_url: 'http://127.0.0.1:1/v1', allow: [speech]}"
    company = start(mind, stack="")
    company.society.muse.use(Voice(ask, 100))
    company.society.muse.cooldowns[Purpose.HAIL] = 1e9
    member = company.members[0]
    company.move(company.body(member).place)
    company.run(2)
    company.player.player.type(f"{member.persona.name}, who are you?")
    said = company.body(member).ledger.speech
    company.run_until(lambda: any(member.persona.name.split()[0] in line for line in said), 30)
    assert company.director.status().down == ("model: nothing answers there",)


def deafened(company, member):
    """As a napping one is on a socket."""
    company.body(member).deliver = lambda packet: None
    assert member.client.nap > 0
    return member


def test_a_neighbour_who_sees_a_wound_ends_the_victims_nap_and_no_other(start):
    company = start()
    victim, *others = company.of("Ash")
    wounds.hurt(company.realm, company.body(deafened(company, victim)), 50)
    company.run(0.05)
    assert victim.client.nap == 0 and all(each.client.nap for each in others)


def test_a_neighbour_who_sees_a_player_ends_the_naps_around_it(start):
    company = start()
    sleeper = deafened(company, company.of("Ash")[0])
    company.move(ASH)
    company.run(0.05)
    assert sleeper.client.nap == 0 and all(each.client.nap for each in company.of("Elm"))


def test_one_with_no_neighbour_to_rouse_it_never_naps(start):
    company = start(towns=TOWNS.replace("population: 2", "population: 1"))
    (hermit,) = company.of("Elm")
    assert hermit.state is State.DORMANT and hermit.client.nap == 0
