"""The phrases that could name a cluster, found once for a whole collection."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from crosstopic.data.arrays import Ints
from crosstopic.text.lexicon import Kind
from crosstopic.text.words import Words

LONGEST = 5  # words, stop words included


@dataclass(frozen=True)
class Phrases:
    """One entry for each phrase in each passage that holds it. Forms of the same words are one phrase.

    Where a phrase is negated, the entry takes in the negation and counts as another phrase, whose number is
    `plain` higher.
    """

    words: Words
    phrase: Ints  # a number that is the same wherever the phrase occurs
    first: Ints  # index of its first word
    length: Ints
    whole: NDArray[np.floating]  # by phrase number: near 0 if it hardly occurs except inside a longer one

    @property
    def plain(self) -> int:
        """Return the number of phrase numbers that are not negated."""
        return len(self.whole) // 2


def find_phrases(words: Words, copies: Ints) -> Phrases:
    """Return every word, every run of words that occurs twice, and every run set off by punctuation or stop words.

    `copies` is the number of rows that each passage stands for.
    """
    phrases = _with_negations(_occurrences(words, copies[words.passage] > 1))
    once = np.unique(phrases.phrase * words.passages + words.passage[phrases.first], return_index=True)[1]
    return replace(
        phrases,
        phrase=phrases.phrase[once].astype(np.int32),
        first=phrases.first[once].astype(np.int32),
        length=phrases.length[once].astype(np.int8),
    )


def _occurrences(words: Words, is_copied: NDArray[np.bool_]) -> Phrases:
    content = words.kind == Kind.WORD
    can_start = content | ((words.kind == Kind.NUMBER) & (words.capital | words.syllable))
    continues = np.append(words.joined[1:], False)
    first, ids = np.arange(len(content)), words.stem.astype(np.int64)
    times = 1 + is_copied
    counts = np.bincount(ids, times, len(words.stems))
    found = [(ids[content], first[content], 1)]
    wholeness, offset = [], 0
    for length in range(2, LONGEST + 2):
        # A run occurs twice only if the runs one word shorter at both its ends do.
        grows = (counts[ids] > 1) & continues[first + length - 2]
        at = np.flatnonzero(grows[:-1] & (counts[ids[1:]] > 1) & (np.diff(first) == 1))
        longer = np.unique(ids[at] * len(counts) + ids[at + 1], return_inverse=True)[1]
        first = first[at]
        longer_counts = np.bincount(longer, times[first])
        opens, closes = can_start[first], words.kind[first + length - 1] >= Kind.NUMBER
        inside = np.zeros(len(counts))
        np.maximum.at(inside, ids[at][closes], longer_counts[longer][closes])
        np.maximum.at(inside, ids[at + 1][opens], longer_counts[longer][opens])
        wholeness.append(1 - (inside - 1).clip(0) / counts.clip(1))
        offset, ids, counts = offset + len(counts), longer, longer_counts
        if length <= LONGEST:
            usable = opens & closes & (counts[ids] > 1)
            found.append((ids[usable] + offset, first[usable], length))

    numbers = np.concatenate([numbers for numbers, _, _ in found])
    first = np.concatenate([first for _, first, _ in found])
    lengths = np.repeat([length for _, _, length in found], [len(first) for _, first, _ in found])
    lone_first, lone_lengths = _runs(content & ~words.syllable, continues)
    repeated = np.zeros(len(content), np.int8)
    repeated[first] = lengths  # in rising order of length, so the longest stays
    lone = repeated[lone_first] < lone_lengths
    return Phrases(
        words,
        phrase=np.concatenate([numbers, offset + np.arange(lone.sum())]),
        first=np.concatenate([first, lone_first[lone]]),
        length=np.concatenate([lengths, lone_lengths[lone]]),
        whole=np.concatenate([*wholeness, np.ones(lone.sum())]).astype(np.float32),
    )


def _with_negations(phrases: Phrases) -> Phrases:
    """Return the phrases, each extended to include a negation of its first or last word."""
    first, last = phrases.first, phrases.first + phrases.length - 1
    before, after = phrases.words.negation[first], phrases.words.negation[last]
    start, end = np.where((before >= 0) & (before < first), before, first), np.maximum(after, last)
    is_negated = (start < first) | (end > last)
    return replace(
        phrases,
        phrase=phrases.phrase + is_negated * len(phrases.whole),
        first=start,
        length=end - start + 1,
        whole=np.tile(phrases.whole, 2),
    )


def _runs(content: NDArray[np.bool_], continues: NDArray[np.bool_]) -> tuple[Ints, Ints]:
    """Return the start and length of each unbroken run of two or three content words."""
    linked = content & continues & np.append(content[1:], False)
    edges = np.flatnonzero(np.diff(linked, prepend=False))
    starts, lengths = edges[::2], edges[1::2] - edges[::2] + 1
    return starts[lengths <= 3], lengths[lengths <= 3]
