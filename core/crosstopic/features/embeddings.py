"""The embeddings of a corpus, before they are centred."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from crosstopic.corpus.corpus import Corpus
from crosstopic.data.arrays import Floats, Ints
from crosstopic.data.documents import Passage
from crosstopic.errors import CrosstopicError
from crosstopic.features.needs import MeaningOptions
from crosstopic.features.neighbours import even_sample
from crosstopic.features.space import unit
from crosstopic.features.terms import Terms
from crosstopic.features.word_weights import WORD_WEIGHT, weighted_words
from crosstopic.network.workers import workers_of
from crosstopic.progress import Progress
from crosstopic.text.chinese import simplified
from crosstopic.text.condensing import condensed

if TYPE_CHECKING:
    from crosstopic.features.large_inputs import Estimation
    from crosstopic.models.encoding import Encoder

# Unrelated on purpose. Their mean is the part of an embedding that every text has.
_BACKGROUND = [
    "The bus leaves at nine",
    "Prices rose again last month",
    "She painted the fence green",
    "A history of chess",
    "How do I reset my password?",
    "Two goals in the second half",
    "Rain is expected tomorrow",
    "The court delayed its ruling",
    "A soup of leeks and potatoes",
    "Cheap rooms near the beach",
    "The patient needs more rest",
    "Notes on early sonnets",
    "学校下周开学",
    "这家工厂生产轮胎",
    "Das Konzert wurde verschoben",
    "Les abeilles aiment le thym",
]
_CANDIDATES = 200  # in a search: the further texts that are nearest by their estimates, and are then encoded


@dataclass(frozen=True, eq=False)
class Meaning:
    """The texts' embeddings. In a large input some are estimates, which only this package knows about.

    Code that needs true embeddings calls `exact`, `nearest` or `sample_of_rows`.
    """

    vectors: Floats  # (texts, width), rows of unit length
    background: Floats | None = None  # the embeddings of some unrelated texts
    encoder: "Encoder | None" = None  # neither this nor the background is known for the user's own vectors
    estimation: "Estimation | None" = None  # if some of the vectors are estimates
    texts: Sequence[str] = ()  # as the encoder gets them

    @cached_property
    def background_mean(self) -> Floats | None:
        """Return the part of an embedding that every text has, if that is known."""
        return None if self.background is None else self.background.mean(axis=0, dtype=np.float32)

    @property
    def notices(self) -> list[str]:
        """Return a notice if some embeddings are estimates."""
        return [self.estimation.notice] if self.estimation else []

    @property
    def representative_texts(self) -> Ints:
        """Return texts with true embeddings that represent all: every text, or a sample of a large input."""
        return self.estimation.sample if self.estimation else np.arange(len(self.vectors))

    def exact(self, texts: Ints, progress: Progress) -> Floats:
        """Return these texts' true embeddings. Those that were only estimated are encoded now."""
        from crosstopic.features.long_texts import embed_whole

        vectors = self.vectors[texts].astype(np.float32)
        if self.estimation and self.encoder and (is_estimate := ~self.estimation.is_encoded[texts]).any():
            vectors[is_estimate] = embed_whole([self.texts[n] for n in texts[is_estimate]], self.encoder, progress)
        return vectors

    def nearest(self, vector: Floats, count: int, progress: Progress) -> list[tuple[int, float]]:
        """Return the texts that are nearest to an embedding, each with its true cosine."""
        cosines = np.einsum("ij,j->i", self.vectors, vector, dtype=np.float32)
        texts = np.argsort(-cosines, kind="stable")[: count + (_CANDIDATES if self.estimation else 0)]
        found = np.einsum("ij,j->i", self.exact(texts, progress), vector, dtype=np.float32)
        return [(int(texts[n]), float(found[n])) for n in np.argsort(-found, kind="stable")[:count]]

    def sample_of_rows(self, texts: Ints, copies: Ints, least: int) -> Ints:
        """Return these texts, each once for each of its rows; in a large input, a random sample of those."""
        if self.estimation:
            return self.estimation.fair_sample(texts, copies, least)
        return np.repeat(texts, copies[texts])

    def mean_of(self, is_taken: NDArray[np.bool_]) -> Floats:
        """Return the mean embedding of the chosen texts, or of an even sample if they are very many."""
        return np.asarray(self.vectors[even_sample(np.flatnonzero(is_taken))].mean(axis=0, dtype=np.float32))

    def embed_uncentred(self, texts: Sequence[str]) -> Floats:
        """Return the embeddings of other texts, less the part that every text has. It needs an encoder."""
        from crosstopic.models.encoding import embed

        assert self.encoder
        assert self.background_mean is not None
        return embed(texts, self.encoder) - self.background_mean

    def uncentred(self, texts: Ints) -> Floats | None:
        """Return these texts' unit embeddings less the part that every text has, if that part is known."""
        return None if self.background_mean is None else unit(self.vectors[texts] - self.background_mean)

    @property
    def baseline(self) -> float:
        """Return the cosine of two unrelated texts' vectors."""
        unrelated = self.vectors if self.background is None else self.background
        total, count = unrelated.sum(axis=0, dtype=np.float64), len(unrelated)
        return float((total @ total - count) / max(count * (count - 1), 1))


def embed_corpus(corpus: Corpus, terms: Terms, options: MeaningOptions, progress: Progress) -> Meaning:
    """Return the embeddings of the texts, or the user's own vectors. An embedding does not depend on the query."""
    if options.vectors is not None:
        return Meaning(unit(own_vectors(options.vectors, len(corpus.position))[corpus.rows]))

    from crosstopic.features.estimates import count_tokens
    from crosstopic.features.large_inputs import LARGE, Texts, encode_sparingly
    from crosstopic.features.long_texts import embed_whole
    from crosstopic.models.encoding import TokenEncoder, embed, load_encoder
    from crosstopic.models.remote import RemoteEncoder

    texts = list(map(as_encoded, (document.passage for document in corpus.documents), corpus.languages))
    encoder = load_encoder(options.encoder, options.provider, progress)
    with workers_of(options.scheduler, progress) as workers:
        reader = (
            RemoteEncoder(encoder, options.encoder, options.provider, workers) if options.scheduler else encoder
        )
        if len(texts) > LARGE and isinstance(encoder, TokenEncoder) and not options.encode_all:
            tokens = count_tokens(texts, encoder, progress)
            large = Texts(texts, corpus.copies, tokens, weighted_words(terms, WORD_WEIGHT))
            vectors, estimation = encode_sparingly(large, reader, progress)
        else:
            vectors, estimation = embed_whole(texts, reader, progress), None
    return Meaning(vectors, embed(_BACKGROUND, encoder), encoder, estimation, texts)


def as_encoded(passage: Passage, language: str) -> str:
    """Return the text as the encoder gets it. Chinese is in one script, or the two would form topics."""
    text = condensed(passage, language)
    return simplified(text) if language == "zh" else text


def own_vectors(vectors: Any, rows: int) -> Floats:
    """Return the option `vectors` as a matrix with one row per input row."""
    try:
        matrix = np.asarray(np.load(vectors) if isinstance(vectors, str | os.PathLike) else vectors, np.float32)
    except (OSError, ValueError, TypeError, EOFError) as error:
        raise CrosstopicError(f"`vectors` is not an array of numbers or a .npy file: {error}") from error
    if matrix.ndim != 2 or len(matrix) != rows or not matrix.size or not np.isfinite(matrix).all():
        raise CrosstopicError(
            f"`vectors` needs {rows} rows of finite numbers, one per input row; its shape is {matrix.shape}."
        )
    return matrix
