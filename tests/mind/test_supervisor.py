import pytest

from tests.mind import scripted
from tests.mind.scene import MISSPELT, REWRITE, STACK, VERBS, zombie_fight
from tests.mind.scripted import after, write_instincts
from uoplugin.errors import UserError
from uoplugin.home.folders import Home
from uoplugin.home.settings import MindSettings
from uoplugin.home.stacks import StackStore
from uoplugin.mind.endpoint import Endpoint
from uoplugin.mind.schedule import Cues
from uoplugin.mind.supervisor import TRIES, Supervisor

EDITED = STACK + "  - name: rest\n    do: [stop]\n"


class Game:
    """A supervisor with a real store and a real connection, and a situation that tests set."""

    def __init__(self, folder, url):
        self.home = Home(folder)
        self.home.create()
        self.save(STACK)
        self.store = StackStore(self.home)
        self.situation = zombie_fight()
        self.told = []
        endpoint = Endpoint(MindSettings(model="tiny", base_url=url), self.home)
        self.supervisor = Supervisor(
            endpoint, self.store, frozenset(), lambda: self.situation, self.told.append
        )

    def save(self, text):
        (self.home.instincts / "fight.yaml").write_text(text)

    def become(self, situation):
        self.situation = situation

    def turn(self, *orders, signal=None):
        cues = Cues(list(orders))
        if signal:
            cues.add_signal("travel", signal)
        return self.supervisor.take_turn(cues)

    @property
    def in_force(self):
        return self.store.load("fight", "Ada", VERBS).text


@pytest.fixture
def game(tmp_path, server):
    return Game(tmp_path, server.url)


def test_a_quiet_heartbeat_changes_nothing_and_says_nothing(game, server):
    assert game.turn() == 1
    assert "a zombie" in server.requests[0].prompt
    assert (game.in_force, game.told) == (STACK, [])


@pytest.mark.parametrize("reply", [write_instincts(REWRITE), scripted.fenced(REWRITE.rstrip())])
def test_a_rewrite_comes_into_force_and_the_model_hears_so(game, server, reply):
    server.queue(reply)
    game.turn()
    assert game.in_force == REWRITE
    game.turn()
    assert REWRITE in server.requests[1].prompt
    assert "YOUR LAST REWRITE was accepted" in server.requests[1].prompt


def test_the_same_stack_again_is_not_written(game, server):
    server.queue(write_instincts(STACK + "\n"))
    game.turn()
    assert [path.name for path in game.home.instincts.iterdir()] == ["fight.yaml"]


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        (write_instincts(MISSPELT), "yaml:10: unknown verb 'atack'; did you mean 'attack'?"),
        (write_instincts(REWRITE.replace("40", "5")), "is pinned"),
        (write_instincts(REWRITE.replace("attack: it", "say: hi")), "mind.allow"),
        (scripted.tool_call("write_instincts", '{"yaml": "name'), "as one string"),
        (scripted.tool_call("write_instincts", '{"yaml": {"instincts": []}}'), "as one string"),
        (write_instincts(REWRITE + "# \ud83d"), "was refused"),
        (scripted.tool_call("attack", "{}"), "the only tool is"),
        (scripted.text("<think>Hm.</think>"), "was empty"),
    ],
)
def test_errors_go_back_to_the_model(game, server, reply, words):
    server.queue(reply, write_instincts(REWRITE))
    assert game.turn() == 2
    assert words in server.requests[1].prompt
    assert (game.in_force, game.told) == (REWRITE, [])


def test_tries_are_bounded_and_the_player_is_told_once(game, server):
    server.otherwise = write_instincts(MISSPELT)
    assert [game.turn(), game.turn()] == [TRIES, TRIES]
    assert MISSPELT in server.requests[1].prompt
    assert server.requests[2].prompt == server.requests[1].prompt
    assert game.in_force == STACK
    [notice] = game.told
    assert "atack" in notice


def test_a_runaway_rewrite_is_not_sent_back(game, server):
    server.queue(write_instincts(MISSPELT + "      - stop\n" * 400))
    game.turn()
    first, second = (request.prompt for request in server.requests)
    assert "was refused" in second
    assert len(second) < 2 * len(first)


def test_an_answer_that_was_cut_off_is_never_used_and_gets_more_room(game, server):
    server.queue(scripted.text(f"```yaml\n{REWRITE}", finish_reason="length"))
    game.turn()
    game.turn()
    first, second, later = (request.body["max_tokens"] for request in server.requests)
    assert min(second, later) > first + 2000
    assert game.in_force == STACK


@pytest.mark.parametrize("reply", [scripted.text(None), scripted.text("a", finish_reason="length")])
def test_a_model_that_never_gives_a_whole_answer_is_down(game, server, reply):
    server.otherwise = reply
    with pytest.raises(UserError, match=r"mind\.model"):
        game.turn()
    assert len(server.requests) == TRIES


@pytest.mark.parametrize("rewrite", [REWRITE, MISSPELT], ids=["valid", "invalid"])
def test_the_players_edit_wins_and_the_model_looks_again(game, server, rewrite):
    server.queue(after(lambda: game.save(EDITED), write_instincts(rewrite)))
    assert game.turn() == 2
    assert game.in_force == EDITED
    assert EDITED in server.requests[1].prompt
    assert rewrite not in server.requests[1].prompt


@pytest.mark.parametrize(
    "later", [None, zombie_fight(character="Bo"), zombie_fight(stack_name="survive")]
)
def test_a_rewrite_of_what_is_no_longer_in_play_is_dropped(game, server, later):
    server.queue(after(lambda: game.become(later), write_instincts(REWRITE)))
    game.turn()
    assert [path.name for path in game.home.instincts.iterdir()] == ["fight.yaml"]


@pytest.mark.parametrize("situation", [None, zombie_fight(playing=False)])
def test_no_call_is_made_while_stopped_or_logged_out(game, server, situation):
    game.become(situation)
    assert game.turn(signal="arrived") == 0
    game.become(zombie_fight())
    game.turn()
    [request] = server.requests
    assert "arrived" not in request.prompt


def test_an_order_is_answered_while_stopped_and_then_stands(game, server):
    game.become(zombie_fight(playing=False))
    server.queue(write_instincts(REWRITE, "I will\nfight."))
    game.turn("fight back")
    assert game.told == ["Mind: I will fight. (stack rewritten)"]
    game.become(zombie_fight())
    game.turn()
    assert 'new: "fight back"' in server.requests[0].prompt
    assert 'standing: "fight back"' in server.requests[1].prompt
    assert len(game.told) == 1


def test_the_player_learns_when_the_model_only_says_yes(game, server):
    server.queue(scripted.text("Done! " * 100))
    game.turn("fight back")
    [said] = game.told
    assert said.endswith("... (stack unchanged)")
    assert len(said) < 250


def test_an_order_needs_a_character(game, server):
    game.become(None)
    assert game.turn("fight back") == 0
    assert "in the game" in game.told[0]


def test_another_character_inherits_no_order(game, server):
    game.turn("fight back")
    game.become(zombie_fight(character="Bo"))
    game.turn()
    assert "fight back" not in server.requests[1].prompt


def test_orders_and_signals_outlast_a_failure(game, server):
    server.queue(scripted.error(500))
    with pytest.raises(UserError):
        game.turn("fight back", signal="arrived")
    game.turn()
    assert 'new: "fight back"' in server.requests[1].prompt
    assert 'SIGNAL from "travel": "arrived"' in server.requests[1].prompt


def test_the_mind_waits_while_the_players_file_is_broken(game, server):
    game.save(MISSPELT)
    assert game.turn("fight back") == 0
    assert "mended" in game.told[0]
    game.save(STACK)
    game.turn()
    assert 'new: "fight back"' in server.requests[0].prompt


def test_a_rewrite_that_cannot_be_saved_is_not_the_models_to_mend(game, server):
    game.home.history.write_text("in the way")
    server.queue(write_instincts(REWRITE))
    with pytest.raises(UserError, match="cannot be saved"):
        game.turn()
    assert (len(server.requests), game.in_force) == (1, STACK)
