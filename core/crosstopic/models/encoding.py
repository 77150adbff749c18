"""Computes sentence embeddings and caches them, so that a repeated or interrupted run does not encode again."""

import hashlib
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from time import monotonic
from typing import Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from crosstopic.progress import Progress, silent
from crosstopic.storage.vectors import keep_vectors, known_vectors
from crosstopic.text.lengths import size

STAGE = "Reading the texts' meaning"
_KEYS_PER_LOOKUP = 2000
_STEP_SECONDS = 0.7  # after each step the vectors are saved and progress is reported
_FIRST_STEP_BYTES = 400  # even a slow encoder reads this much text within a second
_EXTRA_BYTES_PER_TEXT = 10  # the cost of a text's start and end tokens
_MOST_STEP_GROWTH = 4  # a factor; it is limited because one step may be fast by chance


class Encoder(Protocol):
    name: str  # changes whenever the vectors would
    window: int  # how many tokens of a text `encode` reads

    def count_tokens(self, texts: list[str]) -> list[int]: ...

    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]: ...


@runtime_checkable
class TokenEncoder(Encoder, Protocol):
    """An encoder that also gives its tokens and their embeddings, from which text vectors can be estimated."""

    def tokens(self, texts: list[str]) -> list[list[int]]: ...

    def token_vectors(self, tokens: NDArray[np.integer]) -> NDArray[np.float32]: ...


def load_encoder(model: str = "", provider: str = "", progress: Progress = silent) -> Encoder:
    if model:
        from crosstopic.models.transformer import load_transformer

        return load_transformer(model)
    from crosstopic.models.granite import CPU, load_granite

    return load_granite(provider or CPU, progress)


def embed(texts: Sequence[str], encoder: Encoder, progress: Progress = silent) -> NDArray[np.float16]:
    """Return the texts' unit vectors, with shape (texts, width).

    New vectors are rounded to float16 like cached ones, so that both give the same clusters.
    """
    vectors = np.empty((0, 0), np.float16)
    done = 0
    progress(STAGE, 0, len(texts))
    for rows, block in _blocks(texts, encoder):
        if not done:
            vectors = np.empty((len(texts), block.shape[1]), np.float16)
        vectors[rows] = block
        progress(STAGE, done := done + len(rows), len(texts))
    return vectors


def _blocks(texts: Sequence[str], encoder: Encoder) -> Iterator[tuple[list[int], NDArray[np.float16]]]:
    """Yield row numbers with their vectors: first the cached ones, then new ones, which are added to the cache."""
    missing = []
    for start in range(0, len(texts), _KEYS_PER_LOOKUP):
        keys = {
            row: _key(encoder, text) for row, text in enumerate(texts[start : start + _KEYS_PER_LOOKUP], start)
        }
        known = known_vectors(list(keys.values()))
        missing += [row for row, key in keys.items() if key not in known]
        if rows := [row for row, key in keys.items() if key in known]:
            yield (
                rows,
                np.frombuffer(b"".join(known[keys[row]] for row in rows), np.float16).reshape(len(rows), -1),
            )
    # Sorted by length, texts fill batches best, and the time of one step predicts that of the next.
    missing.sort(key=lambda row: -size(texts[row]))
    for rows in _timed_steps(encoder.name, missing, [_EXTRA_BYTES_PER_TEXT + size(texts[row]) for row in missing]):
        fresh = encoder.encode([texts[row] for row in rows])
        block = (fresh / np.linalg.norm(fresh, axis=1, keepdims=True).clip(1e-12)).astype(np.float16)
        keep_vectors({_key(encoder, texts[row]): v.tobytes() for row, v in zip(rows, block, strict=True)})
        yield rows, block


def _timed_steps(encoder: str, rows: list[int], sizes: list[int]) -> Iterator[list[int]]:
    """Yield slices of the rows, sized so that the caller needs about _STEP_SECONDS for each on any machine."""
    before, start, pace = [0, *accumulate(sizes)], 0, _pace_of(encoder)
    while start < len(rows):
        began, end = monotonic(), bisect_left(before, before[start] + pace.step, lo=start + 1)
        yield rows[start:end]
        if (start := end) < len(rows):  # the last slice is short, so its time is not used
            pace.step *= _STEP_SECONDS / max(monotonic() - began, _STEP_SECONDS / _MOST_STEP_GROWTH)


@dataclass
class _Pace:
    step: float


@cache
def _pace_of(encoder: str) -> _Pace:
    """Return the encoder's step size in bytes. It is kept between calls, because small steps leave cores idle."""
    return _Pace(_FIRST_STEP_BYTES)


def _key(encoder: Encoder, text: str) -> bytes:
    return hashlib.blake2b(f"{encoder.name}\n{text}".encode(), digest_size=16).digest()
