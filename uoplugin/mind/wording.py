"""Making other people's text safe to show, and guessing what it costs."""

import json
import re

from uoplugin.text import blank_controls

# Chat templates mark turns with <|this|>, <this> or [THIS], and servers find them in any text.
_MARKUP = re.compile(r"<(?![ =])|\[(?=[/A-Z])")
_TOKEN = re.compile(rb"[A-Za-z][a-z]{0,6}|\n *|[^ ]")


def one_line(text: str, longest: int) -> str:
    line = " ".join(blank_controls(text[: 4 * longest]).split())
    return line if len(line) <= longest else line[: longest - 3] + "..."


def quoted(text: str, longest: int = 40) -> str:
    """A JSON string on one line, which cannot close its quotes, a fence or the turn."""
    string = json.dumps(one_line(text, longest).replace("`", "'"), ensure_ascii=False)
    return _MARKUP.sub(lambda found: f"\\u{ord(found[0]):04x}", string)


def fenced(yaml: str) -> str:
    fence = "`" + max(re.findall("``+", yaml), key=len, default="``")
    sendable = yaml.rstrip().encode(errors="replace").decode()  # JSON can hold half a surrogate.
    return f"{fence}yaml\n{sendable}\n{fence}"


def tokens(text: str) -> int:
    """An estimate on the high side: short words, and one for each digit, mark or other byte."""
    return len(_TOKEN.findall(text.encode(errors="replace")))
