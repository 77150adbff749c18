"""An encoder whose arithmetic is done by workers on other machines."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crosstopic.errors import CrosstopicError
from crosstopic.models.encoding import Encoder, load_encoder
from crosstopic.models.granite import CPU, load_granite, weight_bits
from crosstopic.workers import Workers

_TEXTS_A_PART = 32


class _Recipe(NamedTuple):
    model: str
    provider: str
    bits: int
    name: str


class RemoteEncoder:
    def __init__(self, local: Encoder, model: str, provider: str, workers: Workers) -> None:
        self.name, self.window, self.count_tokens = local.name, local.window, local.count_tokens
        self._recipe, self._workers = _Recipe(model, provider, weight_bits(), local.name), workers

    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]:
        parts = (_Texts(texts[start : start + _TEXTS_A_PART]) for start in range(0, len(texts), _TEXTS_A_PART))
        return np.vstack(list(self._workers(_encode, self._recipe, parts)))


@dataclass(frozen=True)
class _Texts:
    """Dask looks into a plain list, and takes a string in it for the name of a task if there is such a one."""

    texts: Sequence[str]


def _encode(recipe: _Recipe, part: _Texts) -> NDArray[np.float32]:
    """On a worker, with the very weights that the asking machine would have used."""
    if recipe.model or recipe.provider not in ("", CPU):
        encoder = load_encoder(recipe.model, recipe.provider)
    elif recipe.bits > weight_bits():
        raise CrosstopicError(
            "A Dask worker's CPU lacks VNNI, which this machine has, so its vectors would differ. "
            "Run Crosstopic on a machine with that worker's kind of CPU."
        )
    else:
        encoder = load_granite(bits=recipe.bits)
    if encoder.name != recipe.name:
        raise CrosstopicError(f"A Dask worker has the model {encoder.name}, and this machine {recipe.name}.")
    return encoder.encode(part.texts)
