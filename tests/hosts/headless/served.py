"""Servers on loopback, each on a thread: the practice shard, and one that only plays a part."""

import socket
import threading
import time
from contextlib import contextmanager, suppress
from queue import SimpleQueue

from uoplugin.hosts.headless.login import Address, Login
from uoplugin.practice.server import Server

PASSWORD = "open-sesame"
PATIENCE = 20


class Served:
    def __init__(self, port=0, players=10):
        self.told = []
        self.server = Server(port, players, self.told.append)
        self.address = Address("127.0.0.1", self.server.port)
        self.realm = self.server.shard.realm
        self._jobs = SimpleQueue()
        self.realm.timeline.every(0.01, self._work)
        self._thread = threading.Thread(target=self.server.serve, daemon=True)
        self._thread.start()

    def login(self, account="Ann", password=PASSWORD, **options):
        return Login(self.address, account, password, **options)

    def do(self, job, name="Ann"):
        """Calls `job(realm, character)` on the server's thread."""
        done = threading.Event()
        self._jobs.put(lambda: (job(self.realm, self.character(name)), done.set()))
        assert done.wait(PATIENCE)

    def character(self, name="Ann"):
        return next((one for one in list(self.realm.beings.values()) if one.name == name), None)

    def close(self):
        self.server.stop()
        self._thread.join()

    def _work(self):
        while not self._jobs.empty():
            self._jobs.get()()


@contextmanager
def answering(reply):
    """The address of a server that sends these bytes and hangs up, or for None says nothing."""

    def serve():
        with suppress(OSError), listener.accept()[0] as link:
            link.recv(1000)
            link.recv(1) if reply is None else link.sendall(reply)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=serve, daemon=True).start()
        yield Address(*listener.getsockname())


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "it did not happen"
        time.sleep(0.005)
