"""Splits passages in any script into words, as flat arrays that later steps can count with NumPy."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, count, pairwise

import numpy as np
from icu4py.breakers import WordBreaker
from numpy.typing import NDArray

from crosstopic.data.arrays import Ints
from crosstopic.data.documents import Passage
from crosstopic.text.affixes import Affixed, find_affixes
from crosstopic.text.chinese import simplified
from crosstopic.text.lengths import MOST_CHARACTERS
from crosstopic.text.lexicon import Kind, analyse, is_syllable, negation_of
from crosstopic.text.negation import Negates

_PASSAGES_PER_CHUNK = 5000
_MAX_NEGATION_DISTANCE = 3  # in words, as in "not at all easy"
# Both markers are white space, so cleaning removes them from the text itself, and both always end a segment.
_END_OF_TITLE = "\v"
_END_OF_PASSAGE = "\f"
_URL = re.compile(r"(?:https?://|www\.)[!-~]+")
_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]+\.[\w.-]+", re.ASCII)
_SITE_SEPARATOR = re.compile(r"_(?=[^a-z\d_])")  # as in "Title_Site", but not "mod_rewrite"
_ENTITY = re.compile(r"&(?:amp;)*#?\w{2,6};")
_MARKUP = re.compile(r"</?(?:b|i|p|em|br|a|span|div|strong|img|script)\b[^<>\v\f]{0,200}>")


@dataclass(frozen=True)
class Words:
    """The words of some passages, in order within each. The first ten arrays have one entry per word."""

    passage: Ints
    stem: Ints  # index into `stems`
    kind: Ints
    in_title: NDArray[np.bool_]
    joined: NDArray[np.bool_]  # at most a space or hyphen separates it from the previous word
    # It may form one word with the previous one: a hyphen joins them, or both are single Chinese characters.
    bound: NDArray[np.bool_]
    syllable: NDArray[np.bool_]  # in its script, it may be only a part of a word
    negation: Ints  # index of the word that negates it, or -1
    place: Ints  # index into `segments`
    capital: NDArray[np.bool_]
    segments: Ints  # the text, punctuation included, as indices into `spellings`
    spellings: list[str]
    affixed: Mapping[str, Affixed]  # by spelling
    stems: list[str]
    passages: int

    def spell(self, first: int, length: int = 1) -> str:
        """Return `length` words from `first` as written, without a leading preposition or final particle."""
        run = self.segments[self.place[first] : self.place[first + length - 1] + 1]
        parts = [self.spellings[index] for index in run.tolist()]
        if length == 1:
            return self._without_affixes(parts[0])
        if opening := self.affixed.get(parts[0]):
            parts[0] = opening.article + opening.word + opening.particle
        if closing := self.affixed.get(parts[-1]):
            parts[-1] = parts[-1].removesuffix(closing.particle)
        return "".join(parts)

    def usual_spelling(self, stem: int) -> str:
        return self._without_affixes(self.spellings[self._usual_spellings[stem]])

    def _without_affixes(self, spelling: str) -> str:
        return self.affixed[spelling].word if spelling in self.affixed else spelling

    @cached_property
    def _usual_spellings(self) -> Ints:
        spelt = self.segments[self.place]
        by_rarity = np.argsort(np.bincount(spelt)[spelt], kind="stable")
        usual = np.zeros(len(self.stems), np.int32)
        # the last assignment wins, which is the most common spelling
        usual[self.stem[by_rarity]] = spelt[by_rarity]
        return usual


def split_words(passages: Sequence[Passage], languages: Sequence[str]) -> Words:
    rows_in: dict[str, list[int]] = defaultdict(list)
    for row, language in enumerate(languages):
        rows_in[language].append(row)
    spellings: list[str] = []
    analyses: list[tuple[int, str]] = []
    affixed: dict[str, Affixed] = {}
    syllables: list[bool] = []
    directions: list[int] = []
    chunks, title_ends, passage_ends = [np.empty(0, np.int32)], [], []
    for language, rows in rows_in.items():
        title_ends.append(len(spellings))
        passage_ends.append(len(spellings) + 1)
        index: dict[str, int] = defaultdict(count(len(spellings) + 2).__next__)
        index |= {_END_OF_TITLE: title_ends[-1], _END_OF_PASSAGE: passage_ends[-1]}
        for start in range(0, len(rows), _PASSAGES_PER_CHUNK):
            text = _clean([passages[row] for row in rows[start : start + _PASSAGES_PER_CHUNK]])
            chunks.append(np.fromiter(map(index.__getitem__, _segments(text, language)), np.int32))
        spellings += index
        found = [analyse(spelling, language) for spelling in index]
        content = [spelling for spelling, (kind, _) in zip(index, found, strict=True) if kind == Kind.WORD]
        if attached := find_affixes(content, language):
            found = [analyse(attached[s].word if s in attached else s, language) for s in index]
        analyses, affixed = analyses + found, affixed | attached
        for spelling, (kind, _) in zip(index, found, strict=True):
            syllables.append(kind >= Kind.NUMBER and spelling.isalpha() and is_syllable(spelling, language))
            directions.append(negation_of(spelling, language) if kind == Kind.STOP else 0)

    segments = np.concatenate(chunks)
    stem_index: dict[str, int] = defaultdict(count().__next__)
    stem_of = np.array([stem_index[stem] for _, stem in analyses], np.int32)
    kinds = np.fromiter([kind for kind, _ in analyses], np.int8)[segments]
    place = np.flatnonzero(kinds >= Kind.STOP).astype(np.int32)
    gap = np.diff(place, prepend=-9)
    # Titles and snippets alternate, so the number of end markers before a word gives its passage and part.
    is_end = np.zeros(len(spellings), np.int8)
    is_end[title_ends + passage_ends] = 1
    part = np.cumsum(is_end[segments], dtype=np.int32)[place]
    spelt = segments[place]
    syllable, capital = (
        np.array(syllables, bool)[spelt],
        np.fromiter(map(str.islower, spellings), bool)[spelt] == 0,
    )
    hyphenated = (gap == 2) & np.fromiter(map("-".__eq__, spellings), bool)[segments[place - 1]]
    is_number = kinds[place] == Kind.NUMBER
    slashed = np.fromiter(map("/".__eq__, spellings), bool)[segments[place - 1]]
    hyphenated |= (gap == 2) & slashed & is_number & np.roll(is_number, 1)  # as in 24/7
    joined = hyphenated | (gap == 1) | ((gap == 2) & (kinds[place - 1] == Kind.JOINER))
    is_initial = np.array([len(spelling) == 1 and spelling.isupper() for spelling in spellings], bool)[spelt]
    dotted = np.fromiter(map(".".__eq__, spellings), bool)[segments[place - 2]]
    joined |= (gap == 3) & dotted & np.roll(is_initial, 1) & capital  # as in "John F. Kennedy"
    is_punctuation = np.array([kind == Kind.BREAK and not stem for kind, stem in analyses], bool)
    return Words(
        passage=np.array([row for rows in rows_in.values() for row in rows], np.int32)[part >> 1],
        stem=stem_of[spelt],
        kind=kinds[place],
        in_title=part & 1 == 0,
        joined=joined,
        bound=hyphenated | ((gap == 1) & syllable & np.roll(syllable, 1)),
        syllable=syllable,
        negation=_negations(
            np.array(directions, np.int8)[spelt],
            clause=np.cumsum(is_punctuation[segments], dtype=np.int32)[place],
            count=np.cumsum(kinds != Kind.JOINER, dtype=np.int32)[place],
            is_noun=np.fromiter(map(str.istitle, spellings), bool)[spelt] & joined,
        ),
        place=place,
        capital=capital,
        segments=segments,
        spellings=spellings,
        affixed=affixed,
        stems=list(stem_index),
        passages=len(passages),
    )


def _negations(directions: Ints, clause: Ints, count: Ints, is_noun: NDArray[np.bool_]) -> Ints:
    """Return, for each word, the index of the negation that applies to it, or -1.

    `count` gives each word's position in the text, counting dropped words too. A negation that follows applies to
    a verb, not to its subject, so nouns are skipped.
    """
    negation = np.full(len(directions), -1, np.int32)
    for direction, sign in ((Negates.PREVIOUS, -1), (Negates.NEXT, 1)):
        found = np.flatnonzero(directions & direction)
        # far to near, so that the nearest negation wins
        for steps in range(_MAX_NEGATION_DISTANCE, 0, -1):
            word = (found + sign * steps).clip(0, len(directions) - 1)
            reached = (word != found) & (clause[word] == clause[found])
            reached &= np.abs(count[word] - count[found]) <= _MAX_NEGATION_DISTANCE
            if direction == Negates.PREVIOUS:
                reached &= ~is_noun[word]
            negation[word[reached]] = found[reached]
    return negation


def _segments(text: str, language: str) -> Iterable[str]:
    """Return the text's segments: words, spaces and punctuation.

    Chinese is split where its simplified form would be, because the dictionary splits the two scripts differently.
    """
    if language != "zh" or (plain := simplified(text)) == text:
        return WordBreaker(text, "en")
    ends = [0, *accumulate(map(len, WordBreaker(plain, "en")))]
    return (text[start:end] for start, end in pairwise(ends))


def _clean(passages: list[Passage]) -> str:
    """Return the passages as one string with end markers, and with "|" for URLs, e-mail addresses and markup."""
    text = "".join(
        f"{' '.join(title[:MOST_CHARACTERS].split())}{_END_OF_TITLE}"
        f"{' '.join(snippet[:MOST_CHARACTERS].split())}{_END_OF_PASSAGE}"
        for title, snippet in passages
    )
    text = _URL.sub("|", text)
    if "@" in text:  # the only pattern that is slow to look for
        text = _EMAIL.sub("|", text)
    for noise in (_ENTITY, _MARKUP, _SITE_SEPARATOR):
        text = noise.sub("|", text)
    return text
