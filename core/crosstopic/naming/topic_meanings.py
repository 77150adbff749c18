"""What the embeddings of a topic's texts show: its centroid, the nearest themes, and the texts' sentiment."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from crosstopic.data.arrays import Floats, Ints
from crosstopic.features.features import Features
from crosstopic.features.space import unit
from crosstopic.naming.theme_index import ThemeIndex, index_themes
from crosstopic.progress import Progress
from crosstopic.settings.themes import Theme

_MAX_SAMPLE = 150  # rows of a topic; more do not change a mean
_MIN_SAMPLE = 25  # of a topic of a large input, where each further one may have to be encoded


@dataclass(frozen=True, eq=False)
class TopicMeaning:
    index: ThemeIndex
    vectors: Floats  # of a sample of the rows, centred and of unit length
    stances: Floats  # of that sample
    cosines: Floats  # (themes, sample)
    cohesion: float  # the mean cosine of the vectors with their centroid
    centroid: Floats
    contrast: Floats  # the direction from the mean of its parent's texts, or of all, to that of the topic's


def topic_meanings(
    assignments: Ints, parents: Ints, features: Features, own_themes: tuple[Theme, ...], progress: Progress
) -> Iterator[TopicMeaning]:
    """Yield each topic's meaning, or nothing without an encoder. `parents` has each text's parent topic."""
    corpus, meaning, copies = features.corpus, features.meaning, features.corpus.copies
    if not meaning or not meaning.encoder or meaning.background_mean is None:
        return
    index = index_themes(meaning.encoder, own_themes, progress)
    mean_of = cache(lambda parent: meaning.mean_of(parents == parent))
    for number in range(assignments.max() + 1):
        rows = meaning.sample_of_rows(np.flatnonzero(assignments == number), copies, _MIN_SAMPLE)
        texts = rows[np.linspace(0, len(rows), min(len(rows), _MAX_SAMPLE), endpoint=False).astype(int)]
        encoded = meaning.exact(texts, lambda _, done, total: progress("Checking the names", done, total))
        mean = mean_of(parents[texts[0]])
        # What all the texts share is true of each, but tells no topic from another: so half of it is taken away.
        vectors = unit(encoded - (mean + meaning.background_mean) / 2)
        stances = index.stance([corpus.documents[n].text for n in texts], encoded)
        centroid, contrast = unit(np.array([vectors.mean(axis=0), encoded.mean(axis=0) - mean]))
        cohesion = float((vectors @ centroid).mean())
        yield TopicMeaning(index, vectors, stances, index.vectors @ vectors.T, cohesion, centroid, contrast)
