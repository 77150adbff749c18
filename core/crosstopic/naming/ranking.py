"""Scoring phrases as names and as keywords for each group of passages, from word counts."""

from collections.abc import Callable, Iterable, Iterator, Set
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crosstopic.data.arrays import Floats, Ints
from crosstopic.features.phrases import LONGEST, Phrases
from crosstopic.text.lexicon import FILLERS, Kind
from crosstopic.text.words import Words

OUTSIDE = -2  # the group number of passages that are ignored completely, even as a contrast

_MAX_SPELLINGS = 9  # occurrences that are read to find a phrase's usual spelling
_LENGTH_FACTORS = np.array([0, 1, 1.3, 1.3, 1, 0.9])  # people write names of two or three words
_TITLE_BONUS = 0.5  # for a phrase that occurs only in titles, which are names already
_QUERY_FACTOR = 1.8  # "Matador Records" says more than "Records"
# A long text names its subject in its first words, so a later phrase has less weight.
_OPENING_WORDS = 50
_LATE_PHRASE_WEIGHT = 0.25
MIN_CAPITALISED_SHARE = 0.8
_PSEUDOCOUNT = 0.5  # added to a phrase's total count, so that 1 of 1 is less precise than 10 of 10
_ONE_SYLLABLE_FACTOR = 0.4  # a keyword of one syllable is more often part of a word than a word
_NESTED_PHRASE_FACTOR = 0.25  # for a phrase that occurs only inside longer phrases


class Phrase(NamedTuple):
    score: float
    reach: float  # the share of its group's rows that contain it or, if higher, the mean share for its words
    stems: frozenset[int]  # of its content words, without the query's
    precision: float  # the share of its occurrences that are in its topic
    rows: float  # the number of rows in its group that contain it
    whole: float  # low if it hardly occurs except inside a longer phrase
    has_query: bool
    has_stop_word: bool
    is_capitalised: bool  # even inside a sentence
    proper_word: str  # its first word that the corpus nearly always capitalises, if any
    entry: int


@dataclass(frozen=True)
class Groups:
    """Which group each passage is in. A group is the passages of one topic in one language."""

    of: Ints  # by passage: its group, or -1 if it is only a contrast, or OUTSIDE
    rows: Ints  # by passage: the number of rows that it stands for
    topic: Ints  # by group: its topic
    fewest_rows: Ints  # by group: the minimum number of rows that must contain a phrase


@dataclass(frozen=True)
class Entries:
    """An entry is a phrase in a group. They are sorted by group, and then by phrase."""

    group: Ints
    phrase: Ints
    starts: Ints  # where each entry's occurrences begin in `occurrences`; the last value is the end
    occurrences: Ints  # indices into the arrays of `Phrases`

    def total(self, by_occurrence: NDArray[np.generic]) -> Floats:
        return np.add.reduceat(by_occurrence, self.starts[:-1], dtype=np.float64)

    def mean(self, by_occurrence: NDArray[np.generic]) -> Floats:
        return self.total(by_occurrence) / np.diff(self.starts)


@dataclass(frozen=True)
class Wording:
    """For each entry, the position and properties of the words of its first occurrence."""

    first: Ints
    end: Ints
    has_query: NDArray[np.bool_]
    has_stop_word: NDArray[np.bool_]
    is_capitalised: NDArray[np.bool_]
    proper: Ints  # the first word from `first` on that the corpus nearly always capitalises


@dataclass(frozen=True)
class Ranking:
    phrases: Phrases
    entries: Entries
    reach: Floats  # this and the next five have one value for each entry
    precision: Floats
    rows: Floats
    whole: Floats
    as_name: Floats
    as_keyword: Floats
    wording: Wording
    content_stems: Ints  # by word; -1 for a stop word or a part of the query
    allows: Callable[[Iterable[str]], bool]  # whether a phrase with these stems may be used

    def best(self, group: int, scores: Floats) -> Iterator[Phrase]:
        start, end = self.entries.group.searchsorted([group, group + 1])
        possible, words = start + np.flatnonzero(scores[start:end] > 0), self.phrases.words
        wording = self.wording
        for entry in possible[np.argsort(-scores[possible], kind="stable")].tolist():
            span, proper = slice(wording.first.item(entry), wording.end.item(entry)), wording.proper.item(entry)
            if self.allows(map(words.stems.__getitem__, words.stem[span].tolist())):
                yield Phrase(
                    score=scores.item(entry),
                    reach=self.reach.item(entry),
                    stems=frozenset(self.content_stems[span].tolist()) - {-1},
                    precision=self.precision.item(entry),
                    rows=self.rows.item(entry),
                    whole=self.whole.item(entry),
                    has_query=wording.has_query.item(entry),
                    has_stop_word=wording.has_stop_word.item(entry),
                    is_capitalised=wording.is_capitalised.item(entry),
                    proper_word=words.spell(proper) if proper < span.stop else "",
                    entry=entry,
                )

    def spell(self, phrase: Phrase) -> str:
        """Return the phrase's most common spelling in its group. In a tie, the one with the fewest spaces wins."""
        start, end = self.entries.starts[phrase.entry : phrase.entry + 2].tolist()
        some = self.entries.occurrences[start:end][:_MAX_SPELLINGS]
        found = list(
            map(self.phrases.words.spell, self.phrases.first[some].tolist(), self.phrases.length[some].tolist())
        )
        return min(
            dict.fromkeys(found),
            key=lambda text: (
                text.endswith(("'s", "’s")),
                -found.count(text) / (1 + text.isupper()),
                text.count(" "),
            ),
        )


def rank_phrases(
    phrases: Phrases, groups: Groups, query: Set[str], allows: Callable[[Iterable[str]], bool]
) -> Ranking:
    """Return the scores of each phrase in each group.

    A good keyword is in many of its group's rows (coverage) and in few others (precision). A good name is too, and
    its single words also have high coverage and precision.
    """
    words, entries = phrases.words, _entries(phrases, groups)
    rows = entries.total(groups.rows[words.passage[phrases.first[entries.occurrences]]])
    coverage, precision = _coverage(phrases, groups, entries), _precision(phrases, groups, entries, rows)
    whole = _NESTED_PHRASE_FACTOR + (1 - _NESTED_PHRASE_FACTOR) * phrases.whole[entries.phrase]
    example = entries.occurrences[entries.starts[:-1]]
    first, length = phrases.first[example], phrases.length[example]

    def sum_over_words(by_word: NDArray[np.generic]) -> Floats:
        running = np.concatenate([[0], np.cumsum(by_word)])
        return running[first + length] - running[first]

    is_query = _has_stem(words, query)
    is_content = (words.kind >= Kind.NUMBER) & ~is_query & ~_has_stem(words, FILLERS)
    counted, has_query = is_content & (words.kind == Kind.WORD), sum_over_words(is_query) > 0
    is_informative = (sum_over_words(counted) > 0) | (has_query & (sum_over_words(is_content) > 0))  # "Apollo 13"
    allowed = is_informative & (rows >= groups.fewest_rows[entries.group])
    allowed &= ~_is_often_negated(phrases, entries, rows) & ~_is_fragment(phrases, entries, is_query)

    word_coverage, word_precision = _word_shares(phrases, groups, entries, counted, coverage, precision)
    strength_of_words = sum_over_words(word_coverage * word_precision).clip(coverage * precision)
    in_titles = entries.mean(words.in_title[phrases.first[entries.occurrences]])
    form = (
        _LENGTH_FACTORS[length.clip(max=LONGEST)]
        * (1 + _TITLE_BONUS * in_titles)
        * np.where(has_query, _QUERY_FACTOR, 1)
    )
    is_one_syllable = (length == 1) & words.syllable[first]
    by_its_words = sum_over_words(word_coverage) / sum_over_words(counted).clip(1)
    # "Drupal 6" does not describe every text about Drupal.
    has_number = sum_over_words(np.array([stem[:1].isdigit() for stem in words.stems], bool)[words.stem]) > 0
    is_proper = is_content & _is_proper(words)[words.stem]
    proper = np.append(np.flatnonzero(is_proper), len(is_proper))
    return Ranking(
        phrases,
        entries,
        reach=np.maximum(coverage, by_its_words * ~has_number),
        precision=precision,
        rows=rows,
        whole=whole,
        as_name=allowed * np.sqrt(coverage * whole) * precision * strength_of_words * form,
        as_keyword=allowed * coverage * whole * precision * np.where(is_one_syllable, _ONE_SYLLABLE_FACTOR, 1),
        wording=Wording(
            first,
            first + length,
            has_query,
            has_stop_word=sum_over_words(words.kind == Kind.STOP) > 0,
            is_capitalised=_is_capitalised(phrases, entries) | (sum_over_words(is_content & ~is_proper) == 0),
            proper=proper[proper.searchsorted(first)],
        ),
        content_stems=np.where(is_content, words.stem, -1),
        allows=allows,
    )


def _coverage(phrases: Phrases, groups: Groups, entries: Entries) -> Floats:
    """Return, for each entry, the share of its group's rows that contain the phrase.

    Late occurrences count less.
    """
    words, first = phrases.words, phrases.first[entries.occurrences]
    weight = groups.rows[words.passage[first]] * np.where(
        _place_in_passage(words)[first] < _OPENING_WORDS, 1, _LATE_PHRASE_WEIGHT
    )
    sizes = np.bincount(groups.of.clip(0), groups.rows * (groups.of >= 0))
    return entries.total(weight) / sizes[entries.group]


def _precision(phrases: Phrases, groups: Groups, entries: Entries, rows: Floats) -> Floats:
    """Return, for each entry, the share of the rows with the phrase that are in its topic, in any language."""
    passage = phrases.words.passage[phrases.first]
    taking_part = groups.rows[passage] * (groups.of[passage] != OUTSIDE)
    everywhere = np.bincount(phrases.phrase, taking_part, len(phrases.whole))
    in_topic = np.unique(_key(phrases, groups.topic[entries.group], entries.phrase), return_inverse=True)[1]
    return np.bincount(in_topic, rows)[in_topic] / (everywhere[entries.phrase] + _PSEUDOCOUNT)


def _has_stem(words: Words, stems: Set[str]) -> NDArray[np.bool_]:
    return np.fromiter(map(stems.__contains__, words.stems), bool)[words.stem]


def _entries(phrases: Phrases, groups: Groups) -> Entries:
    group = groups.of[phrases.words.passage[phrases.first]]
    used = np.flatnonzero(group >= 0)
    keys = _key(phrases, group[used], phrases.phrase[used])
    order = np.argsort(keys, kind="stable")
    starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
    examples = used[order[starts]]
    return Entries(group[examples], phrases.phrase[examples], np.append(starts, len(used)), used[order])


def _place_in_passage(words: Words) -> Ints:
    index = np.arange(len(words.passage))
    return index - np.maximum.accumulate(index * (np.diff(words.passage, prepend=-1) != 0))


def _key(phrases: Phrases, group: Ints, phrase: Ints) -> Ints:
    return group.astype(np.int64) * len(phrases.whole) + phrase


def _looked_up(phrases: Phrases, entries: Entries, group: Ints, phrase: Ints, values: Floats) -> Floats:
    """Return the values of these phrases' entries in these groups, and 0 where there is no such entry."""
    keys, wanted = _key(phrases, entries.group, entries.phrase), _key(phrases, group, phrase)
    at = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
    return values[..., at] * (keys[at] == wanted)


def _word_shares(
    phrases: Phrases,
    groups: Groups,
    entries: Entries,
    counted: NDArray[np.bool_],
    coverage: Floats,
    precision: Floats,
) -> tuple[Floats, Floats]:
    """Return the coverage and the precision of each word of the texts, as a one-word phrase in its group."""
    words = phrases.words
    group = groups.of[words.passage]
    at = np.flatnonzero(counted & (group >= 0))
    phrase = words.stem[at] + phrases.plain * (words.negation[at] >= 0)
    shares = np.zeros((2, len(words.stem)))
    shares[:, at] = _looked_up(phrases, entries, group[at], phrase, np.array([coverage, precision]))
    return shares[0], shares[1]


def _is_often_negated(phrases: Phrases, entries: Entries, rows: Floats) -> NDArray[np.bool_]:
    """Return, for each entry, whether its group negates the phrase at least half as often as it states it.

    Without the negation, such a phrase would mislead.
    """
    negated = _looked_up(phrases, entries, entries.group, entries.phrase + phrases.plain, rows)
    return (entries.phrase < phrases.plain) & (2 * negated >= rows)


def _is_capitalised(phrases: Phrases, entries: Entries) -> NDArray[np.bool_]:
    """Return, for each entry, whether its last word is nearly always capitalised.

    Titles and the starts of sentences are not counted.
    """
    words = phrases.words
    last = phrases.first[entries.occurrences] + phrases.length[entries.occurrences] - 1
    inside = (words.joined & ~words.in_title)[last]
    return entries.total(inside & words.capital[last]) > MIN_CAPITALISED_SHARE * entries.total(inside)


def _is_proper(words: Words) -> NDArray[np.bool_]:
    inside = words.joined & ~words.in_title
    return np.bincount(words.stem, inside & words.capital) > MIN_CAPITALISED_SHARE * np.bincount(
        words.stem, inside
    )


def _is_fragment(phrases: Phrases, entries: Entries, is_query: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Return, for each entry, whether most occurrences begin or end inside a word or inside the query."""
    words = phrases.words
    first, length = phrases.first[entries.occurrences], phrases.length[entries.occurrences]
    bound = np.append(words.bound | (words.joined & is_query & np.roll(is_query, 1)), False)
    after_syllable = np.append(words.joined & words.syllable & np.roll(words.syllable, 1), False)
    cut = bound[first] | bound[first + length]
    one_of_several_syllables = (length == 1) & (after_syllable[first] | after_syllable[first + 1])
    return entries.mean(cut | one_of_several_syllables) > 0.5
