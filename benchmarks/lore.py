"""How well and how fast lore is found: `python -m benchmarks.lore [BASE_URL MODEL]`.

With an embeddings endpoint, the questions of lore.yaml are also searched by meaning. The timings
use made-up passages and random vectors, and leave out the call to the endpoint.
"""

import statistics
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import accumulate
from pathlib import Path
from random import Random

import yaml

from benchmarks.figures import percentile, print_heading, print_row
from uoplugin.home.folders import Home
from uoplugin.home.settings import EmbeddingSettings
from uoplugin.life.archive import Archive
from uoplugin.life.lore.embedding import Embedder
from uoplugin.life.muse import Muse
from uoplugin.life.people import Person
from uoplugin.life.society import Society
from uoplugin.mind.models.embeddings import Embeddings

LABELLED = yaml.safe_load(Path(__file__).with_name("lore.yaml").read_text(encoding="utf-8"))
WORDS = [f"w{number}x" for number in range(30_000)]
ZIPF = list(accumulate(1 / rank for rank in range(50, 50 + len(WORDS))))
"""As in English, without the 50 commonest words, which are not searched for."""
PASSAGES_A_FILE = 1000


class RandomVectors:
    name = "random"

    def __init__(self) -> None:
        random = Random(0)
        self._numbers = [random.gauss(0, 1) for _ in range(1_000_000)]

    def __call__(self, texts: Sequence[str], patience: float = 0.0) -> list[list[float]]:
        starts = (Random(text).randrange(len(self._numbers) - 384) for text in texts)
        return [self._numbers[start : start + 384] for start in starts]


@contextmanager
def society_with(paragraphs: list[str]) -> Iterator[tuple[Society, Path]]:
    with tempfile.TemporaryDirectory() as folder:
        lore = Path(folder)
        for start in range(0, len(paragraphs), PASSAGES_A_FILE):
            text = "\n\n".join(paragraphs[start : start + PASSAGES_A_FILE])
            (lore / f"{start}.md").write_text(text, encoding="utf-8")
        with closing(Archive(lore / "memory.db", time.time, threaded=True)) as archive:
            yield Society(archive, Muse(time.time)), lore


def hit_rates(embedder: Embedder | None) -> None:
    entries = LABELLED["lore"]
    with society_with([f"# {heading}\n\n{text}" for heading, text, *_ in entries]) as (society, at):
        society.lore.read(at, embedder)

        def found(question: str) -> tuple[str, ...]:
            return society.recall("Ann", None, question).result().lore

        print("With embeddings:" if embedder else "By words alone:")
        for column, kind in (2, "sharing a word"), (3, "in other words"):
            answers = [(f"{each[0]}: {each[1]}", found(each[column])) for each in entries]
            first = sum(passages[:1] == (wanted,) for wanted, passages in answers)
            among = sum(wanted in passages for wanted, passages in answers)
            print(f"  {len(entries)} questions {kind}: first for {first}, among three for {among}")
        chat = LABELLED["small_talk"]
        print(f"  {len(chat)} lines of small talk: lore for {sum(map(bool, map(found, chat)))}")
        if society.lore.down:
            sys.exit(str(society.lore.down))


def timings(count: int) -> None:
    random = Random(count)

    def text(length: int) -> str:
        return " ".join(random.choices(WORDS, cum_weights=ZIPF, k=length))

    with society_with([text(40) for _ in range(count)]) as (society, folder):
        person = Person(1, "Bob")
        for _ in range(200):
            society.memories.write("Ann", text(12))
            society.memories.note("Ann", person, text(8), text(12))
        for embedder, way in (None, "words"), (RandomVectors(), "words and meaning"):
            began = time.perf_counter()
            society.lore.read(folder, embedder)
            reading, times = time.perf_counter() - began, []
            for _ in range(100):
                began = time.perf_counter()
                society.recall("Ann", person, text(5)).result()
                times.append(1000 * (time.perf_counter() - began))
            recalls = statistics.median(times), percentile(times, 95)
            print_row(f"{count:,}", way, *(f"{each:.1f}" for each in (*recalls, reading)))


if __name__ == "__main__":
    hit_rates(None)
    if sys.argv[1:]:
        base_url, model = sys.argv[1:]
        settings = EmbeddingSettings(base_url=base_url, model=model)
        hit_rates(Embeddings(settings, Home.default()))
    print_heading("Passages", "By", "Median, ms", "p95, ms", "Reading the files, s")
    timings(10)
    timings(100_000)
