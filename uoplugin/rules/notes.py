"""What a character's rules keep in mind, across steps and reloads, until logout."""


class Notes:
    def __init__(self) -> None:
        self._ignored: dict[int, float] = {}

    def ignore(self, serial: int, now: float, seconds: float) -> None:
        """Searches pass over it for so long."""
        self._ignored = {each: end for each, end in self._ignored.items() if end > now}
        self._ignored[serial] = now + seconds

    def is_ignored(self, serial: int, now: float) -> bool:
        return self._ignored.get(serial, now) > now
