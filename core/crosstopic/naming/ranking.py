"""Each topic's phrases in each of its languages, ranked by counts, and the keywords among them."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crosstopic.data.arrays import Ints
from crosstopic.data.clusters import Weighted
from crosstopic.features.phrases import Phrases
from crosstopic.features.vocabulary import Vocabulary
from crosstopic.naming.exclusion import Exclusion
from crosstopic.text.lexicon import FILLERS, Kind
from crosstopic.text.words import Words

OUTSIDE = -2  # the topic number of texts that are ignored completely, even as a contrast
KEYWORDS = 8

_MAX_PHRASES = 24  # of a topic in one language
_MAX_SPELLINGS = 5  # occurrences that are read to find a phrase's usual spelling
_MIN_READER_SHARE = 0.1  # the reader's language comes first if it has this share of a topic's rows
_MANY_ROWS = 30  # a phrase must be in 3 rows from this topic size on, and otherwise in 2 (or in the only one)
_COUNTS = frozenset("一两二三四五六七八九十半几每这那某该哪")  # a lone character after one is a measure word
_PART_FACTOR = 0.25  # lowers the score of a lone syllable, and of a phrase that occurs only inside longer ones


class Phrase(NamedTuple):
    score: float  # the share of its group's rows that have it, times its topic's share of all that do
    whole: float  # near 0 if it hardly occurs except inside a longer phrase
    stems: frozenset[int]  # of its content words, without the query's
    occurrences: Ints  # indices into the arrays of `Phrases`


def rank_phrases(
    assignments: Ints, vocabulary: Vocabulary, subject: frozenset[str], exclusion: Exclusion
) -> list[dict[str, list[Phrase]]]:
    """Return each topic's best phrases by language. The language to show first comes first."""
    corpus, phrases, words = vocabulary.corpus, vocabulary.phrases, vocabulary.words
    languages, language_of = np.unique(corpus.versions.languages, return_inverse=True)
    topic_of, rows_of = assignments[corpus.versions.text], corpus.copies[corpus.versions.text]
    group_of = np.where(topic_of >= 0, topic_of * len(languages) + language_of, -1)  # a topic in one language
    topic_rows = np.bincount(assignments.clip(0), corpus.copies * (assignments >= 0))
    group_rows = np.bincount(group_of.clip(0), rows_of * (group_of >= 0), len(topic_rows) * len(languages))

    # An entry is a phrase in a group. `order` has their occurrences, sorted by group and then by phrase.
    passage = words.passage[phrases.first]
    keys = group_of[passage].astype(np.int64) * len(phrases.whole) + phrases.phrase
    order = np.argsort(keys, kind="stable")[np.count_nonzero(keys < 0) :]
    starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
    keys, ends = keys[order[starts]], np.append(starts[1:], len(order))[: len(starts)]
    (group, phrase), rows = np.divmod(keys, len(phrases.whole)), np.add.reduceat(rows_of[passage[order]], starts)
    topic = group // len(languages)
    everywhere = np.bincount(phrases.phrase, (rows_of * (topic_of != OUTSIDE))[passage], len(phrases.whole))
    in_topic = np.unique(topic * len(phrases.whole) + phrase, return_inverse=True)[1]
    # The half makes 1 of 1 less precise than 10 of 10.
    precision = np.bincount(in_topic, rows)[in_topic] / (everywhere[phrase] + 0.5)
    coverage, whole = rows / group_rows[group], phrases.whole[phrase]

    is_query = _is_among(subject, words)
    is_content = (words.kind >= Kind.NUMBER) & ~is_query & ~_is_among(FILLERS, words)
    example = order[starts]
    first, end = phrases.first[example], phrases.first[example] + phrases.length[example]

    def has(is_such: NDArray[np.bool_]) -> NDArray[np.bool_]:
        before = np.concatenate([[0], np.cumsum(is_such)])
        return np.asarray(before[end] > before[first])

    allowed = has(is_content & (words.kind == Kind.WORD)) | (has(is_query) & has(is_content))  # "Apollo 13"
    allowed &= rows >= (1 + (topic_rows > 1) + (topic_rows >= _MANY_ROWS))[topic]
    allowed &= 2 * np.add.reduceat(_is_cut(phrases, is_query)[order], starts, dtype=int) <= ends - starts
    # A phrase is left out if its group negates it at least half as often as it states it.
    denial = np.searchsorted(keys, keys + phrases.plain).clip(max=len(keys) - 1)
    allowed &= (phrase >= phrases.plain) | (keys[denial] != keys + phrases.plain) | (2 * rows[denial] < rows)
    standing = whole * ~((end - first == 1) & words.syllable[first])
    scores = allowed * coverage * precision * (_PART_FACTOR + (1 - _PART_FACTOR) * standing)
    content_stems = np.where(is_content, words.stem, -1)

    def best(number: int) -> Iterator[Phrase]:
        start, stop = group.searchsorted([number, number + 1])
        possible = start + np.flatnonzero(scores[start:stop])
        for n in possible[np.argsort(-scores[possible], kind="stable")].tolist():
            span = slice(first.item(n), end.item(n))
            if exclusion.allows_stems(words.stems[stem] for stem in words.stem[span]):
                stems = frozenset(content_stems[span].tolist()) - {-1}
                yield Phrase(scores.item(n), whole.item(n), stems, order[starts.item(n) : ends.item(n)])

    ranked = []
    for number, sizes in enumerate(group_rows.reshape(len(topic_rows), -1)):
        leads = (languages == corpus.reader) & (sizes >= _MIN_READER_SHARE * topic_rows[number])
        shown = [n for n in np.lexsort((-sizes, ~leads)).tolist() if sizes[n]]
        ranked.append(
            {str(languages[n]): list(islice(best(number * len(languages) + n), _MAX_PHRASES)) for n in shown}
        )
    return ranked


def spell(phrase: Phrase, phrases: Phrases) -> str:
    """Return the phrase's most common spelling in its topic. In a tie, the one with the fewest spaces wins."""
    some = phrase.occurrences[:_MAX_SPELLINGS]
    found = list(map(phrases.words.spell, phrases.first[some].tolist(), phrases.length[some].tolist()))
    return min(
        dict.fromkeys(found),
        key=lambda text: (text.endswith(("'s", "’s")), -found.count(text) / (1 + text.isupper()), text.count(" ")),
    )


def keywords_of(ranked: dict[str, list[Phrase]], phrases: Phrases) -> dict[str, Weighted]:
    """Return a topic's weighted keywords by language. A language without any is left out, unless none has any."""
    found = {
        language: [(spell(phrase, phrases), round(phrase.score, 4)) for phrase in islice(_novel(some), KEYWORDS)]
        for language, some in ranked.items()
    }
    return {language: words for language, words in found.items() if words} or found


def _novel(ranked: list[Phrase]) -> Iterator[Phrase]:
    """Yield the phrases that do not mostly repeat the words of better ones."""
    said: set[int] = set()
    for phrase in ranked:
        if 2 * len(phrase.stems & said) <= len(phrase.stems):
            said |= phrase.stems
            yield phrase


def _is_cut(phrases: Phrases, is_query: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Return for each occurrence whether it begins or ends inside a word or inside the query."""
    words, first, length = phrases.words, phrases.first, phrases.length
    is_measure_word = words.syllable & np.roll(_is_among(_COUNTS, words), 1)
    bound = np.append(words.bound | (words.joined & (is_measure_word | (is_query & np.roll(is_query, 1)))), False)
    after_syllable = np.append(words.joined & words.syllable & np.roll(words.syllable, 1), False)
    one_of_several_syllables = (length == 1) & (after_syllable[first] | after_syllable[first + 1])
    return np.asarray(bound[first] | bound[first + length] | one_of_several_syllables)


def _is_among(stems: frozenset[str], words: Words) -> NDArray[np.bool_]:
    return np.fromiter(map(stems.__contains__, words.stems), bool)[words.stem]
