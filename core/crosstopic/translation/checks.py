"""Telling a translation from what services send in its place. Each sign counts only if the text lacks it."""

import re
import unicodedata
import zlib
from http import HTTPStatus

from crosstopic.languages import LETTER, NOT_LATIN, UNDETERMINED
from crosstopic.text.guessing import LATIN, guess

THINKING_TAG = "think|thinking|thought|reasoning"
_SIGNS = {
    "a web page": re.compile(r"<(!doctype|html|head|body)\b", re.IGNORECASE),
    "an error message": re.compile(r"\)!!1"),  # the title of Google's error pages, in every language
    "a model's reasoning": re.compile(rf"[<\[]/?({THINKING_TAG})[>\]]", re.IGNORECASE),
}
_REASONS = "|".join(re.escape(status.phrase) for status in HTTPStatus if status >= 400)
_STATUS = re.compile(rf"^\W*(?:error|http)\W+([45]\d\d)\b|\b([45]\d\d)\W+(?:{_REASONS})\b", re.IGNORECASE)
_MOST_GROWTH = 8  # times the characters; Chinese grows about fivefold
_GROWTH_ALLOWANCE = 120  # characters, since a lone idiom grows more
_MOST_REPETITION = 4  # prose stays under 2.5
_ENDING = 400  # characters; a loop may follow a long, sound start
_WORD = re.compile(r"\w+")
_RUN = re.compile(r"(.{1,20}?)\1{2,}")  # a few letters, three times or more in a row
_MOST_EXTRA_REPEATS = 3  # beyond twice the text's own, since "哈哈" is rightly "hahahaha"
_SURE_OF_LANGUAGE = 0.7
_LONGEST_NAME_WORDS = 5
_LONGEST_NAME_BYTES = 20  # in other scripts, which may have no spaces or capitals


def flaw(text: str, translation: object) -> str:
    """What the answer is instead of a translation of the text; empty if nothing is wrong with it."""
    if not isinstance(translation, str) or not translation.strip():
        return "an empty answer"
    for name, sign in _SIGNS.items():
        if sign.search(translation) and not sign.search(text):
            return name
    if (status := _STATUS.search(translation)) and (status[1] or status[2]) not in _digits(text):
        return "an error message"
    if len(translation) > _MOST_GROWTH * len(text) + _GROWTH_ALLOWANCE:
        return "a far longer text"
    return "the same words over and over" if _loops(text, translation) else ""


def is_echo(text: str, translation: str) -> bool:
    """Whether the answer is the text again, but for spaces and punctuation."""
    return _WORD.findall(text) == _WORD.findall(translation)


def may_stay(text: str, source: str, target: str) -> bool:
    """Whether the text can be its own translation, as a name, a code or a single word such as "OK" can."""
    found = guess(text)
    is_foreign = found.best != target and source in (found.best, UNDETERMINED)
    if found.script != LATIN:
        return target in NOT_LATIN and not (is_foreign and len(text.encode(errors="ignore")) > _LONGEST_NAME_BYTES)
    words = [word for word in text.split()[1:] if LETTER.search(word)]  # the first may have a capital anyway
    ordinary = sum(word.islower() and word.rstrip(".,:;!?").isalpha() for word in words)
    is_prose = 2 * ordinary > len(words) or len(words) >= _LONGEST_NAME_WORDS
    return not (is_prose and is_foreign and found.certainty > _SURE_OF_LANGUAGE)


def _loops(text: str, translation: str) -> bool:
    """Compression finds a long loop, even one that varies. A short one does not compress, so it is counted."""
    return _repetition(translation) > _allowed_repetition(text) or (
        (repeats := _longest_run(translation)) > _MOST_EXTRA_REPEATS
        and repeats > 2 * _longest_run(text) + _MOST_EXTRA_REPEATS
    )


def _longest_run(text: str) -> int:
    """How often some letters follow themselves, across spaces and punctuation."""
    runs = _RUN.finditer("".join(_WORD.findall(text.casefold())))
    return max((len(run[0]) // len(run[1]) for run in runs if LETTER.search(run[1])), default=1)


def _allowed_repetition(text: str) -> float:
    """A text that repeats itself is rightly translated so, at more length if its script is a dense one."""
    bytes_a_character = len(text.encode(errors="ignore")) / len(text)
    return max(_MOST_REPETITION, 2 * bytes_a_character * _repetition(text))


def _digits(text: str) -> str:
    return "".join(str(unicodedata.digit(character, "")) for character in text)


def _repetition(text: str) -> float:
    """Characters for each byte after compression, which needs no notion of words."""
    return max(len(part) / len(zlib.compress(part.encode(errors="ignore"))) for part in (text, text[-_ENDING:]))
