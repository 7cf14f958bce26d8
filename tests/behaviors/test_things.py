from tests.reflexes.playing import equipped, once, trace


def test_using_a_bag_opens_it():
    arena = equipped()
    bag = arena.give("bag")
    arena.run(1)
    arena.play(once("use: bag"))
    arena.run(2)
    assert trace(arena, "test") == ["use bag: done"]
    assert arena.core.world.get(bag.serial).opened


def test_using_one_thing_on_another():
    arena = equipped()
    arena.hurt(20)
    arena.play(once("use: {item: bandage, on: me}"))
    arena.run(2)
    assert arena.me.bandaging
    assert trace(arena)[0].endswith("done")


def test_a_cursor_that_the_rule_did_not_expect_is_cancelled():
    arena = equipped()
    arena.play(once("use: bandage"))
    arena.run(2)
    assert trace(arena, "test") == ["use bandage: failed (it asks for a target)"]
    assert [cursor.fate for cursor in arena.ledger.cursors] == ["cancelled"]
    assert arena.client.cursors_shown == []


def test_a_use_with_no_effect_times_out():
    arena = equipped()
    arena.play(once("use: garlic"))
    arena.run(3)
    assert trace(arena, "test") == ["use garlic: timed out (nothing seemed to happen)"]


def test_the_next_step_does_not_get_a_cursor_that_trails_its_prompt():
    arena = equipped(lag=0.1, batched=False)
    arena.hurt(50)
    arena.play(once("try: [use: bandage]", "cast: greater heal"))
    arena.run(8)
    assert [(cursor.purpose, cursor.fate) for cursor in arena.ledger.cursors] == [
        ("bandage", "cancelled"),
        ("greater heal", "answered"),
    ]
