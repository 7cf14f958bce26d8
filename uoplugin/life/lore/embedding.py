"""Has passages and questions embedded, away from the archive's thread and the core's."""

import math
import threading
from collections.abc import Callable, Sequence
from typing import Protocol

from uoplugin.errors import UserError
from uoplugin.life.lore.vectors import Meaning, Vector, Vectors, unit
from uoplugin.ranking import LONGEST_QUESTION

BATCH = 8
QUESTION_PATIENCE = 2.0
MOST_QUESTIONS = 4
"""At once. Any more are searched by their words alone, so that nobody waits in a queue."""
SMALL_TALK = "Hello, how are you? Good day. Thanks, goodbye."
"""Each model has its own scale of likeness, so a passage must be nearer than this is."""


class Embedder(Protocol):
    @property
    def name(self) -> str:
        """Of the model. Vectors that were kept under another name are made again."""

    def __call__(
        self, texts: Sequence[str], patience: float = math.inf
    ) -> Sequence[Sequence[float]]:
        """A vector for each text, all of one length. It waits, or raises a `UserError`."""


class Embedding:
    def __init__(self, embedder: Embedder, vectors: Vectors) -> None:
        self.trouble = ""
        self._embedder, self._vectors = embedder, vectors
        self._questions = threading.Semaphore(MOST_QUESTIONS)
        self._small_talk: Vector = ()
        """Empty until the endpoint has answered, and again whenever it has failed."""
        self._done_up_to: dict[str, int] = {}

    def embed_more(self) -> bool:
        """Embeds one batch of the passages that lack it. Whether there may be more to do."""
        try:
            small_talk = self._small_talk or unit(self._embedder([SMALL_TALK])[0])
            model = self._model_of(small_talk)
            after = self._done_up_to.get(model, 0)
            batch, last = self._vectors.lacking(model, after, BATCH).result()
            if batch:
                vectors = self._embed(list(batch.values()), model, math.inf)
                self._vectors.keep(model, dict(zip(batch, vectors, strict=True))).result()
        except UserError as error:
            self._fail(error)
            return False
        self.trouble, self._small_talk, self._done_up_to = "", small_talk, {model: last}
        return bool(batch)

    def ask(self, question: str, then: Callable[[Meaning | None], None]) -> None:
        """It never waits. `then` gets None if the words must do."""

        def work() -> None:
            meaning, model = None, self._model_of(small_talk)
            try:
                (vector,) = self._embed([question[:LONGEST_QUESTION]], model, QUESTION_PATIENCE)
                meaning = Meaning(model, vector, math.dist(vector, small_talk))
            except UserError as error:
                self._fail(error)
            finally:
                self._questions.release()
                then(meaning)

        small_talk = self._small_talk
        if small_talk and question.strip() and self._questions.acquire(blocking=False):
            threading.Thread(target=work, name="uoplugin embeddings", daemon=True).start()
        else:
            then(None)

    def _embed(self, texts: Sequence[str], model: str, patience: float) -> list[Vector]:
        vectors = [unit(numbers) for numbers in self._embedder(texts, patience)]
        if self._model_of(vectors[0]) != model:
            raise UserError("its model has changed, so all is embedded again.")
        return vectors

    def _fail(self, error: UserError) -> None:
        self.trouble, self._small_talk = str(error), ()

    def _model_of(self, vector: Vector) -> str:
        """Some servers answer to any name, with whatever model they were started with."""
        return f"{self._embedder.name} {len(vector)}"
