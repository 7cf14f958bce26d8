"""Mistakes in blocks, routines and declarations, and their limits."""

import pytest

from tests.rules.samples import fingerprints, parse, problem, problems

TOP = "variables: {n: 0, foe: mobile}\ntimers: {egg: 3m}\n"
ROUTINES = "routines: {mend: {takes: {who: mobile, tries: 2}, do: {bandage: who}}}\n"


def doing(step, top=TOP + ROUTINES):
    return f"{top}instincts:\n- name: only\n  do:\n  - {step}\n"


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("if: me.war", "`if` needs `then:` or `else:`"),
        ("{if: me.war, do: stop}", "did you mean `then`?"),
        ("then: stop", "`then` goes under its `if`"),
        ("{if: me.name, then: stop}", "not a condition"),
        ("{if: nearest(pets), else: {goto: it}}", "nothing has set `it`"),
        ("repeat: 3", "`repeat` needs `do:`"),
        ("repeat: [stop]", "needs a number, `while`, `until`, or the word `forever`"),
        ("{repeat: -1, do: stop}", "0 times or more"),
        ("{repeat: 2, times: 3, do: stop}", "`times` is given twice"),
        ("{while: me.war, do: stop}", "did you mean `repeat`?"),
        ("{stop: , else: stop}", "did you mean `on_failure`?"),
        ('signal: "{failure}"', "unknown name `failure`"),
        ("wait: me.hits > 5", "a condition goes under `until`"),
        ("set: n", "such as `{kills: kills + 1}`"),
        ("set: {m: 1}", "Each is declared under `variables:`"),
        ("set: {n: me}", "expected a number, but `me` is a mobile"),
        ("set: {foe: nearest(items)}", "expected a mobile"),
        ("set: {egg: 1}", "use `start`"),
        ("start: eg", "did you mean `egg`"),
        ("start: {egg: 5}", "needs a unit"),
        ("{if: egg, then: stop}", "ask `expired(egg)`"),
        ("{if: expired(n), then: stop}", "unknown timer `n`"),
        ("mend", "`mend` needs `who`"),
        ("mnd: me", "did you mean `mend`?"),
        ("mend: {who: me, tris: 1}", "did you mean `tries`?"),
        ("mend: 5", "expected a mobile"),
        ("goto: nearest(pets, where=count(pets, where=it.war))", "may not be inside another"),
        ("goto: most_wounded(items)", "a group of mobiles"),
    ],
)
def test_a_wrong_step(step, message):
    found = problem(doing(step))
    assert (message in found.message, found.line) == (True, 7), found


@pytest.mark.parametrize(
    ("top", "message"),
    [
        ("variables: [n]", "such as `kills: 0`"),
        ("variables: {n: }", "a type such as `mobile`"),
        ("variables: {n: mobil}", "did you mean `mobile`"),
        ("variables: {n: hunting}", "quotes if it is text"),
        ("variables: {n: spell = firebal}", "did you mean `fireball`?"),
        ("variables: {n: number = me.hits}", "must start as a plain value"),
        ('variables: {n: "0"}', "leave out the quotes, or write `text = 0`"),
        ("variables: {n: condition}", "make it a `flag`"),
        ("variables: {hostiles: 0}", "has a meaning already"),
        ("variables: {n: 0}\ntimers: {n: 1s}", "already declared at sample.yaml:1"),
        ("timers: {n: 5}", "needs a unit"),
        ("friends: {Iolo: yes}", "a name or a serial"),
        ("include: errands", "not read from a folder"),
        ("routines: [a]", "each with its steps"),
        ("routines: {repeat: stop}", "is a step already"),
        ("routines: {a: []}", "at least one step"),
        ("routines: {a: {takes: {n: 1}}}", "has no `do`"),
        ("routines: {a: {takes: {n: 1}, do: {set: {n: 2}}}}", "cannot change"),
        ("routines: {a: {goto: it}}", "pass that as an argument"),
        (
            "routines: {a: {takes: {c: condition}, do: {b: c and c}},"
            " b: {takes: {c: condition}, do: stop}}",
            "only one condition parameter",
        ),
        ("routines: {a: a}", "may not call itself (a > a)"),
        ("routines: {a: b, b: {try: c}, c: [stop, a]}", "(a > b > c > a)"),
    ],
)
def test_a_wrong_declaration_is_told_once(top, message):
    assert message in problem(doing("stop", top + "\n")).message


def test_using_what_is_wrongly_declared_adds_no_problem():
    top = "variables: {n: mobil}\nroutines: {a: sya}\n"
    assert len(problems(doing("try: [a, set: {n: 1}, wait: n]", top))) == 2


def chain(length, calls):
    """Routines of which each calls the next so many times."""
    lines = (f"  r{n}: [{', '.join([f'r{n + 1}'] * calls)}]\n" for n in range(length))
    return f"routines:\n{''.join(lines)}  r{length}: stop\n"


@pytest.mark.parametrize(
    ("length", "calls", "message"),
    [(20, 10, "more steps than the limit of 20,000"), (400, 1, "deeper than the limit of 24")],
)
def test_routines_that_multiply_or_nest_too_far_are_refused(length, calls, message):
    assert message in problems(doing("r0", chain(length, calls)))[0].message


def test_the_limit_on_steps_is_for_the_whole_stack():
    def stack(instincts):
        listed = "".join(f"- {{name: n{n}, do: r0}}\n" for n in range(instincts))
        return f"{chain(3, 10)}instincts:\n{listed}"

    assert len(parse(stack(9)).instincts) == 9
    assert "the stack has more steps" in problem(stack(500)).message


def test_a_variable_does_not_hide_a_spell_or_an_item():
    top = "variables: {heal: 1, gold: 2}\n"
    assert parse(doing("cast: heal\n  - wait: count(gold) + gold", top)).instincts


@pytest.mark.parametrize(
    "steps",
    [
        ("{if: me.war, then: stop}", "{if: me.war, else: stop}"),
        ("{repeat: {while: me.war}, do: stop}", "{repeat: {until: me.war}, do: stop}"),
        ("{repeat: 2, do: stop}", "{repeat: 3, do: stop}"),
        ("{stop: , on_failure: stop}", "{try: stop, on_failure: bandage}"),
        ("set: {n: 1}", "set: {n: 2}"),
        ("start: egg", "start: {egg: 1s}"),
        ("mend: me", "mend: opponent"),
    ],
)
def test_steps_that_differ_have_different_fingerprints(steps):
    one, other = (fingerprints(doing(step)) for step in steps)
    assert one != other


def test_a_fingerprint_covers_a_routines_defaults_but_not_its_layout():
    plain = fingerprints(doing("mend: me"))
    laid_out = "routines:\n  Mend:\n    description: x\n    takes: {who: mobile, tries: 2}\n"
    assert fingerprints(doing("MEND: {who: me}", f"{laid_out}    do: [bandage: who]\n")) == plain
    assert fingerprints(doing("mend: me", ROUTINES.replace("2", "3"))) != plain
