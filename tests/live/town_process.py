"""`uoplugin town` as an owner runs it, to be killed and started again."""

import os
import secrets
import signal
import subprocess
import sys

UOPLUGIN = (sys.executable, "-u", "-m", "uoplugin")


def new_surname():
    """The server keeps the characters of earlier runs."""
    return "".join(secrets.choice("bcdfghjklmnp") for _ in range(5)).title()


class TownProcess:
    """It plays `town.yaml` in the folder, which is its home too."""

    def __init__(self, folder, password, only=None):
        self.file, self._output = folder / "town.yaml", folder / f"{only or 'status'}.txt"
        self._command = [*UOPLUGIN, "town", self.file, *(["--only", only] if only else [])]
        passwords = dict.fromkeys(("UOPLUGIN_PASSWORD", "UOPLUGIN_STAFF_PASSWORD"), password)
        self._environment = os.environ | passwords | {"UOPLUGIN_HOME": str(folder)}
        self._process = None

    def start(self):
        """Whichever process played it before is killed."""
        self.close()
        with self._output.open("w") as output:
            self._process = subprocess.Popen(
                self._command, env=self._environment, stdin=subprocess.DEVNULL, stdout=output
            )

    def freeze(self):
        """Its connections stay open, so the shard can finish a trade that it never hears of."""
        self._process.send_signal(signal.SIGSTOP)

    def close(self):
        if self._process:
            self._process.kill()
            self._process.wait()
            print(self.status())

    def status(self):
        return self._output.read_text()

    def kept_of(self, name):
        command = [*UOPLUGIN, "memory", "show", name, "--of", self.file]
        return subprocess.check_output(command, env=self._environment, text=True)
