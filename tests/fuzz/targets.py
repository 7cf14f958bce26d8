"""Every parser that is fuzzed, by name."""

from hypothesis import HealthCheck, Phase, given, seed, settings

from tests.fuzz import answers, files, languages, packets

TARGETS = packets.TARGETS | languages.TARGETS | answers.TARGETS | files.TARGETS


def feed(read, inputs, count, chosen_seed):
    @seed(chosen_seed)
    @settings(
        max_examples=count,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(inputs)
    def each(given):
        read(given)

    each()
