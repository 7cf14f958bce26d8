"""Making other people's text safe to show, and guessing what it costs."""

import json
import math
import re

from uoplugin.text import blank_controls

# Chat templates mark turns with <|this|>, <this> or [THIS], and servers find them in any text.
_MARKUP = re.compile(r"<(?![ =])|\[(?=[/A-Z])")

# What commonly follows each letter in English. Tokenizers cut other words into short pieces.
_FOLLOWERS = """a:bcdfgiklmnprstuvy b:aeilosuy c:aehklortu d:aeiors e:acdefgilmnprstvwxy f:aefiortu
    g:aehiorsu h:aeiort i:acdefglmnoprstv k:eis l:adeilostuy m:abdeilmops n:acdegiklnostuy
    o:abcdefgiklmnoprstuvw p:aeiloprsty q:u r:abcdegiklmnorstuvy s:acehikopstuw t:aehiorstuwy
    u:ceglmnoprst v:aei w:aehinors x:pt y:aeost"""
_USUAL = "|".join(f"(?<=[{row[0]}{row[0].upper()}])[{row[2:]}]" for row in _FOLLOWERS.split())
_TOKEN = re.compile(
    rf"""[A-Z]{{2}} | (?<![A-Za-z])[A-Za-z](?:{_USUAL}){{0,7}} | [A-Za-z](?:{_USUAL}){{0,2}}
    | ([.\#_=-])\1{{15}} | ([.\#_=-])\2{{0,5}} | ~{{1,4}}  # The rows of a map, and rulers.
    | ["')\]}}][,:.]
    | \n[ ]{{0,16}} | [ ]{{2,16}} | [ ](?=[0-9\x80-\xff])  # Any other space joins the next word.
    | [^ ]""".encode(),
    re.VERBOSE,
)
_MARGIN = 1.05


def one_line(text: str, longest: int) -> str:
    line = " ".join(blank_controls(text[: 4 * longest]).split())
    return line if len(line) <= longest else line[: longest - 3] + "..."


def quoted(text: str, longest: int = 40) -> str:
    """A JSON string on one line, which cannot close its quotes, a fence or the turn."""
    string = json.dumps(one_line(text, longest).replace("`", "'"), ensure_ascii=False)
    return _MARKUP.sub(lambda found: f"\\u{ord(found[0]):04x}", string)


def excerpt(text: str, longest: int = 32) -> str:
    """`quoted`, and cut further if it would cost more than a token for each of `longest`."""
    length = longest
    while (cost := tokens(words := quoted(text, length))) > longest and length > 5:
        length = max(min(length, len(text)) * longest // cost, 5)
    return words


def fenced(yaml: str) -> str:
    fence = "`" + max(re.findall("``+", yaml), key=len, default="``")
    sendable = yaml.rstrip().encode(errors="replace").decode()  # JSON can hold half a surrogate.
    return f"{fence}yaml\n{sendable}\n{fence}"


def tokens(text: str) -> int:
    """An estimate on the high side, fitted to the tokenizers that make the most of a text."""
    return math.ceil(_MARGIN * sum(1 for _ in _TOKEN.finditer(text.encode(errors="replace"))))
