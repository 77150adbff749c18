"""Signs that a fluent translation is wrong."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping

import regex

from crosstopic.languages import NOT_LATIN, language_name
from crosstopic.text.guessing import guess

_LEAST_LIKENESS = 0.87  # under a tenth of people's translations of sentences fall below it; a fifth for titles
_NUMBER = re.compile(r"\d+(?:[.,:٫٬]\d+|\s\d{3}\b)*")
_LARGEST_SPELLED = 24  # smaller numbers rightly become words, months or hours of the afternoon
_NOT_LATIN_LETTER = regex.compile(r"[\p{L}--[\p{Latin}\p{Common}\p{Greek}]]", regex.V1)
_SURE_OF_LANGUAGE = 0.7
_FEWEST_LETTERS_TO_TELL = 20  # a shorter text may be just a name
_MOST_REPEATS = 2  # of one phrase, beyond those in the text
_PHRASE_BYTES = 12
_NAME = regex.compile(r"(?<=[\p{Ll},] )\p{Lu}[\w'’-]+(?: \p{Lu}[\w'’-]+)*")  # not at the start of a sentence
_MOST_NAMES = 6  # of a text; each takes a run of the encoder
_HARM_OF_A_WRONG_NAME = 0.01  # two in three swapped names do more, and one in twenty of people's translations


def doubt(text: str, translation: str, target: str, likeness: float, without: Mapping[str, float]) -> str:
    """Why the reader should check the original; empty if nothing shows.

    `likeness` is the encoder's cosine, and `without` has that of each wording of `without_names`.
    """
    if reason := blemish(text, translation, target):
        return reason
    if likeness < _LEAST_LIKENESS:
        return "its meaning strays from the original"
    # One wrong name hardly lowers the cosine. But the translation comes nearer to the text without it.
    wrong = [name for name, cosine in without.items() if cosine > likeness + _HARM_OF_A_WRONG_NAME]
    return f"“{max(wrong, key=without.__getitem__)}” may be the wrong name" if wrong else ""


def without_names(text: str, translation: str, target: str) -> dict[str, str]:
    """For each name that the text does not spell so, the translation without it. Measured for English only."""
    names = [found for found in _NAME.finditer(translation) if target == "en" and found[0] not in text]
    return {name[0]: translation[: name.start() - 1] + translation[name.end() :] for name in names[:_MOST_NAMES]}


def blemish(text: str, translation: str, target: str) -> str:
    """What shows without understanding either text."""
    if _in_another_language(translation, target):
        return f"not all of it is in {language_name(target)}"
    if _repeats(translation) > _repeats(text) + _MOST_REPEATS:
        return "it repeats itself"
    if _numbers(text) - _numbers(translation, least=0):
        return "a number is changed or missing"
    return ""


def _in_another_language(translation: str, target: str) -> bool:
    if "\ufffd" in translation or (target not in NOT_LATIN and _NOT_LATIN_LETTER.search(translation)):
        return True
    found = guess(translation)
    return (
        len(translation) >= _FEWEST_LETTERS_TO_TELL
        and found.best != target
        and found.certainty > _SURE_OF_LANGUAGE
    )


def _repeats(text: str) -> int:
    """How often the commonest phrase occurs. Bytes make a phrase about as many words in every script."""
    data = text.casefold().encode(errors="ignore")
    return max(Counter(data[at : at + _PHRASE_BYTES] for at in range(len(data) + 1)).values())


def _numbers(text: str, least: int = _LARGEST_SPELLED + 1) -> set[str]:
    """Significant digits alone, so that 1.5亿 is 150 million and 1.000,5 is 1,000.5."""
    numbers = ("".join(str(unicodedata.digit(sign, "")) for sign in number) for number in _NUMBER.findall(text))
    return {digits.strip("0") for digits in numbers if float(digits) >= least}
