"""Sentiment: whether a text or a name is positive or negative.

Cosine similarity cannot tell, because "works" and "does not work" have nearly the same embedding.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files

import numpy as np

from crosstopic.data.arrays import Floats
from crosstopic.text.negation import denies_trouble

_RIDGE = 0.2  # times the examples' mean squared distance from their centroid
_MILD_PRAISE = 0.35
_MAX_REMARK_LENGTH = 80  # characters; a longer text may go on to complain
_GOOD_BAD_NEUTRAL = (1, -1, 0)


@dataclass(frozen=True, eq=False)
class StanceReader:
    direction: Floats
    offset: float

    def __call__(self, texts: Sequence[str], vectors: Floats) -> Floats:
        """Return each text's sentiment: about 0.5 for praise, -0.5 for a complaint, and 0 if neutral."""
        stances = vectors @ self.direction + self.offset
        # To the encoder, "no crashes" is much like "crashes", so a short text that denies a problem counts as
        # praise.
        denies_problem = [len(text) <= _MAX_REMARK_LENGTH and denies_trouble(text) for text in texts]
        return np.where(denies_problem, np.maximum(stances, _MILD_PRAISE), stances)


def stance_examples() -> dict[str, int]:
    """Return the training texts, with their sentiment (1, -1 or 0).

    They come in threes that differ only in that.
    """
    lines = files(__package__).joinpath("stances.tsv").read_text(encoding="utf-8").splitlines()
    rows = [line.split("\t") for line in lines if not line.startswith("#")]
    return {text: stance for row in rows for text, stance in zip(row, _GOOD_BAD_NEUTRAL, strict=True)}


def learn_stances(stances: Mapping[str, int], encoded: Mapping[str, Floats]) -> StanceReader:
    """Return a linear model of sentiment, fitted to the texts' embeddings by ridge regression."""
    examples, targets = np.array([encoded[text] for text in stances], np.float64), np.array([*stances.values()])
    centre = examples.mean(axis=0)
    scatter = (examples - centre).T @ (examples - centre)
    penalty = _RIDGE * np.trace(scatter) / len(examples) * np.eye(len(centre))
    direction = np.linalg.solve(scatter + penalty, (examples - centre).T @ targets)
    return StanceReader(direction.astype(np.float32), float(targets.mean() - centre @ direction))
