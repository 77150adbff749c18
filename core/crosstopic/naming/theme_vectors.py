"""The built-in encoder's vectors of the built-in themes, kept in the package so that no first run waits for them.

After a change to themes.tsv or stances.tsv, run `python -m crosstopic.naming.theme_index`.
"""

from collections.abc import Sequence
from pathlib import Path
from zlib import crc32

import numpy as np

from crosstopic.data.arrays import Floats
from crosstopic.models.encoding import Encoder, embed

_FILE = Path(__file__).with_name("theme_vectors.npz")
_LEVELS = 127  # quantisation steps on each side of a column's mean, so that a number takes one byte


def packaged_vectors(texts: Sequence[str], encoder: Encoder) -> Floats | None:
    """Return the texts' embeddings, if the package has them from this encoder."""
    with np.load(_FILE) as stored:
        return stored["mean"] + stored["steps"] * stored["step"] if stored["key"] == _key(texts, encoder) else None


def write_vectors(texts: Sequence[str], encoder: Encoder) -> None:
    vectors = embed(texts, encoder).astype(np.float32)
    mean = vectors.mean(axis=0)
    step = np.abs(vectors - mean).max(axis=0) / _LEVELS
    steps = np.round((vectors - mean) / step).astype(np.int8)
    np.savez(_FILE, key=_key(texts, encoder), mean=mean, step=step, steps=steps)


def _key(texts: Sequence[str], encoder: Encoder) -> int:
    """Leave out the suffix of the encoder's conversion, since conversions give nearly the same vectors."""
    return crc32("\n".join([encoder.name.rpartition("-")[0], *texts]).encode())
