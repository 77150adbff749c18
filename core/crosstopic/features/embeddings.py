"""What the encoder makes of a corpus, before anything is removed from it."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from crosstopic.corpus.corpus import Corpus
from crosstopic.data.arrays import Floats, Ints
from crosstopic.errors import CrosstopicError
from crosstopic.features.needs import MeaningOptions
from crosstopic.features.neighbours import even_sample
from crosstopic.features.space import unit
from crosstopic.features.terms import Terms
from crosstopic.features.word_weights import words_beside_meaning
from crosstopic.network.workers import workers_of
from crosstopic.progress import Progress
from crosstopic.text.chinese import simplified
from crosstopic.text.condensing import condensed

if TYPE_CHECKING:
    from crosstopic.features.large_inputs import Shortcut
    from crosstopic.models.encoding import Encoder

# Unrelated on purpose. Their mean is what the encoder makes of any text at all.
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


@dataclass(frozen=True, eq=False)
class Meaning:
    vectors: Floats  # (texts, width), rows of unit length
    has_query: NDArray[np.bool_]  # by text: whether the query was taken out of it
    background: Floats | None = None  # the vectors of some unrelated texts
    encoder: "Encoder | None" = None  # neither is known for the user's own vectors
    shortcut: "Shortcut | None" = None  # if some of the vectors are estimates
    texts: Sequence[str] = ()  # as the encoder gets them

    def exact(self, texts: Ints, progress: Progress) -> Floats:
        """These texts' vectors. Those that were only estimated are encoded now."""
        from crosstopic.features.long_texts import embed_whole

        vectors = self.vectors[texts].astype(np.float32)
        if self.shortcut and self.encoder and (is_estimate := ~self.shortcut.is_encoded[texts]).any():
            vectors[is_estimate] = embed_whole([self.texts[n] for n in texts[is_estimate]], self.encoder, progress)
        return vectors

    def mean_of(self, is_taken: NDArray[np.bool_]) -> Floats:
        """From an even sample, where the texts are very many."""
        return np.asarray(self.vectors[even_sample(np.flatnonzero(is_taken))].mean(axis=0, dtype=np.float32))

    @property
    def baseline(self) -> float:
        """The cosine of two unrelated texts' vectors."""
        unrelated = self.vectors if self.background is None else self.background
        total, count = unrelated.sum(axis=0, dtype=np.float64), len(unrelated)
        return float((total @ total - count) / max(count * (count - 1), 1))


def read_meaning(corpus: Corpus, terms: Terms, options: MeaningOptions, progress: Progress) -> Meaning:
    texts = [
        simplified(document.text) if language == "zh" else document.text
        for document, language in zip(corpus.documents, corpus.languages, strict=True)
    ]
    compared = corpus.without_query(texts)
    has_query = np.array(list(map(str.__ne__, texts, compared)))
    if options.vectors is not None:
        return Meaning(unit(own_vectors(options.vectors, len(corpus.position))[corpus.rows]), has_query)

    from crosstopic.features.estimates import count_tokens
    from crosstopic.features.large_inputs import LARGE, Texts, encode_sparingly
    from crosstopic.features.long_texts import embed_whole
    from crosstopic.models.encoding import TokenEncoder, embed, load_encoder
    from crosstopic.models.remote import RemoteEncoder

    if corpus.queries:  # a search engine's snippets are fragments; in people's own sentences, punctuation helps
        compared = list(map(condensed, compared, corpus.languages))
    encoder = load_encoder(options.encoder, options.provider, progress)
    with workers_of(options.scheduler, progress) as workers:
        reader = (
            RemoteEncoder(encoder, options.encoder, options.provider, workers) if options.scheduler else encoder
        )
        if len(compared) > LARGE and isinstance(encoder, TokenEncoder) and not options.encode_all:
            tokens = count_tokens(compared, encoder, progress)
            large = Texts(compared, corpus.copies, tokens, words_beside_meaning(terms, corpus))
            vectors, shortcut = encode_sparingly(large, reader, progress)
        else:
            vectors, shortcut = embed_whole(compared, reader, progress), None
    return Meaning(vectors, has_query, embed(_BACKGROUND, encoder), encoder, shortcut, compared)


def own_vectors(vectors: Any, rows: int) -> Floats:
    """The option `vectors` as a matrix with one row per input row."""
    try:
        matrix = np.asarray(np.load(vectors) if isinstance(vectors, str | os.PathLike) else vectors, np.float32)
    except (OSError, ValueError, TypeError, EOFError) as error:
        raise CrosstopicError(f"`vectors` is not an array of numbers or a .npy file: {error}") from error
    if matrix.ndim != 2 or len(matrix) != rows or not matrix.size or not np.isfinite(matrix).all():
        raise CrosstopicError(
            f"`vectors` needs {rows} rows of finite numbers, one per input row; its shape is {matrix.shape}."
        )
    return matrix
