"""Detects signs that a fluent translation is wrong."""

import re
from collections import Counter
from collections.abc import Mapping

import regex

from crosstopic.languages import NOT_LATIN, language_name
from crosstopic.text.guessing import guess
from crosstopic.translation.checks import digits_in

# Under a tenth of human translations of sentences are below this, and a fifth of those of titles.
_MIN_SIMILARITY = 0.87
_NUMBER = re.compile(r"\d+(?:[.,:٫٬]\d+|\s\d{3}\b)*")
_MAX_SPELLED_NUMBER = 24  # numbers up to this may correctly become words, months or hours p.m.
_NOT_LATIN_LETTER = regex.compile(r"[\p{L}--[\p{Latin}\p{Common}\p{Greek}]]", regex.V1)
_MIN_LANGUAGE_CERTAINTY = 0.7
_MIN_CHARACTERS_TO_DETECT = 20  # a shorter text may be just a name
_MAX_EXTRA_REPEATS = 2  # of one phrase, beyond those in the text
_PHRASE_BYTES = 12
_NAME = regex.compile(r"(?<=[\p{Ll},] )\p{Lu}[\w'’-]+(?: \p{Lu}[\w'’-]+)*")  # not at the start of a sentence
_MAX_NAMES = 6  # checked in one text; each needs an embedding
# In cosine. Two in three swapped names exceed this, and one in twenty human translations.
_MAX_GAIN_WITHOUT_NAME = 0.01


def doubt(text: str, translation: str, target: str, similarity: float, without: Mapping[str, float]) -> str:
    """Return why the reader should check the original, or "" if no problem is found.

    `similarity` is the cosine between the embeddings of the text and the translation. `without` has, for each name
    from `without_names`, that cosine when the name is removed.
    """
    if reason := surface_error(text, translation, target):
        return reason
    if similarity < _MIN_SIMILARITY:
        return "its meaning strays from the original"
    # One wrong name hardly lowers the cosine, but removing it raises the cosine.
    wrong = [name for name, cosine in without.items() if cosine > similarity + _MAX_GAIN_WITHOUT_NAME]
    return f"“{max(wrong, key=without.__getitem__)}” may be the wrong name" if wrong else ""


def without_names(text: str, translation: str, target: str) -> dict[str, str]:
    """Return, for each name in the translation that is not in the text, the translation without that name.

    The result is empty unless the target is English, the only language for which this check was measured.
    """
    names = [found for found in _NAME.finditer(translation) if target == "en" and found[0] not in text]
    return {name[0]: translation[: name.start() - 1] + translation[name.end() :] for name in names[:_MAX_NAMES]}


def surface_error(text: str, translation: str, target: str) -> str:
    """Return a problem that needs no understanding of the texts: another language, repeats or a lost number.

    Return "" if there is none.
    """
    if _in_another_language(translation, target):
        return f"not all of it is in {language_name(target)}"
    if _repeats(translation) > _repeats(text) + _MAX_EXTRA_REPEATS:
        return "it repeats itself"
    if _numbers(text) - _numbers(translation, least=0):
        return "a number is changed or missing"
    return ""


def _in_another_language(translation: str, target: str) -> bool:
    if "\ufffd" in translation or (target not in NOT_LATIN and _NOT_LATIN_LETTER.search(translation)):
        return True
    found = guess(translation)
    return (
        len(translation) >= _MIN_CHARACTERS_TO_DETECT
        and found.best != target
        and found.certainty > _MIN_LANGUAGE_CERTAINTY
    )


def _repeats(text: str) -> int:
    """Return how often the most common phrase occurs.

    A phrase is a fixed number of bytes, which is about the same number of words in every script.
    """
    data = text.casefold().encode(errors="ignore")
    return max(Counter(data[at : at + _PHRASE_BYTES] for at in range(len(data) + 1)).values())


def _numbers(text: str, least: int = _MAX_SPELLED_NUMBER + 1) -> set[str]:
    """Return the significant digits of each number, so that 1.5亿 is 150 million and 1.000,5 is 1,000.5."""
    numbers = map(digits_in, _NUMBER.findall(text))
    return {digits.strip("0") for digits in numbers if float(digits) >= least}
