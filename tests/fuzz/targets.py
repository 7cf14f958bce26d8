"""Every parser that is fuzzed, by name."""

from random import Random

from hypothesis import given, settings

from tests.fuzz import answers, files, languages, packets

TARGETS = packets.TARGETS | languages.TARGETS | answers.TARGETS | files.TARGETS
NOISE = 8192


def feeder(read, inputs, seed):
    """Each call reads one input. Hypothesis's own search repeats most parts of earlier ones."""

    @settings(database=None, deadline=None)
    @given(inputs)
    def each(made):
        read(made)

    chance = Random(seed)
    return lambda: each.hypothesis.fuzz_one_input(chance.randbytes(NOISE))
