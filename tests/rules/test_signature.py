import pytest

from tests.rules.samples import VERBS
from uoplugin.errors import UserError
from uoplugin.rules.signature import describe, parameters
from uoplugin.rules.terms import Seconds
from uoplugin.rules.verb import Verb


def test_a_description_has_the_types_the_defaults_and_the_first_paragraph():
    def rest(game, time: "Seconds" = 1.5):
        """Sit down
        for a while.

        Details that the model does not need.
        """

    assert describe(Verb("rest", rest)) == "rest(time: time = 1.5s): Sit down for a while."
    assert describe(VERBS["use"]) == "use(item: item name | thing, on?: thing)"
    assert describe(VERBS["bow"]) == "bow(depth: low | very low = low, grace: number = 1)"


def no_game(): ...
def untyped(game, what): ...
def listed(game, what: set[str]): ...
def starred(game, *what: int): ...
def capital(game, What: int): ...
def undefined(game, what: "Nonesuch"): ...  # noqa: F821
def first(game): ...


@pytest.mark.parametrize(
    ("run", "cause"),
    [
        (no_game, "first parameter"),
        (untyped, "`what`: its type must be"),
        (listed, "`what`: its type must be"),
        (starred, "by name"),
        (capital, "lower_case"),
        (undefined, "Nonesuch"),
        (first, "cannot be named"),
    ],
)
def test_a_verb_that_no_step_could_call_is_refused(run, cause):
    with pytest.raises(UserError, match=cause):
        parameters(Verb(run.__name__, run))
