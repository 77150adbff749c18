"""Detects answers that are not translations, such as error pages. A sign counts only if the original lacks it."""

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
_MAX_LENGTH_RATIO = 8  # in characters; Chinese grows about five times
_EXTRA_CHARACTERS = 120  # allowed on top of that, because a single idiom grows more
_MAX_COMPRESSION_RATIO = 4  # prose stays under 2.5
_TAIL_CHARACTERS = 400  # checked separately, because a loop may follow a long, correct start
_WORD = re.compile(r"\w+")
_RUN = re.compile(r"(.{1,20}?)\1{2,}")  # a few letters, three times or more in a row
# beyond twice the original's repeats, because "哈哈" can correctly become "hahahaha"
_MAX_EXTRA_REPEATS = 3
_MIN_LANGUAGE_CERTAINTY = 0.7
_MAX_NAME_WORDS = 5
_MAX_NAME_BYTES = 20  # for non-Latin scripts, which may have no spaces or capitals


def flaw(text: str, translation: object) -> str:
    """Return what the answer is if it is not a translation, such as "a web page". Otherwise return ""."""
    if not isinstance(translation, str) or not translation.strip():
        return "an empty answer"
    for name, sign in _SIGNS.items():
        if sign.search(translation) and not sign.search(text):
            return name
    if (status := _STATUS.search(translation)) and (status[1] or status[2]) not in digits_in(text):
        return "an error message"
    if len(translation) > _MAX_LENGTH_RATIO * len(text) + _EXTRA_CHARACTERS:
        return "a far longer text"
    return "the same words over and over" if _loops(text, translation) else ""


def is_unchanged_text(text: str, translation: str) -> bool:
    """Return whether the translation equals the text, ignoring spaces and punctuation."""
    return _WORD.findall(text) == _WORD.findall(translation)


def may_stay_unchanged(text: str, source: str, target: str) -> bool:
    """Return whether the text can be its own translation, like a name, a code or a single word such as "OK"."""
    found = guess(text)
    is_foreign = found.best != target and source in (found.best, UNDETERMINED)
    if found.script != LATIN:
        return target in NOT_LATIN and not (is_foreign and len(text.encode(errors="ignore")) > _MAX_NAME_BYTES)
    # Skip the first word, which may have a capital without being a name.
    words = [word for word in text.split()[1:] if LETTER.search(word)]
    ordinary = sum(word.islower() and word.rstrip(".,:;!?").isalpha() for word in words)
    is_prose = 2 * ordinary > len(words) or len(words) >= _MAX_NAME_WORDS
    return not (is_prose and is_foreign and found.certainty > _MIN_LANGUAGE_CERTAINTY)


def _loops(text: str, translation: str) -> bool:
    """Return whether the translation repeats itself far more than the text does.

    Compression finds a long loop, even one that varies. A short loop does not compress, so its repeats are
    counted.
    """
    return _compression_ratio(translation) > _allowed_compression_ratio(text) or (
        (repeats := _longest_run(translation)) > _MAX_EXTRA_REPEATS
        and repeats > 2 * _longest_run(text) + _MAX_EXTRA_REPEATS
    )


def _longest_run(text: str) -> int:
    """Return the most times that a group of letters occurs in a row, ignoring spaces and punctuation."""
    runs = _RUN.finditer("".join(_WORD.findall(text.casefold())))
    return max((len(run[0]) // len(run[1]) for run in runs if LETTER.search(run[1])), default=1)


def _allowed_compression_ratio(text: str) -> float:
    """Return the highest compression ratio that a translation of this text may have.

    A repetitive text has a repetitive translation, which is longer if the text is in a dense script like Chinese.
    """
    bytes_a_character = len(text.encode(errors="ignore")) / len(text)
    return max(_MAX_COMPRESSION_RATIO, 2 * bytes_a_character * _compression_ratio(text))


def digits_in(text: str) -> str:
    """Return the text's digits, from any script, as ASCII."""
    return "".join(str(unicodedata.digit(character, "")) for character in text)


def _compression_ratio(text: str) -> float:
    """Return the characters per compressed byte, of the text or its end if higher. This works in any script."""
    return max(
        len(part) / len(zlib.compress(part.encode(errors="ignore"))) for part in (text, text[-_TAIL_CHARACTERS:])
    )
