"""Writing the lines of a recording (docs/recordings.md)."""

import json

from uoplugin.protocol.version import ClientVersion

FORMAT = 1


def meta_line(version: ClientVersion, **more: object) -> str:
    return json.dumps({"meta": {"format": FORMAT, "client": str(version), **more}}) + "\n"


def packet_line(time: float, data: bytes, *, incoming: bool, by: str = "") -> str:
    way, sender = "in" if incoming else "out", f', "by": {json.dumps(by)}' if by else ""
    return f'{{"t": {time:.4f}, "dir": "{way}", "hex": "{data.hex()}"{sender}}}\n'


def other_line(time: float, fields: dict[str, object]) -> str:
    return json.dumps({"t": round(time, 4), **fields}) + "\n"
