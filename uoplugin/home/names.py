"""Which file holds a stack. Names are matched against listings, so none can lead elsewhere."""

import re
import unicodedata
from pathlib import Path

from uoplugin.errors import UserError
from uoplugin.rules.problems import Unknown, quote
from uoplugin.world.things import Player

SUFFIXES = (".yaml", ".yml")

_UNSAFE = re.compile(r"[^\w' -]|^ | $")


def stack_files(folder: Path) -> dict[str, Path]:
    """By `file_key` of the stem. Of two that differ only in case or suffix, the newer."""
    found = []
    for path in folder.glob("[!.]*"):
        try:
            if path.suffix.lower() in SUFFIXES and path.is_file():
                found.append((path.stat().st_mtime_ns, path))
        except OSError:
            continue  # An editor has just moved it.
    return {file_key(path.stem): path for _, path in sorted(found)}


def players_files(*folders: Path) -> dict[str, Path]:
    """Without the characters' copies. Of two with one name, the one in the earlier folder."""
    files = {key: path for folder in folders[::-1] for key, path in stack_files(folder).items()}
    # Otherwise `@stack NAME.CHARACTER` would pass the model's rules off as the player's.
    return {key: path for key, path in files.items() if "." not in key}


def find_file(file: Path, what: str, *folders: Path) -> Path:
    """The file itself or, if it is only a name, the one of that name in the folders."""
    if file.is_file() or file.name != str(file):
        return file
    named = players_files(*folders)
    if path := named.get(stack_key(file.name)):
        return path
    if cause := misnamed(folders[0], file.name):
        raise UserError(f"unknown {what} {quote(file.name)}: {cause}")
    raise UserError(str(Unknown(f"{what} or file", file.name, sorted(named))))


def misnamed(folder: Path, name: str) -> str | None:
    """Why a file that is there does not count as this stack."""
    key = stack_key(name)
    for path in sorted(folder.glob("[!.]*")):
        stem, suffix = file_key(path.stem), path.suffix.lower()
        if suffix in SUFFIXES and stem == key and "." in key:
            return f"{quote(path.name)} counts as a character's copy; name it without the dot"
        if suffix not in SUFFIXES and key in (stack_key(stem), file_key(path.name)):
            return f"rename {quote(path.name)} so that it ends in .yaml"
    return None


def is_a_device(stem: str) -> bool:
    """Windows keeps these names from files."""
    return bool(re.fullmatch(r"con|prn|aux|nul|(com|lpt)[\d¹²³]", stem))


def file_key(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def stack_key(name: str) -> str:
    """The same for `Mage` and `mage.yaml`."""
    key = file_key(name.strip())
    return next((key.removesuffix(suffix) for suffix in SUFFIXES if key.endswith(suffix)), key)


def owner_of(me: Player) -> str:
    """What a character's own files are named by. Other shards have the name too."""
    return f"{me.name}-{me.serial:X}"


def copy_stem(name: str, character: str) -> str:
    """`NAME.CHARACTER`."""
    return f"{stack_key(name)}.{file_safe(character)}"


def file_safe(character: str) -> str:
    """Signs are escaped as in a URL, so that two names never share a file."""
    return _UNSAFE.sub(
        lambda sign: "".join(f"%{byte:02X}" for byte in sign[0].encode(errors="surrogatepass")),
        unicodedata.normalize("NFC", character),
    )
