"""What naming knows of a topic's texts: which words they have and, with an encoder, what they mean."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from crosstopic.data.arrays import Floats, Ints
from crosstopic.features.features import Features
from crosstopic.features.terms import smooth_idf
from crosstopic.naming.exclusion import exclusion_of
from crosstopic.naming.ranking import OUTSIDE, Phrase, rank_phrases
from crosstopic.naming.topic_meanings import TopicMeaning, topic_meanings
from crosstopic.progress import Progress
from crosstopic.settings.clustering import Settings
from crosstopic.text.lexicon import Kind


@dataclass(frozen=True, eq=False)
class TopicTexts:
    features: Features
    is_subtopic: bool
    subject: frozenset[str]  # the stems of the query, or of the words that all the topics share
    numbers: dict[str, int]  # of the corpus's stems
    frequencies: Ints  # by stem: the corpus's distinct texts that have it
    texts: Ints  # the most typical first
    copies: Ints  # by text: its number of rows
    lengths: Ints  # by text: its number of distinct stems
    members: Ints  # the rows, in the order of the texts
    phrases: dict[str, list[Phrase]]  # by language, in the order of display
    rows_in: Counter[str]  # by language: the rows that can be had in it
    meaning: TopicMeaning | None
    cells: Ints  # three rows: an index into `texts`, a stem of that text or its translations, and 1 if negated
    rows: Ints  # by stem: the topic's rows that have it
    salience: Floats  # by stem: the share of the topic's rows that have it, times the topic's share of all that do

    def overlap(self, stem_sets: Sequence[Collection[int]]) -> tuple[Floats, Floats, Floats]:
        """Return (sets, texts) matrices: the share of each set's idf that a text has, affirms and negates.

        In the last two a stem weighs by how often it is negated, so that "not work" is denied by "work" alone.
        """
        used = sorted(set[int]().union(*stem_sets))
        column = np.full(len(self.rows), -1)
        column[used] = np.arange(len(used))
        idf = smooth_idf(self.frequencies[used], len(self.features.corpus))
        weights = np.array([[stem in stems for stem in used] for stems in stem_sets]) * idf
        text, stem, is_negated = self.cells[:, column[self.cells[1]] >= 0]
        has, negates = np.zeros((2, len(used), len(self.texts)))
        has[column[stem], text], negates[column[stem], text] = 1, is_negated
        contested = weights * negates.sum(axis=1) / has.sum(axis=1).clip(1)
        weights, contested = (w / w.sum(axis=1, keepdims=True).clip(1e-9) for w in (weights, contested))
        return weights @ has, contested @ (has - negates), contested @ negates


def topic_texts(
    assignments: Ints, features: Features, settings: Settings, progress: Progress, parents: Ints | None = None
) -> Iterator[TopicTexts]:
    """Yield each topic's texts. `parents` has each text's topic, if these are the aspects of several."""
    corpus, vocabulary, copies = features.corpus, features.vocabulary, features.corpus.copies
    subject = vocabulary.query_stems | vocabulary.stems(features.shared_words if assignments.max() else [])
    phrases = rank_phrases(assignments, vocabulary, subject, exclusion_of(settings, vocabulary))
    above = assignments == OUTSIDE if parents is None else parents
    meanings = topic_meanings(assignments, above, features, settings.themes, progress)
    words, numbers = vocabulary.words, {stem: number for number, stem in enumerate(vocabulary.words.stems)}
    used = words.kind >= Kind.NUMBER
    cells = corpus.versions.text[words.passage[used]] * len(numbers) + words.stem[used]
    cells, cell_of = np.unique(cells, return_inverse=True)
    (text, stem), is_negated = np.divmod(cells, len(numbers)), np.bincount(cell_of, words.negation[used] >= 0) > 0
    frequencies, lengths = np.bincount(stem, minlength=len(numbers)), np.bincount(text, minlength=len(corpus))
    everywhere = np.bincount(stem, (copies * (assignments != OUTSIDE))[text], len(numbers))
    by_typicality = np.argsort(-_typicality(assignments, features), kind="stable")
    topic_of_rows, topic_of_cells = corpus.by_row(assignments, -1), assignments[text]
    place = np.zeros(len(corpus), np.int64)
    languages = [{own, *d.translations} for own, d in zip(corpus.languages, corpus.documents, strict=True)]
    for number, ranked in enumerate(phrases):
        texts, own = by_typicality[assignments[by_typicality] == number], topic_of_cells == number
        place[texts], members = np.arange(len(texts)), np.flatnonzero(topic_of_rows == number)
        rows = np.bincount(stem[own], copies[text[own]], len(numbers))
        yield TopicTexts(
            features,
            parents is not None or bool(above.any()),
            subject,
            numbers,
            frequencies,
            texts,
            copies[texts],
            lengths[texts],
            members[np.argsort(place[corpus.position[members]], kind="stable")],
            ranked,
            Counter(code for n in corpus.position[members].tolist() for code in languages[n]),
            next(meanings, None),
            np.array([place[text[own]], stem[own], is_negated[own]]),
            rows,
            salience=rows / len(members) * rows / (everywhere + 0.5),
        )


def _typicality(assignments: Ints, features: Features) -> Floats:
    """Return each text's similarity to the centre of its cluster's rows, copies included."""
    copies = features.corpus.copies
    of_rows = np.repeat(np.arange(len(copies)), copies)
    space = features.space if copies.max() == 1 else features.space.take(of_rows)
    return space.typicality(assignments.clip(-1)[of_rows])[np.cumsum(copies) - 1]
