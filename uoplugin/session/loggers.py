"""Loggers for the core's thread, which must never wait for a lock."""

import logging


class _Unlocked(logging.Logger):
    def isEnabledFor(self, level: int) -> bool:
        """The usual one takes the `logging` module's lock, which an interrupted hook may keep."""
        return level >= self.getEffectiveLevel()


def unlocked_logger(name: str) -> logging.Logger:
    logger = _Unlocked(name)
    logger.parent = logging.getLogger("uoplugin")
    return logger
