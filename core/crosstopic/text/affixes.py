"""Finds Korean particles, and Hebrew and Arabic prefixes, which are written attached to a word.

Real words begin and end with the same letters. So an affix is removed only if the rest of the word also occurs in
the texts in another form.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

_SUFFIXES = {
    "ko": "에서는 에서도 으로는 이라는 에서 에게 으로 에는 에도 부터 까지 보다 처럼 이나 이랑 과의 와의 "
    "이 가 은 는 을 를 의 에 도 와 과 로 만",
}
_PREPOSITIONS = {"he": "ו ב ל מ ש כ וב ול ומ שב של", "ar": "و ب ل ف ك وب ول"}
_ARTICLES = {"he": "ה", "ar": "ال"}
_MIN_LETTERS_AFTER_PREFIX = 3  # a root has three
# one other form is not enough, as many Korean words start with the same syllable
_MIN_OTHER_FORMS_OF_SYLLABLE = 2


class Affixed(NamedTuple):
    preposition: str
    article: str
    word: str
    particle: str


def find_affixes(spellings: Sequence[str], language: str) -> dict[str, Affixed]:
    """Return the parts of each spelling that is a word with an affix. `spellings` are a collection's distinct
    ones.
    """
    if language not in _SUFFIXES and language not in _PREPOSITIONS:
        return {}
    splits = {spelling: list(_possible_splits(spelling, language)) for spelling in spellings}
    forms = Counter(spellings) + Counter(split.word for found in splits.values() for split in found)
    affixed = {}
    for spelling, found in splits.items():
        if supported := [split for split in found if _has_evidence(split, forms[split.word] - 1, language)]:
            affixed[spelling] = max(supported, key=lambda split: (forms[split.word], -len(split.word)))
    return affixed


def _has_evidence(split: Affixed, other_forms: int, language: str) -> bool:
    # few words begin with both by chance
    if language == "ar" and split.preposition and split.article:
        return True
    return other_forms >= (_MIN_OTHER_FORMS_OF_SYLLABLE if len(split.word) == 1 else 1)


def _possible_splits(spelling: str, language: str) -> Iterator[Affixed]:
    for particle in _SUFFIXES.get(language, "").split():
        if spelling.endswith(particle) and spelling != particle:
            yield Affixed("", "", spelling.removesuffix(particle), particle)
    if language == "ar" and spelling.startswith("لل"):  # "to the" is written with one letter less
        spelling = "لا" + spelling[1:]
    for preposition in ["", *_PREPOSITIONS[language].split()] if language in _PREPOSITIONS else []:
        for article in ("", _ARTICLES[language]):
            word = spelling.removeprefix(preposition + article)
            if word != spelling and len(word) >= _MIN_LETTERS_AFTER_PREFIX:
                yield Affixed(preposition, article, word, "")
