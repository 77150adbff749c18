"""What naming knows of a topic's texts: which words they have and, with an encoder, what they mean."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from crosstopic.data.arrays import Floats, Ints
from crosstopic.features.features import Features
from crosstopic.features.terms import smooth_idf
from crosstopic.naming.ranking import OUTSIDE, Phrase
from crosstopic.naming.topic_meanings import TopicMeaning
from crosstopic.text.lexicon import Kind

_OFTEN_NEGATED = 1 / 3


@dataclass(frozen=True, eq=False)
class Stems:
    """The stems of a corpus, by their numbers in its `Words`."""

    subject: frozenset[str]  # of the query, or of the words that all the topics share
    numbers: dict[str, int]
    texts: Ints  # how many distinct texts have each
    idf: Floats


@dataclass(frozen=True, eq=False)
class TopicTexts:
    features: Features
    stems: Stems
    texts: Ints  # the most typical first
    copies: Ints  # by text: its number of rows
    members: Ints  # those rows, in the same order
    phrases: dict[str, list[Phrase]]  # by language, in the order of display
    rows_in: Counter[str]  # by language: the rows that can be had in it
    meaning: TopicMeaning | None
    # The next three have one entry for each stem in each text or its translations.
    text: Ints  # index into `texts`
    stem: Ints
    is_negated: Ints
    rows: Ints  # by stem: the topic's rows that have it
    salience: Floats  # by stem: the share of the topic's rows that have it, times the topic's share of all that do

    @cached_property
    def negated_stems(self) -> frozenset[int]:
        """Return the stems that are negated in a good part of the texts that have them."""
        shares = np.bincount(self.stem, self.is_negated) / np.bincount(self.stem).clip(1)
        return frozenset(np.flatnonzero(shares > _OFTEN_NEGATED).tolist())

    def overlap(self, stem_sets: Sequence[Collection[int]]) -> tuple[Floats, Floats]:
        """Return two (sets, texts) matrices: the share of each set's idf that a text has, and that it negates."""
        used = sorted(set[int]().union(*stem_sets))
        column = np.full(len(self.rows), -1)
        column[used] = np.arange(len(used))
        weights = np.array([[stem in stems for stem in used] for stems in stem_sets]) * self.stems.idf[used]
        weights /= weights.sum(axis=1, keepdims=True).clip(1)
        found, has = column[self.stem] >= 0, np.zeros((2, len(used), len(self.texts)))
        cells = column[self.stem[found]], self.text[found]
        has[0][cells], has[1][cells] = 1, self.is_negated[found]
        return weights @ has[0], weights @ has[1]


def topic_texts(
    assignments: Ints,
    features: Features,
    subject: frozenset[str],
    phrases: Sequence[dict[str, list[Phrase]]],
    meanings: Sequence[TopicMeaning],
) -> Iterator[TopicTexts]:
    corpus, words, copies = features.corpus, features.vocabulary.words, features.corpus.copies
    used, count = words.kind >= Kind.NUMBER, len(words.stems)
    cells = corpus.versions.text[words.passage[used]] * count + words.stem[used]
    cells, cell_of = np.unique(cells, return_inverse=True)
    (text, stem), is_negated = np.divmod(cells, count), np.bincount(cell_of, words.negation[used] >= 0).clip(max=1)
    frequencies = np.bincount(stem, minlength=count)
    numbers = {name: number for number, name in enumerate(words.stems)}
    stems = Stems(subject, numbers, frequencies, smooth_idf(frequencies, len(corpus)))
    everywhere = np.bincount(stem, (copies * (assignments != OUTSIDE))[text], count)
    by_typicality, topic_of_rows = (
        np.argsort(-_typicality(assignments, features), kind="stable"),
        corpus.by_row(assignments, -1),
    )
    topic_of_cells, place = assignments[text], np.zeros(len(corpus), np.int64)
    languages = [
        {own, *document.translations} for own, document in zip(corpus.languages, corpus.documents, strict=True)
    ]
    for number, ranked in enumerate(phrases):
        texts, own = by_typicality[assignments[by_typicality] == number], topic_of_cells == number
        place[texts], members = np.arange(len(texts)), np.flatnonzero(topic_of_rows == number)
        rows = np.bincount(stem[own], copies[text[own]], count)
        yield TopicTexts(
            features,
            stems,
            texts,
            copies[texts],
            members[np.argsort(place[corpus.position[members]], kind="stable")],
            ranked,
            Counter(code for n in corpus.position[members].tolist() for code in languages[n]),
            meanings[number] if meanings else None,
            place[text[own]],
            stem[own],
            is_negated[own],
            rows,
            salience=rows / len(members) * rows / (everywhere + 0.5),
        )


def _typicality(assignments: Ints, features: Features) -> Floats:
    """Return each text's similarity to the centre of its cluster's rows, copies included."""
    copies = features.corpus.copies
    of_rows = np.repeat(np.arange(len(copies)), copies)
    space = features.space if copies.max() == 1 else features.space.take(of_rows)
    return space.typicality(assignments.clip(-1)[of_rows])[np.cumsum(copies) - 1]
