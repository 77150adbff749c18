"""Sentence vectors. Each is computed once and kept, so a repeated or interrupted run does not encode again."""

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
_KEYS_A_LOOKUP = 2000
_STEP_SECONDS = 0.7  # between saves, reports of progress and chances to cancel
_FIRST_STEP = 400  # bytes of text, which even a slow encoder reads within a second
_OVERHEAD = 10  # bytes: what the tokens that open and close a text are worth
_FASTEST_GROWTH = 4  # one quick step may have been luck


class Encoder(Protocol):
    name: str  # changes whenever the vectors would
    window: int  # how many tokens of a text `encode` reads

    def count_tokens(self, texts: list[str]) -> list[int]: ...

    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]: ...


@runtime_checkable
class TokenEncoder(Encoder, Protocol):
    """One that shows its tokens, from which its vectors can be estimated."""

    def tokens(self, texts: list[str]) -> list[list[int]]: ...

    def token_vectors(self, tokens: NDArray[np.integer]) -> NDArray[np.float32]: ...


def load_encoder(model: str = "", provider: str = "", progress: Progress = silent) -> Encoder:
    if model:
        from crosstopic.models.transformer import load_transformer

        return load_transformer(model)
    from crosstopic.models.granite import CPU, load_granite

    return load_granite(provider or CPU, progress)


def embed(texts: Sequence[str], encoder: Encoder, progress: Progress = silent) -> NDArray[np.float16]:
    """Unit vectors (texts, width). Fresh ones are rounded like stored ones, so both give the same clusters."""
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
    """Some rows and their vectors at a time: first the stored ones, then the rest, which are stored in turn."""
    missing = []
    for start in range(0, len(texts), _KEYS_A_LOOKUP):
        keys = {row: _key(encoder, text) for row, text in enumerate(texts[start : start + _KEYS_A_LOOKUP], start)}
        known = known_vectors(list(keys.values()))
        missing += [row for row, key in keys.items() if key not in known]
        if rows := [row for row, key in keys.items() if key in known]:
            yield (
                rows,
                np.frombuffer(b"".join(known[keys[row]] for row in rows), np.float16).reshape(len(rows), -1),
            )
    # Texts of like length fill batches best, and a step's time then foretells the next one's.
    missing.sort(key=lambda row: -size(texts[row]))
    for rows in _timed_steps(encoder.name, missing, [_OVERHEAD + size(texts[row]) for row in missing]):
        fresh = encoder.encode([texts[row] for row in rows])
        block = (fresh / np.linalg.norm(fresh, axis=1, keepdims=True).clip(1e-12)).astype(np.float16)
        keep_vectors({_key(encoder, texts[row]): v.tobytes() for row, v in zip(rows, block, strict=True)})
        yield rows, block


def _timed_steps(encoder: str, rows: list[int], sizes: list[int]) -> Iterator[list[int]]:
    """Slices that each take the caller about _STEP_SECONDS, whatever the machine and the encoder."""
    before, start, pace = [0, *accumulate(sizes)], 0, _pace_of(encoder)
    while start < len(rows):
        began, end = monotonic(), bisect_left(before, before[start] + pace.step, lo=start + 1)
        yield rows[start:end]
        if (start := end) < len(rows):  # the last slice is short, and tells nothing
            pace.step *= _STEP_SECONDS / max(monotonic() - began, _STEP_SECONDS / _FASTEST_GROWTH)


@dataclass
class _Pace:
    step: float


@cache
def _pace_of(encoder: str) -> _Pace:
    """Kept between calls, since small steps leave cores idle."""
    return _Pace(_FIRST_STEP)


def _key(encoder: Encoder, text: str) -> bytes:
    return hashlib.blake2b(f"{encoder.name}\n{text}".encode(), digest_size=16).digest()
