from tests.session.table import saying
from uoplugin.reflexes.trigger import Trigger


def conditions_evaluated_for(hand_over, table, monkeypatch):
    session, now, looks, look = table.session, table.arena.now, [], Trigger.look
    with monkeypatch.context() as patch:
        patch.setattr(Trigger, "look", lambda *given: looks.append(1) or look(*given))
        hand_over(session.core.status)
        session.think(now)
    return len(looks)


def test_a_reader_has_no_condition_evaluated_again(table, monkeypatch):
    table.start(saying("ouch", when="me.hits < 0"))
    table.arena.run(3)
    assert conditions_evaluated_for(table.session.post, table, monkeypatch) == 1
    # The loader's thread may post a job at any moment.
    table.until(lambda: conditions_evaluated_for(table.session.peek, table, monkeypatch) == 0)


def test_readers_come_one_at_a_time_and_after_the_reflexes(table):
    table.start(saying("ouch", when="me.hits < 5"))
    table.arena.run(3)
    session, now, seen = table.session, table.arena.now, []
    for _ in range(2):
        session.peek(lambda: seen.append(session.core.under_way()))
    session.post(lambda: setattr(session.core.world.me, "hits", 1))
    assert session.think(now) == now
    assert seen == [{"talk"}]
    session.think(now)
    assert len(seen) == 2
