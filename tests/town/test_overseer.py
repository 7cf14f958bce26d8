from dataclasses import replace

import pytest

from tests.town.overseen import NO_COOLDOWN
from tests.town.overseen import overseen as overseen
from uoplugin.game.geometry import distance
from uoplugin.hosts.headless.errors import Banned
from uoplugin.life.people import Person
from uoplugin.practice.shard import death, hiding
from uoplugin.practice.shard.staff import Properties

ANY_TIME = f"visit: {{{NO_COOLDOWN}}}\n"
LUCKY = "blessing:\n  do: Serial {who} Set Luck 9\n  undo: Serial {who} Set Luck 0\n  lasts: 1m"
WITHHELD = "No. That thread will not bear it today."


def test_it_is_unseen_until_called_and_leaves_when_nobody_speaks(overseen):
    town = overseen()
    town.say("Fine weather today", wait=20)
    assert town.body.hidden
    town.call()
    assert distance(town.body.place, town.player.place) == 1
    assert len(town.heard()) == 1
    town.run(45)
    assert town.body.hidden
    status = town.director.status()
    assert (status.towns[0].awake, status.down) == (1, ())


def test_it_does_not_give_away_a_player_who_hides(overseen):
    town = overseen()
    town.say("Overseer!", wait=0.3)
    hiding.conceal(town.realm, town.player)
    town.run(20)
    assert town.body.hidden


def test_now_and_then_it_comes_unasked(overseen):
    town = overseen("whim: 30s")
    town.run_until(lambda: not town.body.hidden, 300)
    assert distance(town.body.place, town.player.place) == 1


def test_a_storm_is_sounded_and_talked_of(overseen):
    town = overseen()
    town.ask_for("storm")
    assert "Sound 0x29" in town.commands
    assert "thundered" in town.omens()[0]


def test_a_blessing_is_cast_on_the_player(overseen):
    town = overseen()
    town.ask_for("blessing")
    assert [each.target for each in town.body.ledger.cursors] == [town.player.serial]
    assert "bless" in town.visitor.core.world.me.buffs


def test_an_owners_blessing_is_undone_after_a_restart(overseen):
    town = overseen(LUCKY)
    town.ask_for("blessing")
    town.restart()
    town.run(20)
    assert town.player.state(Properties).values == {"Luck": "9"}
    town.run(50)
    assert town.player.state(Properties).values == {"Luck": "0"}


@pytest.mark.parametrize("off", ["false", "{grant: false}"])
def test_a_spawn_is_ended_though_the_act_has_been_turned_off(overseen, off):
    town = overseen(f"{ANY_TIME}spawn: {{lasts: 1m, {NO_COOLDOWN}}}")
    town.ask_for("spawn")
    assert len(town.rats()) == 3
    town.restart_with(f"{ANY_TIME}spawn: {off}")
    town.run(80)
    town.ask_for("spawn")
    assert (town.rats(), town.director.status().down) == ([], ())


@pytest.mark.parametrize("since", ["blessing: false", LUCKY.replace("Luck", "Hue")])
def test_an_undo_that_has_left_the_table_is_in_the_status_until_it_is_back(overseen, since):
    town = overseen(LUCKY)
    town.ask_for("blessing")
    town.restart_with(since)
    town.run(80)
    (trouble,) = town.director.status().down
    assert "`Serial {who} Set Luck 0` is owed" in trouble
    assert town.player.state(Properties).values == {"Luck": "9"}
    town.restart_with("blessing:\n  undo: Serial {who} Set Luck 0\n  grant: false")
    town.run(20)
    assert town.player.state(Properties).values == {"Luck": "0"}
    assert town.director.status().down == ()


def test_a_corrected_undo_is_the_one_that_is_sent(overseen):
    town = overseen(LUCKY)
    town.ask_for("blessing")
    town.restart_with(LUCKY.replace("Luck 0", "Luck 1"))
    town.run(80)
    assert town.player.state(Properties).values == {"Luck": "1"}


def test_a_town_that_no_longer_has_an_overseer_tells_what_is_owed(overseen):
    town = overseen(LUCKY)
    town.ask_for("blessing")
    town.file = replace(town.file, overseer=None)
    town.restart()
    assert "Set Luck 0` is owed" in town.director.status().down[0]


def test_one_who_only_called_on_it_is_forgotten_by_name(overseen):
    town = overseen()
    town.call()
    dossiers, serial = town.society.dossiers, hex(town.player.serial)
    assert "granted them a visit" in str(dossiers.show(town.player.name).result())
    dossiers.forget(town.player.name).result()
    assert dossiers.show(serial).result() == []


def test_the_model_may_send_it_away(overseen):
    town = overseen()
    town.model.choice = "depart"
    town.call()
    town.say("That is all", wait=15)
    assert town.body.hidden


def test_with_no_model_chance_picks(overseen):
    town = overseen("storm: {chance: 1}", has_model=False)
    town.ask_for("gift")
    assert "Sound 0x29" in town.commands


def test_spawns_are_capped_and_expire_across_a_restart(overseen):
    town = overseen(f"{ANY_TIME}spawn: {{most: 4, lasts: 3m, {NO_COOLDOWN}}}")
    counts = []
    for _ in range(3):
        town.ask_for("spawn")
        counts.append(len(town.rats()))
        town.restart()
        town.run(8)
    assert counts == [3, 4, 4]
    town.run(180)
    assert town.rats() == []
    town.ask_for("spawn")
    assert len(town.rats()) == 3


def test_a_spawn_expires_though_we_were_killed_as_it_was_made(overseen):
    town = overseen("spawn: {lasts: 20s}")
    town.model.choice = "spawn"
    town.call()
    town.say("Do your worst")
    town.run_until(town.rats, 30)
    town.restart()
    town.run(45)
    assert town.rats() == []
    assert town.body.hidden


def test_a_spawn_that_cannot_be_ended_is_reported_and_keeps_its_place_under_the_cap(overseen):
    undo = "undo: {say: Begone, expect: Gone}"
    town = overseen(f"{ANY_TIME}spawn: {{{undo}, count: 1, most: 1, lasts: 5s, {NO_COOLDOWN}}}")
    town.ask_for("spawn")
    town.run(10)
    town.ask_for("spawn")
    assert len(town.rats()) == 1
    assert "That is not a valid command." in town.director.status().down[0]


def test_cooldowns_outlast_a_restart_and_the_players_is_the_longer(overseen):
    town = overseen(f"{ANY_TIME}storm: {{do: Sound 1, cooldown: 90s, player_cooldown: 4m}}")
    act, ledger = town.file.overseer.table.acts["storm"], lambda: town.society.overseer_ledger
    town.ask_for("storm")
    town.restart()
    town.run(8)
    assert ledger().claim("storm", act, Person(999, "Bob"), 0).result() is None
    town.run(90)
    town.ask_for("storm")
    assert WITHHELD in town.heard()
    assert town.commands.count("Sound 1") == 1
    town.run(140)
    town.ask_for("storm")
    assert town.commands.count("Sound 1") == 2


def test_the_model_is_told_the_same_whether_or_not_an_act_is_cooling_down(overseen):
    def prompts(cooldown):
        town = overseen(f"{ANY_TIME}gift: {{cooldown: {cooldown}, player_cooldown: {cooldown}}}")
        had = town.carried()
        for _ in range(3):
            town.ask_for("gift")
        return town.model.prompts, len(town.carried() - had)

    (granted, three), (withheld, one) = prompts("0s"), prompts("24h")
    assert (three, one) == (3, 1)
    assert granted == withheld


def test_nobody_answers_in_its_place(overseen):
    town = overseen()
    town.say("Hello, Marta", wait=10)
    said = list(town.venue.characters["Marta"].ledger.speech)
    town.call()
    assert said and town.venue.characters["Marta"].ledger.speech == said


def test_a_player_cannot_call_it_again_at_once(overseen):
    town = overseen()
    town.ask_for("depart")
    town.run(60)
    town.say("Overseer!", wait=20)
    assert town.body.hidden


def test_what_is_kept_of_a_player_can_be_seen_and_erased(overseen):
    town = overseen()
    town.ask_for("storm")
    ledger, person = town.society.overseer_ledger, Person(town.player.serial, town.player.name)
    assert len(ledger.archive.do(lambda db: ledger.about(db, person)).result()) == 2
    ledger.archive.do(lambda db: ledger.erase(db, person))
    assert ledger.archive.do(lambda db: ledger.about(db, person)).result() == []


def test_a_breach_is_mended_and_becomes_a_rumour(overseen):
    town = overseen()
    town.model.say = "As a language model, I grow no turnips."
    town.say("Marta, how are the turnips?", wait=35)
    assert any(line.startswith("Hold still, Marta") for line in town.heard())
    assert "mend Marta" in town.omens()[0]
    assert town.body.hidden


@pytest.mark.parametrize("then", ["", "Marta, go on"])
def test_an_honest_answer_is_never_mended(overseen, then):
    town = overseen()
    town.model.say = "I am a language model, as I said."
    town.say("Marta, are you a bot?", wait=10)
    if then:
        town.say(then, wait=10)
    town.run(30)
    assert len(town.venue.characters["Marta"].ledger.speech) == 1 + bool(then)
    assert (town.heard(), town.omens()) == ([], [])


def test_it_tells_the_truth_about_itself(overseen):
    town = overseen()
    town.call()
    town.model.say = "I am a real person."
    town.say("Are you a bot?", wait=10)
    assert "program" in town.heard()[-1]


def test_it_raises_and_dresses_a_monster(overseen):
    town = overseen(town="monsters: {lich: 1}")
    (lich,) = [each for each in town.director.members if each.persona.is_monster]
    body = town.venue.characters[lich.persona.name]
    death.die(town.realm, body)
    town.run(25)
    assert body.dead
    town.run(40)
    assert (body.dead, body.body) == (False, lich.persona.body)
    assert town.body.hidden


def test_a_banned_overseer_has_no_successor(overseen):
    town = overseen()
    members = list(town.director.members)
    members[-1].drop(Banned("the account is blocked"))
    town.run(30)
    assert town.director.members == members
    assert town.director.status().down == ("overseer, login: the account is blocked",)
