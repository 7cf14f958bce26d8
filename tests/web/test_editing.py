import pytest

from tests.session.table import saying
from tests.web.served import IDLE
from uoplugin.mind.memory import folder

SURVIVE = "/api/stacks/survive"


def put(served, path, text, revision=None):
    return served.post(path, {"text": text, "revision": revision}, "PUT")


def test_a_check_gives_each_mistakes_line_and_saves_nothing(shared):
    text = IDLE.replace("me.hits", "me.hitz").replace("say", "sya")
    problems = shared.request("POST", f"{SURVIVE}/check", json={"text": text}).json()["problems"]
    assert [(each["file"], each["line"]) for each in problems] == [
        ("survive.yaml", n) for n in (3, 5)
    ]
    assert "did you mean `say`" in problems[1]["message"]
    assert shared.post(f"{SURVIVE}/check", {"text": IDLE}).json() == {"problems": []}
    read = shared.get(SURVIVE).json()
    refused = put(shared, SURVIVE, text, read["revision"])
    assert (refused.status_code, refused.json()["problems"]) == (422, problems)
    assert shared.get(SURVIVE).json() == read


def test_a_save_is_played_and_never_overwrites_an_edit_made_elsewhere(served):
    first = served.open().get(SURVIVE).json()
    saved = put(served, SURVIVE, saying("one"), first["revision"]).json()
    served.says("one")
    assert saved == served.get(SURVIVE).json()
    assert served.get("/api/state").json()["stack"]["revision"] == saved["revision"]
    path = served.save("instincts/survive.yaml", saying("by hand"))
    for revision in (first["revision"], saved["revision"], None):
        assert put(served, SURVIVE, saying("two"), revision).status_code == 409
    assert path.read_text() == saying("by hand")
    assert [each.name for each in served.home.instincts.iterdir()] == ["survive.yaml"]


def test_a_shipped_stack_is_saved_in_the_home_and_a_new_one_is_listed(served):
    mage = served.open().get("/api/stacks/Mage").json()
    assert mage["shipped"]
    assert not put(served, "/api/stacks/Mage", IDLE, mage["revision"]).json()["shipped"]
    assert (served.home.instincts / "mage.yaml").read_text() == IDLE
    assert "my own" not in served.get("/api/stacks").json()
    assert put(served, "/api/stacks/My own", IDLE).is_success
    assert "my own" in served.get("/api/stacks").json()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_notepad_reads_clean_and_keeps_its_line_ends(shared, encoding):
    path = shared.home.instincts / "Windows.yml"
    path.write_bytes(saying("é").replace("\n", "\r\n").encode(encoding))
    read = shared.get("/api/stacks/windows").json()
    assert read["text"] == saying("é")
    assert put(shared, "/api/stacks/windows", saying("à"), read["revision"]).is_success
    assert path.read_bytes() == saying("à").replace("\n", "\r\n").encode()


def test_a_broken_file_can_be_read_to_mend_it_unless_it_is_no_text(shared):
    path = shared.save("instincts/broken.yaml", "instincts:\n\t- [")
    assert shared.get("/api/stacks/broken").json()["text"] == "instincts:\n\t- ["
    path.write_bytes(saying("é").encode("cp1252"))
    answer = shared.get("/api/stacks/broken")
    assert answer.status_code == 422 and "UTF-8" in answer.json()["error"]


@pytest.mark.parametrize(
    "name",
    ["..%2Fsettings", "..%5Csettings", "survive.Pupil", "nul", "com¹", "c:x", "%00", "a" * 61],
)
def test_no_name_leads_out_of_the_players_stacks(shared, name):
    before = set(shared.home.path.rglob("*.yaml"))
    assert shared.get(f"/api/stacks/{name}").status_code == 404
    assert put(shared, f"/api/stacks/{name}", IDLE).is_client_error
    assert set(shared.home.path.rglob("*.yaml")) == before


def test_a_save_waits_its_turn_after_another_clients(served, monkeypatch):
    before = served.open().get(SURVIVE).json()
    monkeypatch.setattr(folder, "PATIENCE", 0)
    with folder.turn_to_write(served.home.history):
        refused = put(served, SURVIVE, saying("one"), before["revision"])
    assert "another client" in refused.json()["error"]
    assert served.get(SURVIVE).json() == before
