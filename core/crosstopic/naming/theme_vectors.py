"""The built-in encoder's vectors of the built-in themes, kept in the package so that no first run waits for them.

After a change to themes.tsv or stances.tsv, run `python -m crosstopic.naming.theme_index`.
"""

from collections.abc import Sequence
from pathlib import Path
from zlib import crc32

import numpy as np

from crosstopic.data.arrays import Floats
from crosstopic.models.encoding import Encoder, embed
from crosstopic.progress import Progress

_FILE = Path(__file__).with_name("theme_vectors.npz")
_LEVELS = 127  # quantisation steps on each side of a column's mean, so that a number takes one byte


def vectors_of(texts: Sequence[str], encoder: Encoder, progress: Progress) -> dict[str, Floats]:
    """Return each text's embedding. Only texts that have none stored in the package are encoded."""
    found = packaged_vectors(texts, encoder)
    missing = [text for text in texts if text not in found]
    return found | dict(zip(missing, embed(missing, encoder, progress).astype(np.float32), strict=True))


def packaged_vectors(texts: Sequence[str], encoder: Encoder) -> dict[str, Floats]:
    with np.load(_FILE) as stored:
        if stored["model"] != _model(encoder):
            return {}
        by_key = dict(zip(stored["keys"].tolist(), stored["mean"] + stored["steps"] * stored["step"], strict=True))
    return {text: by_key[key] for text in texts if (key := _key(text)) in by_key}


def write_vectors(texts: Sequence[str], encoder: Encoder) -> None:
    vectors = embed(texts, encoder).astype(np.float32)
    mean = vectors.mean(axis=0)
    step = np.abs(vectors - mean).max(axis=0) / _LEVELS
    steps = np.round((vectors - mean) / step).astype(np.int8)
    np.savez(_FILE, model=_model(encoder), keys=list(map(_key, texts)), mean=mean, step=step, steps=steps)


def _model(encoder: Encoder) -> str:
    """Return the encoder's name without the suffix of its conversion. Conversions give nearly the same vectors."""
    return encoder.name.rpartition("-")[0]


def _key(text: str) -> int:
    return crc32(text.encode(errors="replace"))
