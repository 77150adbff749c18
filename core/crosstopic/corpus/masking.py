"""Finding given words in texts."""

import re
from collections.abc import Callable, Iterable
from itertools import accumulate

from icu4py.breakers import WordBreaker

from crosstopic.text.chinese import simplified


def phrase_finder(phrases: Iterable[str]) -> Callable[[str], list[tuple[int, int, str]]]:
    """Return a function that gives (start, end, phrase) for each occurrence of these phrases in a text.

    Letter case, spacing and Chinese script do not matter. A part of a longer word is never found.
    """
    longest_first = sorted({phrase for phrase in phrases if phrase.strip()}, key=lambda p: (-len(p), p))
    groups = ("(" + r"\s+".join(map(re.escape, simplified(phrase).split())) + ")" for phrase in longest_first)
    pattern = re.compile("|".join(groups), re.IGNORECASE)

    def find(text: str) -> list[tuple[int, int, str]]:
        text = simplified(text)
        if not longest_first or not pattern.search(text):
            return []
        boundaries = {0, *accumulate(map(len, WordBreaker(text.encode(errors="replace").decode(), "en")))}
        return [
            (*found.span(), longest_first[(found.lastindex or 1) - 1])
            for found in pattern.finditer(text)
            if boundaries.issuperset(found.span())
        ]

    return find
