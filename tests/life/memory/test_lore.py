import threading
import time

import pytest

from tests.life.remembering import Ann, Thesaurus
from uoplugin.life.lore import embedding, library, lore_files, shelves, vectors

MILL, FERRY = "The mill burned down in Ærø.", "A ferry leaves at noon."
NOTES = f"# Town\n\n{MILL}\n\n{FERRY}\n"


@pytest.fixture
def ann():
    return Ann()


@pytest.fixture
def save(tmp_path):
    def save(name, content):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.mark.parametrize(
    "saved",
    [
        NOTES,
        NOTES.encode("utf-8-sig"),
        NOTES.encode("utf-16"),
        NOTES.replace("\n", "\r\n").encode("cp1252"),
        NOTES.replace("\n", "\r").replace("mill ", "mill\xa0"),
        f"---\ntitle: mill\n---\nTown\n====\n* {MILL}\n* {FERRY}",
        "## Town ##\n<!-- mill -->\n\nThe **mill** [burned](http://a.example)\ndown in Ærø.",
        f"# Town\n\n    {MILL}\n",
        f"# Town\n| mill |\n|---|\n| {MILL} |\n| {FERRY} |",
    ],
)
def test_lore_reads_the_same_however_it_was_saved(ann, save, tmp_path, saved):
    save("old/Notes.MD", saved)
    ann.lore.read(tmp_path)
    assert (ann.recalls("Who burns mills?").lore, ann.lore.down) == ((f"Town: {MILL}",), {})


@pytest.mark.parametrize(
    ("name", "saved", "passage"),
    [
        ("folk.txt", "Ann is the smith.\n-----\nCarl is dead.\n-----\n", "folk: Ann is the smith."),
        ("folk.txt", "Carl is dead.\n=====\nAnn is the smith.", "folk: Ann is the smith."),
        ("folk.txt", "Ann is the smith\n-----\nCarl is dead\n-----\n", "folk: Ann is the smith"),
        ("folk.txt", "<Aldous> is the smith.", "folk: <Aldous> is the smith."),
        ("folk.md", "# Folk\n## Ann the smith", "Folk: Ann the smith"),
        ("folk.md", "# Smiths\n## Ann\nShe is a smith.", "Ann: She is a smith."),
    ],
)
def test_nothing_is_lost_to_markup(ann, save, tmp_path, name, saved, passage):
    save(name, saved)
    ann.lore.read(tmp_path)
    assert ann.recalls("smith").lore == (passage,)


def test_a_long_paragraph_is_cut_between_sentences_and_headed_by_its_file(ann, save, tmp_path):
    save("old_days.txt", " ".join(f"Year y{year} was a hard one." for year in range(100)))
    ann.lore.read(tmp_path)
    (passage,) = ann.recalls("y70").lore
    assert passage.startswith("old days: Year") and passage.endswith("one.")
    assert len(passage) <= lore_files.LONGEST_PASSAGE


@pytest.mark.parametrize(
    "question", ['mill" OR', "NEAR(mill", "mill*:^", "mill\0\ud800", "mill " * 9999]
)
def test_a_question_is_never_a_query(ann, save, tmp_path, question):
    save("town.md", NOTES)
    ann.lore.read(tmp_path)
    assert ann.recalls(question).lore == (f"Town: {MILL}",)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("war.docx", b"PK", "save it as .txt or .md"),
        ("war.txt", b"\x89PNG\0\0", "not plain text"),
        ("war.txt", rb"{\rtf1 war}", "not plain text"),
        ("war.txt", b"a" * (lore_files.LARGEST_FILE + 1), "limit of 1 MB"),
        ("style/war.txt", b"Aye.\n" * 201, "limit of 200 examples"),
    ],
    ids=range(5),
)
def test_a_bad_file_is_named_and_the_rest_is_used(ann, save, tmp_path, name, content, cause):
    save("town.md", NOTES)
    for ignored in "map.png", ".draft.md", "~$war.docx":
        save(ignored, b"\0")
    bad = save(name, content)
    ann.lore.read(tmp_path)
    (trouble,) = ann.lore.down["lore"].splitlines()
    assert trouble.startswith(str(bad)) and cause in trouble and ann.recalls("mill").lore
    bad.unlink()
    ann.lore.read(tmp_path)
    assert not ann.lore.down


def test_lore_past_the_limit_is_refused_whole(ann, save, tmp_path, monkeypatch):
    monkeypatch.setattr(shelves, "MOST_PASSAGES", 3)
    save("a.md", NOTES)
    save("b.md", "Wolves.\n\nMore wolves.")
    ann.lore.read(tmp_path)
    assert "b.md" in ann.lore.down["lore"] and not ann.recalls("wolves").lore


def test_the_watch_follows_saves_and_deletions(save, tmp_path, monkeypatch):
    def until(condition):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.005)

    monkeypatch.setattr(library, "LOOK_EVERY", 0.02)
    ann, thesaurus = Ann(threaded=True), Thesaurus()
    thesaurus.is_down = True
    ann.lore.watch(tmp_path, thesaurus)
    town = save("town.md", NOTES)
    until(lambda: ann.recalls("mill").lore and "embeddings" in ann.lore.down)
    thesaurus.is_down = False
    until(lambda: ann.recalls("blaze").lore and not ann.lore.down)
    save("town.md", "Wolves roam.")
    until(lambda: ann.recalls("wolves").lore and not ann.recalls("mill").lore)
    town.unlink()
    until(lambda: not ann.recalls("wolves").lore)
    ann.close()


def test_examples_are_those_of_the_characters_voices_the_best_first(ann, save, tmp_path):
    save("Style/Baker.txt", "# Lines\nFresh loaves!\n- Mind the oven.\n")
    save("Style/everyone.md", "Well met.\nThe oven of war is hot, and long to cool.")
    save("Style/lich.txt", "Your oven is dust.")
    ann.lore.read(tmp_path)
    recalled = ann.recalls("is that an oven?", voices=["baker"])
    assert [line.split()[0] for line in recalled.style] == ["Mind", "The", "Fresh"]
    assert not recalled.lore


def test_embeddings_find_lore_and_entries_in_other_words(ann, save, tmp_path, monkeypatch):
    monkeypatch.setattr(vectors, "SHORTLIST", 1)
    save("town.md", NOTES)
    for entry in "I took the ferry.", "I ate.":
        ann.memories.write("Ann", entry)
    ann.lore.read(tmp_path, Thesaurus())
    recalled = ann.recalls("any boat?")
    assert (recalled.lore, recalled.journal[0]) == ((f"Town: {FERRY}",), "I took the ferry.")
    assert not ann.recalls("hello").lore


def test_only_what_has_changed_is_embedded_again_unless_the_model_has(ann, save, tmp_path):
    def embedded(thesaurus):
        ann.lore.read(tmp_path, thesaurus)
        texts = [text for text in thesaurus.texts if text != embedding.SMALL_TALK]
        assert ann.recalls("blaze").lore == (f"Town: {MILL}",)
        return len(texts)

    save("town.md", NOTES)
    assert [embedded(Thesaurus()), embedded(Thesaurus())] == [2, 0]
    save("town.md", NOTES + "\nWolves roam.")
    assert embedded(Thesaurus()) == 1
    assert [embedded(Thesaurus("other")), embedded(Thesaurus("other", padding=9))] == [3, 3]


@pytest.mark.parametrize("change", [{"is_down": True}, {"padding": 3}])
def test_words_do_when_the_embeddings_fail_and_the_status_says_so(ann, save, tmp_path, change):
    save("town.md", NOTES)
    ann.lore.read(tmp_path, thesaurus := Thesaurus())
    vars(thesaurus).update(change)
    assert ann.recalls("mill").lore == (f"Town: {MILL}",)
    assert "found by its words" in ann.lore.down["embeddings"]


def test_a_slow_endpoint_holds_up_neither_the_archive_nor_a_crowd(save, tmp_path):
    class Slow(Thesaurus):
        def __call__(self, texts, patience=None):
            assert texts != ["blaze"] or answers.wait(30)
            return super().__call__(texts)

    ann, answers = Ann(threaded=True), threading.Event()
    save("town.md", NOTES)
    ann.lore.read(tmp_path, Slow())
    waiting = [ann.society.recall("Ann", None, "blaze") for _ in range(embedding.MOST_QUESTIONS)]
    ann.hears("Hail")
    assert ann.recalls("mill").lore and not any(each.done() for each in waiting)
    answers.set()
    assert all(each.result(30).lore for each in waiting)
    ann.close()


@pytest.mark.parametrize("embedder", [None, Thesaurus()], ids=["by words", "by meaning"])
def test_processes_that_share_a_file_each_keep_their_own_folder(tmp_path, save, embedder):
    path, folders = tmp_path / "m.db", [tmp_path / "a", tmp_path / "b", None]
    save("a/town.md", "The mill is old.")
    save("b/town.md", "The mill is new.")
    anns = [Ann(path) for _ in folders]
    for ann, folder in zip(anns, folders, strict=True):
        ann.lore.read(folder, embedder)
    found = [("town: The mill is old.",), ("town: The mill is new.",), ()]
    assert [ann.recalls("mill").lore for ann in anns] == found

    folders[0].rename(tmp_path / "c")
    anns[0].lore.read(tmp_path / "c", embedder)
    assert [ann.recalls("mill").lore for ann in anns] == found
    assert len(anns[0].society.archive.do(anns[0].lore.shelves.stamps).result()) == 2
