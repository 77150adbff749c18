"""The spaces in which the classifier compares texts."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import numpy as np
from scipy import sparse

from crosstopic.data.arrays import Floats, Ints
from crosstopic.features.features import Features
from crosstopic.features.neighbours import even_sample, nearest_neighbours
from crosstopic.features.space import Space, unit
from crosstopic.features.spaces import meaning_space
from crosstopic.progress import Progress

if TYPE_CHECKING:
    from sklearn.feature_extraction.text import TfidfVectorizer

_MAX_CHARACTERS = 1000  # of a text, for its letter n-grams
# Every run of four characters, or of two in the scripts of East Asia. These match across endings and compounds.
_LETTER_GRAM = r"(?=([\u2e80-\ud7ff]{2}|.{4}|^.{2,3}$))"
_GRAM_SHARE = 0.6
_NEIGHBOURS = 8
_NEIGHBOUR_WEIGHT = 0.75
_SMOOTHING_STEPS = 3
_MAX_CANDIDATES = 4000  # in a larger input, neighbours are taken from a sample

_graphs: "WeakKeyDictionary[Features, Graph]" = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Graph:
    """The texts, each linked to its nearest neighbours."""

    space: Space
    links: sparse.csr_array  # (texts, texts); a row adds up to 1, or to 0 if the text has no neighbour

    def smoothed(self, values: Floats) -> Floats:
        """Return each text's values averaged with those around it (Zhou et al. 2004, label spreading)."""
        own, mixed = (1 - _NEIGHBOUR_WEIGHT * self.links.sum(axis=1))[:, None] * values, values
        for _ in range(_SMOOTHING_STEPS):
            mixed = own + _NEIGHBOUR_WEIGHT * (self.links @ mixed)
        return mixed

    @cached_property
    def centred(self) -> Floats:
        """Return the embeddings without what all of them have in common."""
        return self.space.zoom().meaning


def graph_of(features: Features, progress: Progress) -> Graph:
    """Return the graph of the features' texts. It is cached for as long as the features live."""
    if features not in _graphs:
        space = features.space
        if features.meaning and features.subject:  # a category may well be about the subject
            space = meaning_space(features.meaning, features.terms, features.corpus.languages)
        _graphs[features] = Graph(space, links_of(space, min(_NEIGHBOURS, round(len(space) ** 0.5 / 3)), progress))
    return _graphs[features]


def links_of(space: Space, count: int, progress: Progress) -> sparse.csr_array:
    """Return the undirected graph of each text's `count` neighbours, as rows of weights that add up to 1."""
    if not count:
        return sparse.csr_array((len(space), len(space)), dtype=np.float32)
    sample = even_sample(np.arange(len(space)), _MAX_CANDIDATES)
    of_sample = sparse.eye_array(len(space), format="csr", dtype=np.float32)[sample]
    links = nearest_neighbours(space, count, sample, progress).links(count) @ of_sample
    links = links + links.T
    return sparse.csr_array(sparse.diags_array(1 / links.sum(axis=1).clip(1e-9)) @ links)


def learning_space(features: Features, progress: Progress) -> Space:
    """Return the space for learning from answers: of embeddings, smoothed embeddings and letter n-grams."""
    grams = letter_grams().fit_transform(wordings(features, np.arange(len(features.corpus))))
    if not features.meaning:
        return Space.of_words(sparse.csr_array(grams))
    graph = graph_of(features, progress)
    return mixed(unit(np.hstack([graph.centred, unit(graph.smoothed(graph.centred))])), grams, _GRAM_SHARE)


def mixed(vectors: Floats, grams: sparse.csr_array, gram_share: float) -> Space:
    """Return the space whose similarity is a weighted mean of the cosines of the vectors and of the n-grams."""
    share = np.float32(gram_share if vectors.shape[1] else 1)
    return Space(vectors * (1 - share) ** 0.5, sparse.csr_array(grams) * share**0.5)


def letter_grams() -> "TfidfVectorizer":
    from sklearn.feature_extraction.text import TfidfVectorizer

    return TfidfVectorizer(token_pattern=_LETTER_GRAM, sublinear_tf=True, dtype=np.float32)


def wordings(features: Features, texts: Ints) -> list[str]:
    """Return these texts without clutter. Without embeddings, return only the terms that they are compared by."""
    if features.meaning and not features.corpus.documents[0].counts:
        said = [" ".join(features.corpus.documents[text].text.split()) for text in texts]
    else:
        counts, name = features.terms.counts[texts], features.terms.name
        said = [" ".join(map(name, terms.tolist())) for terms in np.split(counts.indices, counts.indptr[1:-1])]
    return [f" {text[:_MAX_CHARACTERS]} " for text in said]
