import weakref

import pytest

from tests.rules.scenes import Scene, condition
from uoplugin.rules import syntax
from uoplugin.rules.context import Context
from uoplugin.rules.expression import Expression
from uoplugin.rules.problems import Mistake
from uoplugin.rules.scope import Unavailable


@pytest.fixture
def scene():
    scene = Scene()
    scene.hostile("a zombie", 2, hits=5, hits_max=25)
    scene.mobile("a dog", 4, pet=True)
    return scene


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("me.hits_percent > 92 and me.hits_percent < 94", True),
        ("ME.Hits > 5 AND NOT Me.Dead", True),
        ("me.hits > 5 && !me.dead || me.poisoned", True),
        ("me.poisoned == True", False),
        ("me.poisoned != yes", True),
        ("90 < me.hits <= 93", True),
        ("90 < me.hits < 93", False),
        ("me.hits \u2264 93", True),
        ("me.hits_max - me.hits == 1 + 2 * 3", True),
        ("-me.hits / 3 == -31", True),
        ("max(1, abs(-7), min(9, 3)) == 7", True),
        ("me.name == 'DUPRE'", True),
        ("me.name != \u201cdupre\u201d", False),
        ("'UPR' in me.name", True),
        ("me.name in ['Iolo', 'dupre']", True),
        ("me.name not in ('Iolo', 'dupre')", False),
        ("me.direction == north and 'N' == me.direction", True),
        ("nearest(hostiles).notoriety in [murderer, 'Criminal']", True),
        ("nearest(hostiles) is not None", True),
        ("nearest(people) == null", True),
        ("nearest(mobiles) == nearest(hostiles)", True),
        ("nearest(pets) in hostiles", False),
        ("nearest(pets) and it != me", True),
        ("hostiles and not people", True),
        ("(opponent or nearest(pets)).name == 'a dog'", True),
        ("nearest(people).hits < 5 or me.hits > 5", True),
    ],
)
def test_values(scene, source, expected):
    assert scene.holds(source) is expected


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("me.hits / me.gold > 1", "divides by zero"),
        ("9999999999 * 9999999999 > 1", "too large"),
        ("nearest(people).hits < 5", r"nearest\(people\) is nothing"),
        ("not nearest(people).dead", "is nothing"),
        ("distance(me, opponent) < 5", "opponent is nothing"),
        ("nearest(people).hits < 5 or me.dead", "is nothing"),
    ],
)
def test_no_value_is_not_a_crash(scene, source, cause):
    with pytest.raises(Unavailable, match=cause):
        scene.holds(source)


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ("nearest(hostiles)", "a zombie"),
        ("nearest(pets).distance < 9", "a dog"),
        ("nearest(hostiles) and it.dead or nearest(pets)", "a dog"),
        ("nearest(hostiles) and it.dead or me.hits > 0", None),
        ("nearest(hostiles).hits / 0 > 1 or me.hits > 0", None),
        ("nearest(pets) and not nearest(hostiles).dead", "a dog"),
        ("nearest(pets) and me.dead", None),
    ],
)
def test_it_comes_only_from_a_clause_that_held(scene, source, found):
    scene.holds(source)
    assert (scene.scope.it and scene.scope.it.name) == found


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("me.hits < 40%", "`me.hits_percent < 40`"),
        ("me.hits = 40", "write `==`"),
        ("(me.hits = 40)", "write `==`"),
        ("me.hits =< 40", "write `<=`"),
        ("me.hits < 10hp", "not a number"),
        ("me.hits < 1,000", "stray comma"),
        ("me.hits <", "not a complete expression"),
        ("me.dead adn idle", "did you mean `and`?"),
        ("heard('hail)", "quote is not closed"),
        ("nearest(hostiles", "bracket is not closed"),
        ("me.hit_percent < 40", "did you mean `hits_percent`?"),
        ("me.hp_percent < 40", "did you mean `hits_percent`?"),
        ("nearest(hostiles within=3)", "`within` cannot follow `hostiles`"),
        ("hits < 40", "did you mean `me.hits`?"),
        ("neerest(hostiles)", "did you mean `nearest`?"),
        ("nearest(hostils)", "did you mean `hostiles`?"),
        ("nearest(hostiles, witin=3)", "did you mean `within`?"),
        ("nearest(hostiles, within=3, within=4)", "given twice"),
        ("nearest()", "`nearest(what, within=, named=, "),
        ("nearest", "is a function"),
        ("nearest(me)", "expected a group or an item name, but `me` is a mobile"),
        ("nearest(pets).mana > 0", "is a mobile, which has no `mana`"),
        ("count(bandge) > 0", "did you mean `bandage`?"),
        ("skill('majery') > 0", "did you mean `magery`?"),
        ("buff('bles')", "did you mean `bless`?"),
        ("me.notoriety == 'murdrer'", "did you mean `murderer`?"),
        ("heard(hail)", "quotes"),
        ("heard('?')", "no words"),
        ("heard('a' or 'b')", "not a condition"),
        ("me.name == 'a' or 'b'", "not a condition"),
        ("me.hits == 1 or 2", "not a condition"),
        ("me.name < 3", "expected a number, but `me.name` is text"),
        ("hostiles > 2", "count(hostiles)"),
        ("hostiles == 2", "count(hostiles)"),
        ("it.dead", "nothing has set `it`"),
        ("not nearest(pets) and it.dead", "nothing has set `it`"),
        ("nearest(pets) or it.dead", "nothing has set `it`"),
        ("'a' * 9999999 == me.name", "expected a number"),
        ("9 ** 9", "`**` cannot be used"),
        ("me.__class__", "unknown attribute"),
        ("__import__('os')", "unknown function"),
        ("[m for m in pets]", "`for` cannot be used"),
        ("me.name.lower()", "unknown function"),
        ("me.name[0]", "cannot be used here"),
        ("(" * 30 + "idle" + ")" * 30, "nested deeper"),
        ("-" * 400 + "1", "nested deeper"),
        ("me" + ".a" * 240 + "()", "nested deeper"),
        ("idle or " * 70 + "idle", "limit of 500 characters"),
    ],
)
def test_a_wrong_expression_says_how_to_mend_it(source, message):
    with pytest.raises(Mistake) as caught:
        condition(source)
    assert message in str(caught.value)


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("me.hits_percent < 40", "me.hits_percent < 40 is false: me.hits_percent is 93"),
        ("me.hits > 1 and me.poisoned and idle", "me.poisoned is false"),
        ("me.dead or idle", "me.dead is false; idle is false"),
        ("me.dead or nearest(pets)", "nearest(pets) finds a dog: pets is a group of 1"),
        ("nearest(pets) and it.distance < 3", "it.distance < 3 is false: it.distance is 4"),
        ("me.x - me.hits > 9", "me.x - me.hits > 9 is false: me.x is 100, me.hits is 93"),
        ("opponent.dead", "opponent.dead is unknown: opponent is nothing just now"),
    ],
)
def test_explain_gives_the_deciding_clause_and_changes_nothing(scene, source, reason):
    assert condition(source).explain(scene.scope) == reason
    assert scene.scope.it is None


def test_a_let_name_is_read_from_the_scope(scene):
    expression = Expression("missing * 2", Context(names={"missing": float}))
    with pytest.raises(Unavailable, match="no value yet"):
        expression.evaluate(scene.scope)
    scene.scope.names["missing"] = 7
    assert expression.evaluate(scene.scope) == 14


def test_what_was_parsed_is_shared_while_in_use_and_no_longer():
    held = syntax.parse("me.mana > 4711")
    assert syntax.parse("me.mana > 4711") is held
    tree = weakref.ref(held.tree)
    del held
    assert tree() is None
