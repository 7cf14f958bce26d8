"""The estimate of tokens beside real counts.

Run it with `python -m benchmarks.tokens tokenizer.json...`, after `pip install "tokenizers<1"`.
"""

import json
import statistics
import string
import sys
import tempfile
from pathlib import Path
from random import Random

from tests.mind.view.sights import crowd, in_the_country
from tests.mind.view.test_long_day import a_long_day
from uoplugin.mind.view.report import Section, report
from uoplugin.practice.countryside import LANDMARKS
from uoplugin.wording import tokens


def samples() -> dict[str, list[str]]:
    situations, chance = [in_the_country(name).look() for name in LANDMARKS], Random(0)

    def crowds(*remarks: str) -> list[str]:
        return [report(crowd(remark), 1600) for remark in remarks]

    alphabets = string.ascii_lowercase, string.ascii_letters, string.punctuation, "🧟🐉龘"
    with tempfile.TemporaryDirectory() as folder:
        calls = [game.puppet.questions[-1] for game in a_long_day(Path(folder))]
    return {
        "Reports": [report(each, budget) for each in situations for budget in (400, 1600)],
        "Maps": [report(each, 1600, {Section.MAP}) for each in situations],
        "Stacks": [path.read_text("utf-8") for path in Path("instincts").glob("*.yaml")],
        "German, Polish": crowds("Wer kommt heute mit ins Verlies?", "Sprzedam odczynniki tanio"),
        "Russian, Japanese": crowds("Кто идёт в подземелье?", "秘薬を安く売ります"),
        "Gibberish": crowds(*("".join(chance.choices(each, k=120)) for each in alphabets)),
        "Whole calls": [
            "\n".join([call.system, *sum(call.preamble, ()), call.user])
            + "".join(json.dumps(tool.schema) for tool in call.tools)
            for call in calls
        ],
    }


def main() -> None:
    from tokenizers import Tokenizer

    tokenizers = [Tokenizer.from_file(path) for path in sys.argv[1:]]
    print("Estimate over real count: median (least), and the largest real count")
    for kind, texts in samples().items():
        for path, tokenizer in zip(sys.argv[1:], tokenizers, strict=True):
            counts = [len(tokenizer.encode(text).ids) for text in texts]
            ratios = [tokens(text) / count for text, count in zip(texts, counts, strict=True)]
            median = statistics.median(ratios)
            print(f"{kind}: {median:.2f} ({min(ratios):.2f}), {max(counts)}: {path}")


if __name__ == "__main__":
    main()
