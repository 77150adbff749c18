"""Vectors for a large input, of which only a sample and the doubtful texts are encoded. The rest are estimated."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from crosstopic.data.arrays import Floats, Ints
from crosstopic.features.estimates import Tokens, regress
from crosstopic.features.leiden import leiden
from crosstopic.features.long_texts import embed_whole
from crosstopic.features.neighbours import nearest_neighbours
from crosstopic.features.space import Centres, Space, unit
from crosstopic.models.encoding import STAGE, Encoder
from crosstopic.progress import Progress

LARGE = 8000  # texts; with fewer, little is left to save after the sample
HELD_BACK = 1000  # texts of the sample on which the estimates are checked
_FIRST_TAUGHT = 1000  # texts of the sample to which the regression is first fitted
_TOLERATED = 0.015  # of the texts may be estimated into another topic; the ARI then stays within about 0.01
_A_LARGE_TOPIC = 1000  # texts; a smaller one is sooner lost, so less is tolerated, by the root of its size
_LONGEST_STEP = 0.04  # of the texts are encoded between two checks, at most
_SHORTEST_STEP = 0.01  # and at least
_MOST_A_STEP = 3000  # texts; what they teach soon makes others less doubtful
_FIRST_FORECAST = 0.2  # of the texts
_NOT_WORTH_IT = 0.3  # of the texts; where so many are doubtful, estimates would blur the topics themselves
# One quick Leiden run gives about the topics of `semantic`. They only show which texts are in doubt.
_ROUGH_TEXTS = 5000
_ROUGH_NEIGHBOURS = 10
_ROUGH_RESOLUTION = 1.5
_TEXTS_AT_ONCE = 20_000
_GOLDEN = 0.618034  # steps of this share of a circle spread most evenly


@dataclass(frozen=True, eq=False)
class Estimation:
    is_encoded: NDArray[np.bool_]  # by text
    turn: Ints  # by text: its place in a random order, at whose start the sample stands
    agreement: float  # the share of the held-back texts that the estimates would have left in their topic

    @property
    def sample(self) -> Ints:
        """Return the texts of the random sample, which are all encoded."""
        return np.flatnonzero(self.turn < HELD_BACK + _FIRST_TAUGHT)

    @property
    def notice(self) -> str:
        """Return the notice that says how many texts were encoded, and how well the rest were estimated."""
        return (
            f"{self.is_encoded.sum():,} of the {len(self.turn):,} distinct texts were read in full. The meaning "
            f"of the rest was estimated from their words, which in a check on {HELD_BACK:,} texts left "
            f"{self.agreement:.1%} in the same topic. Set `encode_all` to read them all."
        )

    def fair_sample(self, texts: Ints, copies: Ints, least: int) -> Ints:
        """Return the texts of a random sample of rows: those in the first sample, but at least `least`.

        The other encoded texts lie near topic borders, so they are not typical.
        """
        of_rows = np.repeat(texts, copies[texts])
        nth_copy = np.arange(len(of_rows)) - np.searchsorted(of_rows, of_rows)
        turn = (self.turn[of_rows] + nth_copy * _GOLDEN * len(self.turn)) % len(self.turn)
        return np.sort(of_rows[np.argsort(turn)][: max(int((turn < HELD_BACK + _FIRST_TAUGHT).sum()), least)])


@dataclass(frozen=True, eq=False)
class Texts:
    """What is known of each text before it is encoded."""

    wordings: Sequence[str]
    copies: Ints
    tokens: Tokens
    words: sparse.csr_array  # as they will count beside its meaning

    def __len__(self) -> int:
        return len(self.wordings)


def encode_sparingly(texts: Texts, encoder: Encoder, progress: Progress) -> tuple[Floats, Estimation | None]:
    """Return the embeddings, and an `Estimation` unless all texts had to be encoded.

    The texts nearest to a border between topics are encoded until the held-back texts are placed well. The
    regression is never fitted to the held-back texts, so their error rate is an estimate for all texts.
    """
    order, encoding = random_order(texts.wordings), _Encoding(texts, encoder, progress)
    sample = order[: HELD_BACK + _FIRST_TAUGHT]
    held, training = np.split(sample, [HELD_BACK])
    encoding.encode(sample, to_follow=int(_FIRST_FORECAST * len(texts)) - len(sample))
    topics = _rough_topics(texts, encoding.vectors, sample, order[len(sample) : _ROUGH_TEXTS])
    true_topics = topics.scores(encoding.vectors[held], texts.words[held]).argmax(axis=1)
    tolerated = int(HELD_BACK * _TOLERATED * min(len(texts) / len(topics) / _A_LARGE_TOPIC, 1) ** 0.5)
    is_chosen = np.isin(np.arange(len(texts)), training)

    while encoding.is_encoded.mean() < _NOT_WORTH_IT:
        scores = topics.estimated_scores(texts, np.setdiff1d(np.flatnonzero(is_chosen), held), encoding.vectors)
        errors = held[(scores[held].argmax(axis=1) != true_topics) & ~is_chosen[held]]
        if (too_many := len(errors) - tolerated) <= 0:
            encoding.estimate_the_rest()
            return encoding.vectors, Estimation(
                encoding.is_encoded, np.argsort(order), 1 - len(errors) / HELD_BACK
            )
        margins = np.where(is_chosen, np.inf, _margins(scores) / texts.copies)
        needed = int((margins <= np.sort(margins[errors])[too_many - 1]).sum())
        count = int(max(min(needed, _LONGEST_STEP * len(texts), _MOST_A_STEP), _SHORTEST_STEP * len(texts)))
        doubtful = np.argsort(margins, kind="stable")[:count]
        encoding.encode(doubtful, to_follow=needed - count)
        is_chosen[doubtful] = True
    encoding.encode(np.arange(len(texts)))
    return encoding.vectors, None


def random_order(texts: Sequence[str]) -> Ints:
    """Return the texts' indices, shuffled by a hash of the content.

    So a file with a few more rows has nearly the same sample, whose vectors are cached.
    """
    keys = b"".join(blake2b(text.encode(errors="replace"), digest_size=8).digest() for text in texts)
    return np.argsort(np.frombuffer(keys, "<u8"), kind="stable")


class _Encoding:
    """The embeddings so far. All its steps are reported as one stage of progress."""

    def __init__(self, texts: Texts, encoder: Encoder, progress: Progress) -> None:
        self._texts, self._encoder, self._progress = texts, encoder, progress
        self.vectors: Floats = np.zeros((len(texts), texts.tokens.vectors.shape[1]), np.float16)
        self.is_encoded = np.zeros(len(texts), bool)

    def encode(self, some: Ints, to_follow: int = 0) -> None:
        before, fresh = int(self.is_encoded.sum()), some[~self.is_encoded[some]]

        def report(_: str, done: int, total: int) -> None:
            self._progress(STAGE, before + done * len(fresh) // total, before + len(fresh) + max(to_follow, 0))

        if len(fresh):
            self.vectors[fresh] = embed_whole([self._texts.wordings[n] for n in fresh], self._encoder, report)
            self.is_encoded[fresh] = True

    def estimate_the_rest(self) -> None:
        tokens = self._texts.tokens
        known, missing = np.flatnonzero(self.is_encoded), np.flatnonzero(~self.is_encoded)
        regression = regress(tokens, known, self.vectors[known].astype(np.float32))
        for start in range(0, len(missing), _TEXTS_AT_ONCE):
            some = missing[start : start + _TEXTS_AT_ONCE]
            self.vectors[some] = unit(regression(tokens.counts[some]))


@dataclass(frozen=True, eq=False)
class _Topics:
    """Rough topics. A text's score for one is the sum of a known part, from its words, and an estimated one."""

    mean: Floats
    directions: Centres

    def __len__(self) -> int:
        return self.directions.meaning.shape[1]

    def scores(self, vectors: Floats, words: sparse.csr_array) -> Floats:
        return self.directions.dot(unit(vectors - self.mean), words)

    def estimated_scores(self, texts: Texts, training_texts: Ints, vectors: Floats) -> Floats:
        by_meaning = regress(
            texts.tokens, training_texts, unit(vectors[training_texts] - self.mean) @ self.directions.meaning
        )
        return by_meaning(texts.tokens.counts) + texts.words @ self.directions.words


def _rough_topics(texts: Texts, vectors: Floats, encoded: Ints, others: Ints) -> _Topics:
    known = vectors[encoded].astype(np.float32)
    estimated, mean = unit(regress(texts.tokens, encoded, known)(texts.tokens.counts[others])), known.mean(axis=0)
    space = Space(unit(np.vstack([known, estimated]) - mean), texts.words[np.concatenate([encoded, others])])
    graph = nearest_neighbours(space, _ROUGH_NEIGHBOURS).graph(_ROUGH_NEIGHBOURS)
    sums = space.sums(leiden(graph, _ROUGH_RESOLUTION, seed=0))
    return _Topics(mean, Centres(sums.meaning / sums.lengths, sums.words / sums.lengths))


def _margins(scores: Floats) -> Floats:
    """Return for each text its best score minus its second best."""
    second, best = np.partition(scores, -2, axis=1)[:, -2:].T
    return np.asarray(best - second)
