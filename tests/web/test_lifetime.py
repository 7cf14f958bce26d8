"""When the server is on, and what it leaves behind."""

import json
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.mind.scripted import ScriptedEndpoint, hang
from tests.session.table import PATIENCE, saying
from uoplugin.errors import UserError
from uoplugin.home.settings import ApiSettings
from uoplugin.home.settings_file import load_settings
from uoplugin.remote import remote
from uoplugin.remote.errors import Unresponsive
from uoplugin.session.web_keeper import check_api
from uoplugin.web.address import running

LOADS = """
import sys
from pathlib import Path
from tests.session.table import Table
from uoplugin.home.folders import Home

table = Table(Home(Path(sys.argv[1])))
table.start(settings="")
table.save("settings.yaml", sys.argv[2])
table.told("in use")
print(sorted({"fastapi", "pydantic", "starlette", "uvicorn"} & set(sys.modules)))
"""


@pytest.fixture
def taken():
    with socket.create_server(("127.0.0.1", 0)) as other:
        yield other


def port_of(listener):
    return listener.getsockname()[1]


def is_free(port):
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        return False
    return True


def test_the_server_follows_the_settings(served):
    served.start(settings="")
    assert running(served.home) == []
    served.save("settings.yaml", "api: {port: 0}")
    line, [address] = served.told("Dashboard: "), running(served.home)
    assert line.endswith(f"http://127.0.0.1:{address.port}")
    served.save("settings.yaml", "autostart: true\napi: {port: 0}")
    served.told("new settings")
    served.type("@doctor")
    served.told(f"api ok: {address.url}")
    assert running(served.home) == [address]
    served.save("settings.yaml", "")
    served.until(lambda: not served.session.url)
    assert running(served.home) == [] and is_free(address.port)


def test_any_session_can_be_served_whatever_the_settings_say(served):
    served.start(settings="")
    url = served.session.serve(0).result(PATIENCE)
    served.save("settings.yaml", "autostart: true")
    served.told("new settings")
    assert served.session.serve(0).result(PATIENCE) == url


def test_a_port_in_use_is_told_once_and_play_goes_on(served, taken):
    port = port_of(taken)
    served.start(saying("alive"), f"autostart: true\napi: {{port: {port}}}")
    served.told(f"Port {port} is in use")
    with pytest.raises(UserError, match="in use"):
        served.session.serve().result(PATIENCE)
    served.says("alive")
    assert served.times_told("in use") == 1
    assert [each.ok for each in check_api(ApiSettings(port=port), served.home)] == [False]
    served.save("settings.yaml", "api: {port: 0}")
    served.told("Dashboard: ")


def test_nothing_is_imported_for_a_server_that_is_off_or_has_no_port(tmp_path, taken):
    settings = f"api: {{port: {port_of(taken)}}}"
    command = [sys.executable, "-c", LOADS, tmp_path, settings]
    assert subprocess.check_output(command, text=True, timeout=60).strip() == "[]"


def test_closing_waits_for_no_viewer_and_fails_what_is_under_way(served):
    viewer, _ = served.open().stalled_viewer()
    deed = served.meanwhile(served.remote.perform, "wait: 1h")
    threads = [each for each in threading.enumerate() if each.name == "uoplugin web"]
    served.session.close()
    with viewer:
        while viewer.recv(65536):
            pass
    served.until(lambda: not all(each.is_alive() for each in threads))
    assert is_free(served.address.port) and not list(served.home.path.glob("servers/*"))
    assert isinstance(deed.exception(0), Unresponsive)
    with pytest.raises(Unresponsive):
        served.remote.glance()


def test_closing_with_everything_on_keeps_the_order_and_leaves_no_thread(served, caplog):
    before = set(threading.enumerate())
    with ScriptedEndpoint(otherwise=hang()) as model:
        served.open(settings=f"autostart: true\nmind: {{model: any, base_url: '{model.url}'}}\n")
        served.type("@ mine some ore")
        served.until(lambda: model.requests)
        served.type("@save")
        served.told("are saved")
        served.session.close()
    ours = [each for each in set(threading.enumerate()) - before if "uoplugin" in each.name]
    served.until(lambda: not any(each.is_alive() for each in ours))
    assert "mine some ore" in "".join(map(Path.read_text, served.home.notebooks.glob("*.yaml")))
    assert not caplog.records


@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
def test_a_server_that_is_not_waited_for_still_ends_cleanly(served, monkeypatch):
    monkeypatch.setattr("uoplugin.web.server.CLOSING_PATIENCE", 0)
    served.open().session.close()
    served.until(lambda: all(each.name != "uoplugin web" for each in threading.enumerate()))
    assert is_free(served.address.port)


def test_switching_off_cuts_a_request_short_and_logs_no_crash(served, caplog):
    served.open()
    with ThreadPoolExecutor(1) as caller:
        steps = {"steps": "[say: begun, wait: 1h]"}
        call = caller.submit(served.http.post, "/api/steps", json=steps, headers=served.bearer)
        served.until(lambda: served.said)
        served.save("settings.yaml", "")
        served.until(lambda: call.done() and not served.session.url)
    served.type("@stop")
    served.told("Stopped")
    assert call.exception() and is_free(served.address.port) and not caplog.records


def test_a_request_that_the_core_did_not_take_in_time_is_never_performed(served, monkeypatch):
    served.open()
    monkeypatch.setattr(remote, "PATIENCE", 0.05)
    late = served.http.post("/api/verbs/say", json={"text": "late"}, headers=served.bearer)
    assert late.status_code == 503 and "not answered" in late.json()["error"]
    served.arena.run(2)
    assert served.said == []


def test_the_token_is_in_a_private_file_that_counts_only_while_its_server_lives(served):
    file = served.open().home.path / "servers" / f"{served.address.port}.json"
    record = json.loads(file.read_text())
    assert (record["url"], record["token"]) == (served.url, served.address.token)
    assert sys.platform == "win32" or file.stat().st_mode & 0o077 == 0
    file.with_name("1.json").write_text(json.dumps(record | {"port": 1}))
    file.with_name("2.json").write_text("{")
    assert running(served.home) == [served.address]
    [finding] = check_api(ApiSettings(port=served.address.port), served.home)
    assert finding.ok and served.url in finding.text


def test_a_home_that_cannot_keep_the_token_gets_no_server(served):
    served.save("servers", "in the way")
    served.start(settings="api: {port: 0}")
    served.told("token cannot be stored")
    assert not served.session.url


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("api: 9000", "api: {port: 9000}"),
        ("api: true", "api: {port: 9000}"),
        ("api: {port: 80}", "from 1024 to 65535"),
        ("api: {port: 70000}", "from 1024 to 65535"),
        ("api: {prot: 9000}", "did you mean `port`"),
        ("api: {host: 0.0.0.0}", "unknown key"),
        ("api: {port:9000}", "a space must follow"),
        ("api:\nport: 9000", "`port` belongs under `api:`"),
        ("api: {token: abc}", "makes its own token"),
    ],
)
def test_a_mistake_in_the_settings_names_its_cause(served, text, cause):
    served.save("settings.yaml", text)
    with pytest.raises(UserError) as caught:
        load_settings(served.home)
    assert cause in str(caught.value)


def test_what_a_killed_server_left_behind_is_cleared_away(served):
    left = [served.save("servers/1234.json", "{}"), served.save("servers/1234.lock", "")]
    served.open()
    assert not any(map(Path.exists, left))
