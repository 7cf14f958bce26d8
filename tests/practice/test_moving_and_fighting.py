from tests.practice.wire import outline, tap
from uoplugin.game.geometry import Direction, distance
from uoplugin.game.messages import Message
from uoplugin.practice.arena import Arena
from uoplugin.practice.shard.ledger import CLIENT
from uoplugin.practice.shard.species import SPARROW, TOWNSFOLK, ZOMBIE, Build
from uoplugin.protocol.from_shard.player import StepAccepted, StepRefused
from uoplugin.protocol.to_shard import Attack, SetWarMode, StatusRequest, Step


def test_the_first_step_in_a_new_direction_only_turns():
    arena = Arena(lag=0.1)
    goal = arena.at(dx=3)
    arena.player.walk(Direction.EAST, 3)
    arena.run(2)
    assert arena.me.place == goal
    assert [sent.packet.sequence for sent in arena.sent(Step)] == [0, 1, 2, 3]


def test_the_sequence_wraps_to_one():
    arena = Arena()
    goal = arena.at(dy=260)
    arena.player.walk(Direction.SOUTH, 260, run=True)
    arena.run(60)
    assert [sent.packet.sequence for sent in arena.sent(Step)][254:258] == [254, 255, 1, 2]
    assert arena.me.place == goal


def test_the_client_does_not_try_a_wall_on_its_map():
    arena = Arena()
    arena.wall((0, 2))
    arena.player.walk(Direction.SOUTH, 4)
    arena.run(5)
    assert len(arena.sent(Step)) == 1


def test_a_refusal_takes_the_steps_in_flight_with_it():
    arena = Arena(lag=0.7)
    arena.wall((0, 2), on_map=False)
    goal, packets = arena.at(dy=1), tap(arena)
    arena.player.walk(Direction.SOUTH, 4, run=True)
    arena.run(3)
    assert outline(packets) == [StepAccepted, *[StepRefused] * 3]
    assert arena.me.place == arena.client.place == goal


def test_the_client_stays_at_most_five_steps_ahead():
    arena = Arena(lag=3)
    arena.player.walk(Direction.SOUTH, 10, run=True)
    arena.run(2.9)
    assert len(arena.sent(Step)) == 5


def test_things_come_into_view_at_eighteen_tiles_and_are_asked_their_status():
    arena = Arena()
    baker, apple = arena.spawn(TOWNSFOLK, dy=19), arena.lay("apple", dy=19)
    arena.run(1)
    assert not arena.core.world.mobiles
    arena.player.walk(Direction.SOUTH)
    arena.run(1)
    assert arena.core.world.get(baker.serial).name == "a baker"
    assert arena.core.world.get(apple.serial)
    assert [sent.packet.serial for sent in arena.sent(StatusRequest, CLIENT)] == [baker.serial]
    arena.teleport(dy=25, who=baker)
    arena.run(0)
    assert not arena.core.world.mobiles


def test_a_zombie_goes_round_a_pillar_and_the_others_stay_put():
    arena = Arena(build=Build(melee=0))
    arena.wall((2, 0))
    zombie = arena.spawn(ZOMBIE, dx=5)
    others = [arena.spawn(SPARROW, dx=-1), arena.spawn(TOWNSFOLK, dy=1)]
    arena.run_until(lambda: arena.me.hits < 100)
    assert distance(zombie.place, arena.me.place) == 1
    assert [other.opponent for other in others] == [None, None]


def test_a_kill_leaves_a_corpse_and_no_opponent():
    arena = Arena()
    arena.wield("katana")
    baker = arena.spawn(TOWNSFOLK, dx=1)
    arena.player.send(SetWarMode(True))
    arena.player.send(Attack(baker.serial))
    arena.run_until(lambda: baker.dead)
    arena.run(0)
    world = arena.core.world
    assert [(item.graphic, item.amount) for item in world.ground()] == [(0x2006, baker.body)]
    assert (world.opponent, world.mobiles) == (None, {})


def test_death_takes_everything_and_resurrection_gives_the_body_back():
    arena = Arena()
    potion = arena.give("heal potion")
    arena.hurt(100)
    arena.player.use(potion)
    arena.run(10)
    assert arena.core.world.me.dead
    assert (arena.me.hits, arena.count("heal potion")) == (0, 0)
    assert arena.times_told(Message.GHOST_CANNOT) == 1
    arena.resurrect()
    arena.run(0)
    assert not arena.core.world.me.dead
