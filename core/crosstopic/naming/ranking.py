"""How well each phrase describes each group of passages, judged by counting words."""

from collections.abc import Callable, Iterable, Iterator, Set
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crosstopic.data.arrays import Floats, Ints
from crosstopic.features.phrases import LONGEST, Phrases
from crosstopic.text.lexicon import FILLERS, Kind
from crosstopic.text.words import Words

OUTSIDE = -2  # the group of passages that take no part, not even as contrast

_MOST_SPELLINGS = 9  # occurrences consulted for a phrase's usual spelling
_BY_LENGTH = np.array([0, 1, 1.3, 1.3, 1, 0.9])  # people write names of two or three words
_IN_TITLES = 0.5  # the gain of a phrase that stands only in titles, which are names already
_WITH_QUERY = 1.8  # "Matador Records" says more than "Records"
_LEAD, _IN_PASSING = 50, 0.25  # a long text's subject comes up in its first words; a later phrase counts for less
NEARLY_ALWAYS = 0.8
_UNSEEN = 0.5  # occurrences elsewhere, so that one of one is less precise than ten of ten
_ONE_SYLLABLE = 0.4  # of a keyword's score, since it is more often a piece of a word than a word
_PART_OF_LONGER = 0.25  # what is left of a keyword's score if it never stands alone


class Phrase(NamedTuple):
    score: float
    reach: float  # the share of its group's rows that have its average word
    stems: frozenset[int]  # of its content words, without the query's
    precision: float  # the share of its occurrences that are in its topic
    rows: float  # of its group that have it
    whole: float  # low if it hardly occurs except inside a longer phrase
    has_query: bool
    has_stop_word: bool
    is_capitalised: bool  # even inside a sentence
    proper_word: str  # the first that the whole corpus writes with a capital, if any
    entry: int


@dataclass(frozen=True)
class Groups:
    """By passage."""

    of: Ints  # its group; -1 if it is only there for contrast, or OUTSIDE
    rows: Ints  # how many it stands for
    topic: Ints  # by group. A topic has a group for each of its languages.
    fewest_rows: Ints  # by group: a phrase in fewer comes from stray texts


@dataclass(frozen=True)
class Entries:
    """An entry is a phrase in a group. They are sorted by group, and then by phrase."""

    group: Ints
    phrase: Ints
    starts: Ints  # where its occurrences begin in `occurrences`, and at last where they end
    occurrences: Ints  # indices into the arrays of `Phrases`

    def total(self, by_occurrence: NDArray[np.generic]) -> Floats:
        return np.add.reduceat(by_occurrence, self.starts[:-1], dtype=np.float64)

    def mean(self, by_occurrence: NDArray[np.generic]) -> Floats:
        return self.total(by_occurrence) / np.diff(self.starts)


@dataclass(frozen=True)
class Wording:
    """By entry: the words of its first occurrence."""

    first: Ints
    end: Ints
    has_query: NDArray[np.bool_]
    has_stop_word: NDArray[np.bool_]
    is_capitalised: NDArray[np.bool_]
    proper: Ints  # the next word from `first` on that the whole corpus writes with a capital


@dataclass(frozen=True)
class Ranking:
    phrases: Phrases
    entries: Entries
    reach: Floats  # these by entry
    precision: Floats
    rows: Floats
    whole: Floats
    as_name: Floats
    as_keyword: Floats
    wording: Wording
    telling_stems: Ints  # by word; -1 for a stop word or a part of the query
    allows: Callable[[Iterable[str]], bool]  # a phrase with these stems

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
                    stems=frozenset(self.telling_stems[span].tolist()) - {-1},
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
        """The phrase as its group's texts most often spell it; if they do not agree, most briefly."""
        start, end = self.entries.starts[phrase.entry : phrase.entry + 2].tolist()
        some = self.entries.occurrences[start:end][:_MOST_SPELLINGS]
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
    """A good keyword covers much of its group and little else. A good name does too, and is made of good words."""
    words, entries = phrases.words, _entries(phrases, groups)
    rows = entries.total(groups.rows[words.passage[phrases.first[entries.occurrences]]])
    coverage, precision = _coverage(phrases, groups, entries), _precision(phrases, groups, entries, rows)
    whole = _PART_OF_LONGER + (1 - _PART_OF_LONGER) * phrases.whole[entries.phrase]
    example = entries.occurrences[entries.starts[:-1]]
    first, length = phrases.first[example], phrases.length[example]

    def over_its_words(by_word: NDArray[np.generic]) -> Floats:
        running = np.concatenate([[0], np.cumsum(by_word)])
        return running[first + length] - running[first]

    is_query = _has_stem(words, query)
    telling = (words.kind >= Kind.NUMBER) & ~is_query & ~_has_stem(words, FILLERS)
    counted, has_query = telling & (words.kind == Kind.WORD), over_its_words(is_query) > 0
    says_something = (over_its_words(counted) > 0) | (has_query & (over_its_words(telling) > 0))  # "Apollo 13"
    allowed = says_something & (rows >= groups.fewest_rows[entries.group])
    allowed &= ~_is_often_negated(phrases, entries, rows) & ~_is_fragment(phrases, entries, is_query)

    word_coverage, word_precision = _word_shares(phrases, groups, entries, counted, coverage, precision)
    strength_of_words = over_its_words(word_coverage * word_precision).clip(coverage * precision)
    in_titles = entries.mean(words.in_title[phrases.first[entries.occurrences]])
    form = (
        _BY_LENGTH[length.clip(max=LONGEST)] * (1 + _IN_TITLES * in_titles) * np.where(has_query, _WITH_QUERY, 1)
    )
    is_one_syllable = (length == 1) & words.syllable[first]
    by_its_words = over_its_words(word_coverage) / over_its_words(counted).clip(1)
    # "Drupal 6" is not true of all that is about Drupal.
    has_number = over_its_words(np.array([stem[:1].isdigit() for stem in words.stems], bool)[words.stem]) > 0
    is_proper = telling & _is_proper(words)[words.stem]
    proper = np.append(np.flatnonzero(is_proper), len(is_proper))
    return Ranking(
        phrases,
        entries,
        reach=np.maximum(coverage, by_its_words * ~has_number),
        precision=precision,
        rows=rows,
        whole=whole,
        as_name=allowed * np.sqrt(coverage * whole) * precision * strength_of_words * form,
        as_keyword=allowed * coverage * whole * precision * np.where(is_one_syllable, _ONE_SYLLABLE, 1),
        wording=Wording(
            first,
            first + length,
            has_query,
            has_stop_word=over_its_words(words.kind == Kind.STOP) > 0,
            is_capitalised=_is_capitalised(phrases, entries) | (over_its_words(telling & ~is_proper) == 0),
            proper=proper[proper.searchsorted(first)],
        ),
        telling_stems=np.where(telling, words.stem, -1),
        allows=allows,
    )


def _coverage(phrases: Phrases, groups: Groups, entries: Entries) -> Floats:
    """The share of its group's rows that have the phrase."""
    words, first = phrases.words, phrases.first[entries.occurrences]
    weight = groups.rows[words.passage[first]] * np.where(_place_in_passage(words)[first] < _LEAD, 1, _IN_PASSING)
    sizes = np.bincount(groups.of.clip(0), groups.rows * (groups.of >= 0))
    return entries.total(weight) / sizes[entries.group]


def _precision(phrases: Phrases, groups: Groups, entries: Entries, rows: Floats) -> Floats:
    """The share of the rows with the phrase that are in its topic, in any of that topic's languages."""
    passage = phrases.words.passage[phrases.first]
    taking_part = groups.rows[passage] * (groups.of[passage] != OUTSIDE)
    everywhere = np.bincount(phrases.phrase, taking_part, len(phrases.whole))
    in_topic = np.unique(_key(phrases, groups.topic[entries.group], entries.phrase), return_inverse=True)[1]
    return np.bincount(in_topic, rows)[in_topic] / (everywhere[entries.phrase] + _UNSEEN)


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
    """The values of these phrases' entries in these groups; 0 where there is no such entry."""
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
    """By word of the texts: its coverage of its group and its precision, as a phrase of its own."""
    words = phrases.words
    group = groups.of[words.passage]
    at = np.flatnonzero(counted & (group >= 0))
    phrase = words.stem[at] + phrases.plain * (words.negation[at] >= 0)
    shares = np.zeros((2, len(words.stem)))
    shares[:, at] = _looked_up(phrases, entries, group[at], phrase, np.array([coverage, precision]))
    return shares[0], shares[1]


def _is_often_negated(phrases: Phrases, entries: Entries, rows: Floats) -> NDArray[np.bool_]:
    """Its group negates it at least half as often as it states it, so on its own it would mislead."""
    negated = _looked_up(phrases, entries, entries.group, entries.phrase + phrases.plain, rows)
    return (entries.phrase < phrases.plain) & (2 * negated >= rows)


def _is_capitalised(phrases: Phrases, entries: Entries) -> NDArray[np.bool_]:
    """Judged by its last word, and not where a title or a sentence's start would explain the capital."""
    words = phrases.words
    last = phrases.first[entries.occurrences] + phrases.length[entries.occurrences] - 1
    inside = (words.joined & ~words.in_title)[last]
    return entries.total(inside & words.capital[last]) > NEARLY_ALWAYS * entries.total(inside)


def _is_proper(words: Words) -> NDArray[np.bool_]:
    inside = words.joined & ~words.in_title
    return np.bincount(words.stem, inside & words.capital) > NEARLY_ALWAYS * np.bincount(words.stem, inside)


def _is_fragment(phrases: Phrases, entries: Entries, is_query: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Most of its occurrences begin or end in the middle of a word, or of the query."""
    words = phrases.words
    first, length = phrases.first[entries.occurrences], phrases.length[entries.occurrences]
    bound = np.append(words.bound | (words.joined & is_query & np.roll(is_query, 1)), False)
    after_syllable = np.append(words.joined & words.syllable & np.roll(words.syllable, 1), False)
    cut = bound[first] | bound[first + length]
    one_of_several_syllables = (length == 1) & (after_syllable[first] | after_syllable[first + 1])
    return entries.mean(cut | one_of_several_syllables) > 0.5
