"""A society with no shard, on a clock that the test moves."""

from uoplugin.errors import UserError
from uoplugin.life.archive import Archive
from uoplugin.life.muse import Muse, Voice
from uoplugin.life.people import Person
from uoplugin.life.society import Society
from uoplugin.ranking import words_of

BOB, EVE = Person(0x10, "Bob"), Person(0x20, "Eve")


class Ann:
    def __init__(self, path=None, model=None, *, threaded=False):
        self.now, self._calls = 1_800_000_000.0, []
        muse = Muse(lambda: self.now, self._calls.append)
        muse.use(model and Voice(lambda prompt, _: model(prompt), calls_an_hour=1000))
        self.society = Society(Archive(path, lambda: self.now, threaded=threaded), muse)
        self.memories, self.lore = self.society.memories, self.society.lore
        self.dossiers = self.society.dossiers

    def hears(self, *lines, by=BOB):
        for line in lines:
            self.memories.note("Ann", by, line, "Aye.").result()

    def credits(self, deed, to=BOB):
        return self.memories.credit("Ann", to, deed).result()

    def recalls(self, about="", person=BOB, voices=()):
        return self.society.recall("Ann", person, about, voices).result(30)

    def let_the_model_answer(self):
        self._calls.pop(0)()

    def close(self):
        self.lore.close()
        self.society.archive.close()


class Thesaurus:
    """An embedder that knows a few topics. It says nothing of how well a real one finds."""

    TOPICS = ("hello thanks", "mill fire burned blaze", "ferry boat", "wolves beasts")

    def __init__(self, name="thesaurus", padding=0):
        self.name, self.padding, self.is_down, self.texts = name, padding, False, []

    def __call__(self, texts, patience=None):
        if self.is_down:
            raise UserError("it is off.")
        self.texts += texts
        return [self._vector(words_of(text)) for text in texts]

    def _vector(self, words):
        counts = [sum(map(words.count, topic.split())) for topic in self.TOPICS]
        return [*counts, not any(counts), *[0] * self.padding]
