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
            for kind, body in mail:
                if kind == Mail.CLOSING:
                    return
                try:
                    self._deliver(kind, body, now)
                except Exception as error:
                    self._faults.report(error)

    def _deliver(self, kind: int, body: bytes, now: float) -> None:
        core = self._session.core
        ours, hidden = bool(kind & Mail.OURS), bool(kind & Mail.HIDDEN)
        match kind & ~(Mail.OURS | Mail.HIDDEN):
            case Mail.FROM_SHARD:
                core.receive(body, now, hidden=hidden)
            case Mail.TO_SHARD:
                core.observe(body, now, ours=ours, hidden=hidden)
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
            case Mail.HALTED:
                # The session has just been told to stop, so what it sends next is its clean-up.
                self._shim.resume()
            case Mail.LEFT:
                self._leave()

    def _leave(self) -> None:
        try:
            self._session.core.leave()
            self._think()  # While still halted: there is no shard left to clean up with.
        finally:
            self._shim.resume()

    def _think(self) -> float:
        try:
            return self._session.think(perf_counter())
        except Exception as error:
            self._faults.report(error)
            return perf_counter() + RETRY_AFTER
