"""The rehearsal's process: a pickled `Script` comes in, and a `Review` goes out as JSON."""

import gc
import json
import os
import pickle
import sys
import threading
from contextlib import suppress

from uoplugin.errors import UserError
from uoplugin.mind.trials.trial import Script
from uoplugin.practice.rehearsal.critic import review
from uoplugin.terrain.facet import Facet
from uoplugin.terrain.files import open_game_files


def _quit_with_the_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def _map_of(script: Script) -> Facet | None:
    with suppress(UserError):  # The session has told the player.
        if script.game_files:
            return open_game_files(script.game_files).facets.get(script.snapshot.me.facet)
    return None


script = pickle.load(sys.stdin.buffer)
gc.freeze()
threading.Thread(target=_quit_with_the_parent, daemon=True).start()
print(json.dumps(review(script, _map_of(script))), flush=True)
os._exit(0)  # The mind is waiting, and Python would first take every module apart.
