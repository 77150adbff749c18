"""An encoder that runs on Dask workers on other machines."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crosstopic.errors import CrosstopicError
from crosstopic.models.download import File
from crosstopic.models.encoding import Encoder, load_encoder
from crosstopic.models.granite import CPU, load_granite, source_files, weight_bits
from crosstopic.network.workers import Workers

_TEXTS_PER_PART = 32


class _ModelSpec(NamedTuple):
    model: str
    provider: str
    bits: int
    files: Mapping[str, File]


class RemoteEncoder:
    def __init__(self, local: Encoder, model: str, provider: str, workers: Workers) -> None:
        self.name, self.window, self.count_tokens = local.name, local.window, local.count_tokens
        self._spec, self._workers = (
            _ModelSpec(model, provider, weight_bits(), _files_of(model, local.name)),
            workers,
        )

    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]:
        parts = (_Texts(texts[start : start + _TEXTS_PER_PART]) for start in range(0, len(texts), _TEXTS_PER_PART))
        return np.vstack(list(self._workers(_encode, self._spec, parts)))


@dataclass(frozen=True)
class _Texts:
    """Hides texts from Dask, which would replace a string in a plain list with the task of the same name."""

    texts: Sequence[str]


def _encode(spec: _ModelSpec, part: _Texts) -> NDArray[np.float32]:
    """Return the texts' vectors. This runs on a worker, which must have the same model files as the caller."""
    encoder = load_encoder(spec.model) if spec.model else load_granite(spec.provider or CPU, bits=spec.bits)
    if _files_of(spec.model, encoder.name) != spec.files:
        raise CrosstopicError(
            "A Dask worker's model has other files than this machine's, so its vectors would differ. "
            f"Put the same files in {spec.model or 'the folder that CROSSTOPIC_MODEL names'} on every machine."
        )
    return encoder.encode(part.texts)


@cache
def _files_of(model: str, encoder_name: str) -> Mapping[str, File]:
    """Return what identifies a model on any machine, whatever its path and dates. The name only keys the cache."""
    if not model:
        return source_files()
    paths = {path.relative_to(model).as_posix(): path for path in Path(model).rglob("*") if path.is_file()}
    return {name: File.of(path) for name, path in paths.items() if not name.startswith(".")}  # not .git
