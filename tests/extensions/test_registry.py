import os
import sys

import pytest

from uoplugin.extensions import registry
from uoplugin.extensions.registry import Extensions
from uoplugin.extensions.shipped import shipped_verbs
from uoplugin.rules.signature import describe


def verb(name, doc="one"):
    return (
        "from uoplugin.api import Game, verb\n"
        "@verb()\n"
        f"def {name}(game: Game) -> None:\n"
        f"    '{doc}'\n"
    )


@pytest.fixture
def extensions(tmp_path):
    extensions = Extensions([tmp_path / "behaviors", tmp_path / "hooks"], lambda: None)
    yield extensions
    extensions.close()


@pytest.fixture
def save(tmp_path, extensions):
    """Every save has the same time, which would fool a cache of bytecode."""

    def save(name, text, encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding)
        os.utime(path, (1e9, 1e9))
        extensions.refresh()
        return path

    return save


def doc(extensions, name):
    return describe(extensions.in_force.verbs[name]).partition("): ")[2]


def test_the_shipped_verbs_load_as_they_import(extensions):
    loaded = {name: describe(each) for name, each in extensions.in_force.verbs.items()}
    assert loaded == {name: describe(each) for name, each in shipped_verbs().items()}
    assert extensions.faults == []


def test_a_file_loads_reloads_and_unloads(extensions, save):
    others = dict(extensions.in_force.verbs)
    save("behaviors/mine.py", verb("dance", "one"), "utf-8-sig")
    assert doc(extensions, "dance") == "one"
    path = save("behaviors/mine.py", verb("dance", "two"), "utf-8-sig")
    assert doc(extensions, "dance") == "two"
    path.unlink()
    extensions.refresh()
    assert extensions.in_force.verbs == others


def test_a_verb_of_the_same_name_replaces_the_shipped_one(extensions, save):
    save("behaviors/a.py", verb("say", "mine"))
    assert doc(extensions, "say") == "mine"
    assert "emote" in extensions.in_force.verbs


def test_a_file_of_the_same_name_replaces_the_shipped_one(extensions, save):
    assert "on_appear" in extensions.in_force.wanted
    save("hooks/Murderers.py", "")
    assert "on_appear" not in extensions.in_force.wanted


def test_a_broken_save_leaves_the_last_good_version(extensions, save):
    save("behaviors/mine.py", verb("dance"))
    save("behaviors/mine.py", verb("dance") + "def (")
    assert doc(extensions, "dance") == "one"
    assert extensions.faults[0].startswith("behaviors/mine.py:5: SyntaxError")
    save("behaviors/mine.py", verb("dance"))
    assert extensions.faults == []


def test_a_file_may_define_a_dataclass_and_leaves_no_module_behind(extensions, save):
    source = "import dataclasses\n@dataclasses.dataclass\nclass A:\n    x: 'int'\n"
    save("hooks/peculiar.py", source)
    assert extensions.faults == []
    assert not [name for name in sys.modules if name.startswith("peculiar")]


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ("\ndef on_hrut(): pass", "2: unknown hook `on_hrut`; did you mean `on_hurt`?"),
        ("def onhurt(): pass", "1: unknown hook `onhurt`; did you mean `on_hurt`?"),
        ("def on_hurt(amont): pass", "1: unknown argument `amont`; did you mean `amount`?"),
        ("def on_hurt(amount=0): pass", "1: `amount` must be a plain argument"),
        ("async def on_hurt(): pass", "1: `on_hurt` must be a plain function"),
        ("import functools\n@functools.cache\ndef on_hurt(): pass", "2: `on_hurt` must be a plain"),
        ("class A:\n    def on_hurt(self): pass", "2: `on_hurt` is never called inside a class"),
        ("class A:\n    def b(self): pass\non_hurt = A().b", "2: `on_hurt` must be a plain"),
        ("from os.path import join as on_hurt", "1: `on_hurt` must be a plain function of this"),
        (verb("dance").replace("def", "async def"), "2: verb `dance`: remove `async`"),
        (
            verb("dance").replace("def", "async def") + "    yield",
            "2: verb `dance`: remove `async`",
        ),
        ("def on_hrut(): pass", "1: unknown hook `on_hrut`; did you mean `on_hurt`? It is not"),
        ("import sys\nsys.exit()", "2: SystemExit"),
        ("\n\nimport no_such_module", "3: ModuleNotFoundError"),
        ("x = 1\nwhile True: pass", "2: still running after"),
        ("import time\n\ntime.sleep(60)", "3: still running after"),
        (verb("dance").replace("Game)", "Game, how: dict)"), "2: verb `dance`, parameter `how`"),
    ],
)
def test_a_bad_file_is_refused_with_its_line(extensions, save, monkeypatch, source, fault):
    save("behaviors/good.py", verb("sing"))
    if "still running" in fault:
        monkeypatch.setattr(registry, "LOAD_BUDGET", 0.5)
    save("hooks/bad.py", source)
    (found,) = extensions.faults
    assert found.startswith(f"hooks/bad.py:{fault}")
    assert "sing" in extensions.in_force.verbs


@pytest.fixture
def install(tmp_path, monkeypatch):
    def install(target, files):
        site = tmp_path / "site"
        files = files | {
            "extra-1.dist-info/METADATA": "Name: extra\nVersion: 1\n",
            "extra-1.dist-info/entry_points.txt": f"[uoplugin]\nextra = {target}\n",
        }
        for name, text in files.items():
            (site / name).parent.mkdir(parents=True, exist_ok=True)
            (site / name).write_text(text)
        monkeypatch.syspath_prepend(site)

    return install


@pytest.mark.parametrize(
    ("target", "file"),
    [("solo", "solo.py"), ("pack", "pack/a.py"), ("base", "base/__init__.py"), ("p.a", "p/a.py")],
)
def test_an_installed_package_loads_and_reloads(extensions, install, save, target, file):
    install(target, {file: verb("dance"), "bystander.py": verb("sing")})
    extensions.refresh()
    assert doc(extensions, "dance") == "one"
    assert "sing" not in extensions.in_force.verbs
    save(f"site/{file}", verb("dance", "two"))
    assert doc(extensions, "dance") == "two"
    save("behaviors/mine.py", verb("dance", "mine"))
    assert doc(extensions, "dance") == "mine"


def test_a_packages_files_may_import_each_other(extensions, install):
    uses = "from ._words import WORD\n" + verb("dance") + "dance.__doc__ = WORD\n"
    install("kit", {"kit/__init__.py": "", "kit/_words.py": "WORD = 'shared'", "kit/a.py": uses})
    extensions.refresh()
    assert doc(extensions, "dance") == "shared"


def test_an_entry_point_that_leads_nowhere_is_named(extensions, install):
    install("nowhere", {})
    extensions.refresh()
    assert "extra is not loaded" in extensions.faults[0]


def test_a_file_saved_as_utf_16_says_so(extensions, save):
    save("hooks/wide.py", "def on_hurt(): pass", "utf-16")
    assert "save it as UTF-8" in extensions.faults[0]


def test_a_hook_may_pass_its_work_to_a_method_of_the_same_name(extensions, save):
    save("hooks/a.py", "class A:\n    def on_hurt(self): pass\ndef on_hurt(): A().on_hurt()")
    assert extensions.faults == []
    assert "on_hurt" in extensions.in_force.wanted


def test_what_a_package_re_exports_is_loaded_once(extensions, install):
    files = {
        "box/__init__.py": "from ._impl import dance, on_death, on_logout\nfrom .a import on_login",
        "box/_impl.py": verb("dance") + "def on_logout(): 1 / 0\ndef on_death(): pass",
        "box/a.py": "from ._impl import on_death\ndef on_login(): pass",
    }
    install("box", files)
    extensions.refresh()
    assert extensions.faults == []
    assert doc(extensions, "dance") == "one"
    hook = extensions.in_force.manager.hook
    for caller in (hook.on_login, hook.on_logout, hook.on_death):
        assert sum("box" in each.plugin_name for each in caller.get_hookimpls()) == 1
    hook.on_logout()
    assert extensions.faults[0].startswith("box/_impl.py:5: ZeroDivisionError")
