"""The core's thread inside the client: wait for mail, hand it to the core, think."""

from sys import setswitchinterval

# On Windows before Python 3.13, `monotonic` moves in steps of 15.6 ms.
from time import perf_counter

from uoplugin.hosts.classicuo.bridge import Mail, Shim
from uoplugin.hosts.core_thread import CORES_TURN, RETRY_AFTER, SWITCH_INTERVAL, FaultLog
from uoplugin.session.loggers import unlocked_logger
from uoplugin.session.session import Session

log = unlocked_logger(__name__)


class Loop:
    def __init__(self, shim: Shim, session: Session) -> None:
        self._shim = shim
        self._session = session
        self._faults = FaultLog(session.core.tell)

    def run(self) -> None:
        """Returns when the client closes."""
        while True:
            due = self._think()
            setswitchinterval(SWITCH_INTERVAL)
            mail = self._shim.take(due - perf_counter())
            setswitchinterval(CORES_TURN)
            now = perf_counter()
            for head, body in mail:
                kind = head & ~Mail.MARKS
                if kind == Mail.CLOSING:
                    return
                try:
                    self._deliver(kind, head, body, now)
                except Exception as error:
                    self._faults.report(error)
                if head & Mail.HALTED:
                    # The session has been told to stop, so what it sends next is its clean-up.
                    self._shim.resume()

    def _deliver(self, kind: int, marks: int, body: bytes, now: float) -> None:
        core = self._session.core
        hidden = bool(marks & Mail.HIDDEN)
        match kind:
            case Mail.FROM_SHARD:
                core.receive(body, now, hidden=hidden)
            case Mail.TO_SHARD:
                core.observe(body, now, ours=bool(marks & Mail.OURS), hidden=hidden)
            case Mail.STEP_REFUSED:
                core.step_refused()
            case Mail.HEIGHT:
                # The shard never says how high an accepted step ended.
                core.world.me.z = int.from_bytes(body, signed=True)
            case Mail.LOST:
                log.warning("Python fell too far behind the client, and packets were lost")
                core.resync()
            case Mail.KEY if screen := self._session.screen:
                screen.press(body)
            case Mail.LEFT:
                core.leave()
                self._think()  # While still halted: there is no shard left to clean up with.

    def _think(self) -> float:
        try:
            return self._session.think(perf_counter())
        except Exception as error:
            self._faults.report(error)
            return perf_counter() + RETRY_AFTER
