"""Making any text safe to show."""


def blank_controls(text: str) -> str:
    """With a space for each line break, escape or other character that does not print."""
    return "".join(each if each.isprintable() else " " for each in text)
