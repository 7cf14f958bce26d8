"""Takes the place of the plugin's Python, so that a test can work the shim by hand."""

import os
import socket
import sys
from multiprocessing.connection import Connection

from uoplugin.hosts.classicuo.bridge import Shim

START = f"import runpy; runpy.run_path({__file__!a})['serve']()"


class Puppet:
    """The test's end: calls are carried out inside the client, on Python's thread."""

    def __init__(self, connection):
        self._connection = connection

    def tell(self, code, **names):
        self._connection.send((code, names))

    def run(self, code, **names):
        self.tell(code, **names)
        result = self._connection.recv()
        if isinstance(result, Exception):
            raise result
        return result

    def call(self, method, *arguments):
        return self.run(f"shim.{method}(*arguments)", arguments=arguments)

    def mail(self):
        return self.run("list(shim.take(0))")


def serve():
    from UoPluginShim import Bridge

    link = socket.create_connection(("127.0.0.1", int(os.environ["PUPPET_PORT"])))
    connection = Connection(link.detach())
    known = {"bridge": Bridge, "shim": Shim(Bridge), "sys": sys}
    while True:
        code, names = connection.recv()
        try:
            connection.send(eval(code, known | names))
        except Exception as error:
            connection.send(RuntimeError(str(error)))
