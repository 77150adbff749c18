"""Vectors for a large input, of which only a sample and the doubtful texts are encoded. The rest are estimated."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from crosstopic.features.estimates import Regression, Tokens, regress
from crosstopic.features.leiden import leiden
from crosstopic.features.long_texts import embed_whole
from crosstopic.features.neighbours import nearest_neighbours
from crosstopic.features.space import Floats, Space, unit
from crosstopic.models.encoding import STAGE, Encoder
from crosstopic.progress import Progress
from crosstopic.text.words import Ints

LARGE = 8000  # texts; with fewer, little is left to save after the sample
HELD_BACK, _FIRST_TAUGHT = 1000, 1000  # the two halves of the sample
_TOLERATED = 0.015  # of the texts may be estimated into another topic; the ARI then stays within about 0.01
_A_LARGE_TOPIC = 1000  # texts; a smaller one is sooner lost, so less is tolerated, by the root of its size
_LONGEST_STEP, _SHORTEST_STEP = 0.04, 0.01  # of the texts, between two checks
_FIRST_FORECAST = 0.2  # of the texts
_NOT_WORTH_IT = 1 / 3  # of the texts; where so many are doubtful, estimates would blur the topics themselves
_ROUGH_TEXTS, _ROUGH_NEIGHBOURS, _ROUGH_RESOLUTION = 5000, 10, 1.5  # gives about the topics of `semantic`
_TEXTS_AT_ONCE = 20_000
_GOLDEN = 0.618034  # steps of this share of a circle spread most evenly


@dataclass(frozen=True, eq=False)
class Shortcut:
    is_encoded: NDArray[np.bool_]  # by text
    turn: Ints  # by text: its place in a random order, at whose start the sample stands
    agreement: float  # the share of the held-back texts that the shortcut would have left in their topic

    @property
    def sample(self) -> Ints:
        return np.flatnonzero(self.turn < HELD_BACK + _FIRST_TAUGHT)

    @property
    def notice(self) -> str:
        return (
            f"{self.is_encoded.sum():,} of the {len(self.turn):,} distinct texts were read in full. The meaning "
            f"of the rest was estimated from their words, which in a check on {HELD_BACK:,} texts left "
            f"{self.agreement:.1%} in the same topic. Set `encode_all` to read them all."
        )

    def fair_sample(self, texts: Ints, copies: Ints, least: int) -> Ints:
        """The texts of random rows: as many as the sample has, or `least`. The doubtful would not be typical."""
        of_rows = np.repeat(texts, copies[texts])
        nth_copy = np.arange(len(of_rows)) - np.searchsorted(of_rows, of_rows)
        turn = (self.turn[of_rows] + nth_copy * _GOLDEN * len(self.turn)) % len(self.turn)
        return np.sort(of_rows[np.argsort(turn)][: max(int((turn < HELD_BACK + _FIRST_TAUGHT).sum()), least)])


def encode_sparingly(
    texts: Sequence[str], copies: Ints, tokens: Tokens, encoder: Encoder, progress: Progress
) -> tuple[Floats, Shortcut | None]:
    from threadpoolctl import threadpool_limits

    # BLAS rounds by its number of threads, and one other doubtful text would change every later estimate.
    with threadpool_limits(1, "blas"):
        return _until_sure(texts, copies, tokens, encoder, progress)


def _until_sure(
    texts: Sequence[str], copies: Ints, tokens: Tokens, encoder: Encoder, progress: Progress
) -> tuple[Floats, Shortcut | None]:
    """Encode the texts that lie nearest to a border between topics, until the held-back texts are placed well.

    Those are treated like any other, except that they teach nothing. So their errors stand for everyone's.
    """
    order, is_encoded = random_order(texts), np.zeros(len(texts), bool)

    def encode(some: Ints, to_follow: int) -> Floats:
        before, expected = int(is_encoded.sum()), len(some) + max(to_follow, 0)

        def report(_: str, done: int, total: int) -> None:
            progress(STAGE, before + done * len(some) // total, before + expected)

        is_encoded[some] = True
        return embed_whole([texts[n] for n in some], encoder, report)

    sample = order[: HELD_BACK + _FIRST_TAUGHT]
    held, taught = np.split(sample, [HELD_BACK])
    first = encode(sample, int(_FIRST_FORECAST * len(texts)) - len(sample))
    vectors = np.zeros((len(texts), first.shape[1]), np.float16)
    vectors[sample] = first
    is_chosen = np.isin(np.arange(len(texts)), taught)

    mean = first.mean(axis=0, dtype=np.float32)
    others = tokens.counts[order[len(sample) : _ROUGH_TEXTS]]
    estimated = unit(regress(tokens, sample, first.astype(np.float32))(others))
    centres = _rough_topics(unit(np.vstack([first, estimated]) - mean))
    topics = ((vectors[held] - mean) @ centres).argmax(axis=1)
    tolerated = int(HELD_BACK * _TOLERATED * min(len(texts) / centres.shape[1] / _A_LARGE_TOPIC, 1) ** 0.5)

    while is_encoded.mean() < _NOT_WORTH_IT:
        teachers = np.setdiff1d(np.flatnonzero(is_chosen), held)
        scores = regress(tokens, teachers, (vectors[teachers] - mean) @ centres)(tokens.counts)
        errors = held[(scores[held].argmax(axis=1) != topics) & ~is_chosen[held]]
        if (too_many := len(errors) - tolerated) <= 0:
            known = np.flatnonzero(is_encoded)
            _fill_in(vectors, ~is_encoded, regress(tokens, known, vectors[known].astype(np.float32)), tokens)
            return vectors, Shortcut(is_encoded, np.argsort(order), 1 - len(errors) / HELD_BACK)
        sureness = np.where(is_chosen, np.inf, _margins(scores) / copies)
        needed = int((sureness <= np.sort(sureness[errors])[too_many - 1]).sum())
        count = int(np.clip(needed, _SHORTEST_STEP * len(texts), _LONGEST_STEP * len(texts)))
        doubtful = np.argsort(sureness, kind="stable")[:count]
        if len(fresh := doubtful[~is_encoded[doubtful]]):
            vectors[fresh] = encode(fresh, needed - count)
        is_chosen[doubtful] = True
    rest = np.flatnonzero(~is_encoded)
    vectors[rest] = encode(rest, 0)
    return vectors, None


def random_order(texts: Sequence[str]) -> Ints:
    """By content, so that a file with a few more rows has nearly the same sample, whose vectors are cached."""
    keys = b"".join(blake2b(text.encode(errors="replace"), digest_size=8).digest() for text in texts)
    return np.argsort(np.frombuffer(keys, "<u8"), kind="stable")


def _rough_topics(vectors: Floats) -> Floats:
    """(width, topics): their directions."""
    space = Space(vectors, sparse.csr_array((len(vectors), 0), dtype=np.float32))
    graph = nearest_neighbours(space, _ROUGH_NEIGHBOURS).graph(_ROUGH_NEIGHBOURS)
    return unit(space.sums(leiden(graph, _ROUGH_RESOLUTION, seed=0)).meaning.T).T


def _margins(scores: Floats) -> Floats:
    """By text: the lead of its best topic over the next."""
    second, best = np.partition(scores, -2, axis=1)[:, -2:].T
    return np.asarray(best - second)


def _fill_in(vectors: Floats, is_missing: NDArray[np.bool_], regression: Regression, tokens: Tokens) -> None:
    missing = np.flatnonzero(is_missing)
    for start in range(0, len(missing), _TEXTS_AT_ONCE):
        some = missing[start : start + _TEXTS_AT_ONCE]
        vectors[some] = unit(regression(tokens.counts[some]))
