"""What the shim runs once Python is up. If this raises, the shim tells the player the message."""

import gc
from pathlib import Path

from uoplugin.errors import UserError
from uoplugin.home.folders import Home
from uoplugin.hosts.classicuo.bridge import Bridge, Shim
from uoplugin.hosts.classicuo.client_settings import encryption_is_off
from uoplugin.hosts.classicuo.logs import log_what_is_printed, logging_to
from uoplugin.hosts.classicuo.loop import Loop
from uoplugin.hosts.classicuo.plugin_folder import PluginFolder
from uoplugin.protocol.version import ClientVersion
from uoplugin.session.loggers import unlocked_logger
from uoplugin.session.session import Session

log = unlocked_logger(__name__)


def main(bridge: Bridge) -> None:
    folder = PluginFolder(Path(bridge.PluginFolder))
    if folder.outdated():
        raise UserError(
            "the plugin is from another version; close the client and run `uoplugin install` again"
        )
    home = folder.home()
    with logging_to(home):
        log_what_is_printed()
        try:
            _play(bridge, home)
        except BaseException:
            log.exception("Stopped")
            raise


def _play(bridge: Bridge, home: Home) -> None:
    version = ClientVersion(*bridge.ClientVersion.to_bytes(4, signed=True))
    plain = encryption_is_off(
        Path(bridge.ClientFolder), bridge.SettingsOption, bridge.EncryptionOption
    )
    shim = Shim(bridge)
    if plain:
        shim.send_at_once()
    session = Session(home, version, shim, shim.wake, game_files=_game_files(bridge), display=shim)
    try:
        log.info("Client %s; packets go out %s", version, "at once" if plain else "at each tick")
        shim.report_running()
        gc.freeze()  # A full collection would hold up a reflex while it looked at every module.
        Loop(shim, session).run()
    finally:
        codec = session.core.codec
        log.info("Closing; packets unknown: %s, malformed: %s", codec.unknown, codec.malformed)
        session.close()


def _game_files(bridge: Bridge) -> Path | None:
    """None if the name did not survive the client's conversion to the Windows code page."""
    folder = Path(bridge.ClientFolder, bridge.GameFiles)
    return folder if folder.is_dir() else None
