"""Sentence vectors. Each is computed once and kept, so a repeated or interrupted run does not encode again."""

import hashlib
from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from crosstopic.progress import Progress, silent
from crosstopic.storage.vectors import vector_cache

_CHUNK = 2000  # texts between saves, and between reports of progress


class Encoder(Protocol):
    name: str  # changes whenever the vectors would

    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]: ...


def load_encoder(model: str = "", provider: str = "", progress: Progress = silent) -> Encoder:
    if model:
        from crosstopic.encoder.transformer import load_transformer

        return load_transformer(model)
    from crosstopic.encoder.granite import CPU, load_granite

    return load_granite(provider or CPU, progress)


def embed(texts: Sequence[str], encoder: Encoder, progress: Progress = silent) -> NDArray[np.float16]:
    """Unit vectors (texts, width). Fresh ones are rounded like stored ones, so both give the same clusters."""
    vectors = np.empty((0, 0), np.float16)
    with vector_cache() as cache:
        for start in range(0, len(texts), _CHUNK):
            progress("Reading the texts' meaning", start, len(texts))
            chunk = texts[start : start + _CHUNK]
            keys = [hashlib.blake2b(f"{encoder.name}\n{text}".encode(), digest_size=16).digest() for text in chunk]
            found = cache.get(keys)
            if missing := {key: text for key, text in zip(keys, chunk, strict=True) if key not in found}:
                fresh = encoder.encode(list(missing.values()))
                fresh = fresh / np.linalg.norm(fresh, axis=1, keepdims=True).clip(1e-12)
                new = {
                    key: vector.tobytes() for key, vector in zip(missing, fresh.astype(np.float16), strict=True)
                }
                cache.put(new)
                found |= new
            block = np.frombuffer(b"".join(found[key] for key in keys), np.float16).reshape(len(keys), -1)
            if not start:
                vectors = np.empty((len(texts), block.shape[1]), np.float16)
            vectors[start : start + _CHUNK] = block
    progress("Reading the texts' meaning", len(texts), len(texts))
    return vectors
