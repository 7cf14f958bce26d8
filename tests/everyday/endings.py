"""How a step has ended, in a word or a cause."""


def ending(entry):
    return entry.cause or entry.outcome


def do(stage, step, **options):
    return ending(stage.do(step, **options))
