"""Reading text as it was saved, and making any text safe to show."""

import codecs
import re
import unicodedata

OLD_WINDOWS = "cp1252"
_LINE_BREAK = re.compile("\r\n?|[\x85\u2028\u2029]")
_ODD_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u3000]")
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


def blank_controls(text: str) -> str:
    """With a space for each line break, escape or other character that does not print."""
    return "".join(each if each.isprintable() else " " for each in text)
