"""One vector for a text of any length: the mean over parts that the encoder can read whole."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from math import ceil

import numpy as np
from numpy.typing import NDArray

from crosstopic.features.space import unit
from crosstopic.models.encoding import Encoder, embed
from crosstopic.progress import Progress
from crosstopic.text.lengths import size

_FILL = 0.85  # of the encoder's window, which leaves room to move a cut to a sentence's end
_FEWEST_BYTES_A_TOKEN = 3
_SENTENCE_END = re.compile(r"[.!?]\s|[。！？\n]")
_SPACE = re.compile(r"\s")


def embed_whole(texts: Sequence[str], encoder: Encoder, progress: Progress) -> NDArray[np.float16]:
    """Return an embedding for each text. A text too long for the encoder gets the mean of its parts."""
    doubtful = [n for n, text in enumerate(texts) if size(text) > _FEWEST_BYTES_A_TOKEN * encoder.window]
    tokens = dict(zip(doubtful, encoder.count_tokens([texts[n] for n in doubtful]), strict=True))
    parts = [
        equal_parts(text, ceil(tokens[n] / (_FILL * encoder.window)))
        if tokens.get(n, 0) > encoder.window
        else [text]
        for n, text in enumerate(texts)
    ]
    vectors = embed([part for text in parts for part in text], encoder, progress)
    if len(vectors) == len(texts):
        return vectors
    starts = np.cumsum([0, *map(len, parts)])[:-1]
    return unit(np.add.reduceat(vectors, starts, dtype=np.float32)).astype(np.float16)


def equal_parts(text: str, count: int) -> list[str]:
    """Return `count` parts of similar length, cut at a sentence's end if one is near, or else between words."""
    length = len(text) / count
    reach = length * (1 - _FILL)
    kinds = [[found.end() for found in pattern.finditer(text)] for pattern in (_SENTENCE_END, _SPACE)]

    def cut_near(ideal: float) -> int:
        for places in kinds:
            near = places[bisect_left(places, ideal - reach) : bisect_left(places, ideal + reach)]
            if near:
                return min(near, key=lambda place: abs(place - ideal))
        return round(ideal)

    cuts = [0, *(cut_near(number * length) for number in range(1, count)), len(text)]
    return [text[start:end].strip() for start, end in pairwise(cuts)]
