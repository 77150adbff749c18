"""Any sentence-transformers model as the encoder, with the optional 'encoders' packages."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from crosstopic.errors import missing_extra
from crosstopic.models.hub import hub_access
from crosstopic.storage.models import model_identity


class Transformer:
    def __init__(self, model: str) -> None:
        try:
            from sentence_transformers import SentenceTransformer
        except ImportError as error:
            raise missing_extra("Another encoder", "encoders") from error
        try:
            self._model = SentenceTransformer(model, local_files_only=True)  # or it asks the hub on every run
        except Exception:  # absent, or partly downloaded
            with hub_access(model, anonymous=False):  # the user chose it, and it may be private
                self._model = SentenceTransformer(model)
        self.name = model_identity(model, "sentence-transformers")
        self.window: int = self._model.max_seq_length

    def count_tokens(self, texts: list[str]) -> list[int]:
        return [len(self._model.tokenizer.tokenize(text, verbose=False)) for text in texts]

    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]:
        return np.asarray(self._model.encode(list(texts), show_progress_bar=False), np.float32)


load_transformer = lru_cache(maxsize=1)(Transformer)
