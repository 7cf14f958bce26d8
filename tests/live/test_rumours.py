"""What two townsfolk make of a player on a real server."""

import time

from uoplugin.api import LineKind, packets
from uoplugin.api.life import Life, Persona, Society, Town
from uoplugin.extensions.listeners import Listeners
from uoplugin.extensions.registry import Extensions
from uoplugin.life.archive import Archive
from uoplugin.life.muse import Muse

NOTICING = "{name: s, instincts: [{name: notice, when: new_face(), do: [look_over: it]}]}"


def give_life(stage, name, society, listeners):
    stage.core.life = life = Life(Persona(name=name), society, stage.world)
    stage.events.clear()

    def announce():
        while stage.events:
            listeners.announce(stage.events.pop(0), stage.world, life)

    stage.watchers.append(announce)


def test_a_player_is_noticed_quoted_and_mourned(shard):
    ada = shard.stage(name="Ada")
    bea, ann = ada.stranger(0, 1, "Bea"), ada.stranger(4, 0, "Ann")
    archive = Archive(None, time.time, threaded=False)
    society = Society(archive, Muse(time.time, print), [Town("Yew", ada.at())])
    extensions = Extensions((), lambda: None)
    extensions.started.set()
    listeners = Listeners(extensions, print, print, threaded=False)

    def is_up(text):
        return ada.happens(lambda: text in board(), 15)

    def board():
        return [each.text for each in society.rumours.board("Yew").result()]

    ann.set(strength=100)
    ann.skill("tactics", 100), ann.skill("swordsmanship", 100)
    ann.wear("plate chest"), ann.wear("katana")
    ann.command(ann.world.me, "set Fame 10000 Karma -10000 Kills 5 Female true")
    for stage, name in [(ada, "Ada"), (bea, "Bea")]:
        give_life(stage, name, society, listeners)
    ada.play(NOTICING), bea.play(NOTICING)
    assert is_up("Ann has come to Yew.")
    assert board()[0].startswith("The Dread Lady Ann")
    assert board()[0].endswith(", a murderer, was seen in plate armour with a katana.")

    ann.teleport(-3, 0)
    ann.send(packets.Speak("The miller hides gold upstairs", LineKind.WHISPER))
    ann.say("I saw a dragon at the bridge")
    assert is_up("I saw a dragon at the bridge")

    zombie = ann.spawn("zombie", 1, 0, still=True)
    ann.set(zombie, hits=1)
    ann.command(ann.world.me, "set Direction East")  # as ClassicUO turns one who swings
    ann.do("war")
    ann.do("attack: it", it=zombie)
    assert is_up("A zombie was slain in a fight with Ann."), board()

    orc = bea.spawn("orc", -1, 0, still=True)
    bea.skill("wrestling", 100), bea.set(orc, hits=1)
    bea.play("{name: s, instincts: [{name: fight, when: nearest(hostiles), do: [attack: it]}]}")
    assert is_up("An orc was slain in a fight with Bea."), board()

    ann.kill()
    assert is_up("Ann has died.")
    assert len(board()) == 6
    archive.close()
