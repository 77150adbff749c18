"""Formatting numbers, lists and long texts for people to read."""

from collections.abc import Iterable, Sequence


def one_of(choices: Iterable[str]) -> str:
    """Return the choices as "a, b or c"."""
    *first, last = list(choices) or [""]
    return f"{', '.join(first)} or {last}" if first else last


def listed(names: Sequence[str], most: int | None = None, rest: str = "other") -> str:
    """Return the names as "a, b and c", or with `most` as "a, b and 3 others"."""
    if most is not None and len(names) > most:
        names = [*names[: most - 1], counted(len(names) - most + 1, rest)]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def per_cent(share: float) -> str:
    """Return the share as a percentage, which is 0% or 100% only if the share is exactly that."""
    if 0 < share < 0.01:
        return "<1%"
    return ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def shortened(text: str, letters: int) -> str:
    """Return the text on one line, cut to this length with an ellipsis, between words if possible."""
    text = " ".join(text.split())
    if len(text) <= letters:
        return text
    space = text.rfind(" ", letters * 3 // 4, letters)
    return f"{text[: space if space > 0 else letters - 1]}…"
