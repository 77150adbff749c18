"""Parsing one rating cell, in forms such as 4, "4,5", "4/5", "80%", "4. Good", "Good" or a row of stars."""

import re
import unicodedata
from collections.abc import Collection
from typing import NamedTuple

from crosstopic.columns.ordering import AGREEMENT, RATING_SCALES, STARS, plain_label, worded_ranks

_LONGEST_CELL = 100  # characters
_NUMBER = r"-?\d{1,9}(?:[.,]\d{1,9})?"
_NUMBER_FIRST = re.compile(
    rf"[(\[+]?(?P<value>{_NUMBER})(?![.,:/-]?\d+[.,:/-]\d|[.,:]?\d)"  # not a date, a time or a version
    rf"(?:(?P<per_cent> ?%)|(?: \w+)?? ?(?:/|out of|of|von|sur|de|su|van|из) ?(?P<out_of>[1-9]\d{{0,2}})(?!\d))?"
    r"(?P<label>.*)"
)
_NUMBER_LAST = re.compile(rf"(?P<label>\D+)[(\[](?P<value>{_NUMBER})[)\]]")
_NO_ANSWER = re.compile(
    r"know|\bsure\b|unsure|applica|appl[yi]|answer|refus|prefer not|opinion|skip|missing|not rated|unrated"
    r"|\b(?:n/?a|dk|k\. ?a|nsp|ns/nc)\b|weiss nicht|angabe|trifft nicht zu|sai[st] pas|réponse"
    r"|can.?t say|concern|no sabe|no sé|no aplica|contesta|não s[ea]|non s[oa]\b"
    r"|weet (?:ik |het )?niet|n\.?v\.?t|nie wiem|не зна|затрудня"
    r"|不知道|不清楚|不适用|わからない|分からない|無回答|모름"
)


class Mark(NamedTuple):
    value: float
    out_of: float | None = None
    label: str = ""  # in lower case


def read_marks(cells: Collection[str]) -> dict[str, Mark]:
    """Return the parsed rating of each cell that has one. A number with a label such as "don't know" has none."""
    plain = {
        cell: plain_label(unicodedata.normalize("NFKC", cell)).replace("−", "-")
        for cell in set(cells)
        if 0 < len(cell) <= _LONGEST_CELL
    }
    numbered = {cell: mark for cell, text in plain.items() if (mark := _mark(text))}
    return max(numbered, *(_worded(plain, scale) for scale in (*RATING_SCALES, AGREEMENT)), key=len)


def is_no_answer(cell: str) -> bool:
    return bool(_NO_ANSWER.search(cell[:_LONGEST_CELL].casefold()))


def is_on_a_worded_scale(cells: Collection[str]) -> bool:
    """Return whether all the answers are steps such as "Very satisfied", with or without their numbers."""
    labels = {mark.label for mark in read_marks(cells).values()}
    return len(labels) > 2 and any(labels <= worded_ranks(scale).keys() for scale in RATING_SCALES)


def _mark(text: str) -> Mark | None:
    if STARS.fullmatch(text):
        full = text.count("★") + text.count("⭐")
        return Mark(full, full + text.count("☆") if "☆" in text else None)
    if not (found := _NUMBER_FIRST.fullmatch(text) or _NUMBER_LAST.fullmatch(text)) or is_no_answer(text):
        return None
    parts = found.groupdict()
    out_of = 100.0 if parts.get("per_cent") else float(parts.get("out_of") or 0) or None
    return Mark(float(parts["value"].replace(",", ".")), out_of, parts["label"].strip(" .:=-–—()[]"))


def _worded(plain: dict[str, str], scale: str) -> dict[str, Mark]:
    """Return the ratings of cells that are words of the scale.

    The steps that occur are numbered from 1, the worst.
    """
    ranks = worded_ranks(scale)
    steps = sorted({ranks[text] for text in plain.values() if text in ranks})
    return {cell: Mark(steps.index(ranks[text]) + 1, None, text) for cell, text in plain.items() if text in ranks}
