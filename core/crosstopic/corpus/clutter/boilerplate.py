"""How likely a passage is to be boilerplate, judged by its wording alone.

It is a logistic regression on letter n-grams, so that it needs no encoder and every method gets the same texts.
`python -m benchmarks.boilerplate` fits it to model-written examples. Unfamiliar wording gets about one half.
"""

import re
from functools import cache, lru_cache
from math import exp
from pathlib import Path
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from crosstopic.text.chinese import simplified

WEIGHTS_FILE = Path(__file__).with_name("boilerplate_weights.npy")
FEATURES = 1 << 17
_MOST_CHARACTERS = 600
_TOKEN = re.compile(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+|[^\w\s]")  # Chinese and Japanese by the character
_DIGITS = re.compile(r"\d+")


@lru_cache(maxsize=1 << 12)
def boilerplate_probability(text: str) -> float:
    """Return the probability that the text is boilerplate, judged by its wording."""
    features = features_of(text)
    return 1 / (1 + exp(-float(_weights()[features].sum()) / max(len(features), 1) ** 0.5))


def features_of(text: str) -> list[int]:
    """Return the hashes of its words, its pairs of words, and the runs of four letters in its words."""
    words = _TOKEN.findall(_DIGITS.sub("0", simplified(text[:_MOST_CHARACTERS]).casefold().rstrip(" .。")))
    pairs = map(" ".join, zip(["^", *words], [*words, "$"], strict=True))
    runs = (f"<{word}>"[start : start + 4] for word in words for start in range(len(word) - 1))
    return sorted({crc32(gram.encode(errors="replace")) % FEATURES for gram in (*words, *pairs, *runs)})


@cache
def _weights() -> NDArray[np.float64]:
    return np.load(WEIGHTS_FILE).astype(np.float64)
