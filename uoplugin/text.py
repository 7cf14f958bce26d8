"""Reading text as it was saved, and making any text safe to show."""

import codecs
import re
import unicodedata
from functools import lru_cache

OLD_WINDOWS = "cp1252"
_LINE_BREAK = re.compile("\r\n?|[\x85\u2028\u2029]")
_ODD_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u3000]")
_WORD = re.compile(r"[^\W_]+")
_MARKUP = re.compile(r"<[^<>]*>")
_INVISIBLE = re.compile("[\ufeff\u200b]")


def encoding_of(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    is_utf8 = data.decode(errors="ignore").encode() == data
    return "utf-8" if is_utf8 or data.startswith(codecs.BOM_UTF8) else OLD_WINDOWS


def as_it_looks(text: str) -> str:
    """Text pasted from a web page looks right, so it should mean what it looks like."""
    text = _ODD_SPACE.sub(" ", _INVISIBLE.sub("", _LINE_BREAK.sub("\n", text)))
    return unicodedata.normalize("NFC", text)


def folded(text: str) -> str:
    """One spelling for capitals and for full-width letters, which Python's parser folds too."""
    return unicodedata.normalize("NFKC", text).casefold()


@lru_cache(maxsize=4096)
def words(text: str) -> str:
    """Lower-case words with a space on each side, so that `in` finds only whole words."""
    return f" {' '.join(_WORD.findall(folded(text)))} "


def without_markup(text: str) -> str:
    """On one line. The shard puts HTML in tooltips and gumps."""
    return " ".join(_MARKUP.sub(" ", text).split())


def with_article(noun: str) -> str:
    return f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def blank_controls(text: str) -> str:
    """With a space for each line break, escape or other character that does not print."""
    return "".join(each if each.isprintable() else " " for each in text)
