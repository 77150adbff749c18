"""Whether a text or a name is good news or bad. By cosine alone, "works" and "does not work" are near twins."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files

import numpy as np

from crosstopic.data.arrays import Floats
from crosstopic.text.negation import denies_trouble

_RIDGE = 0.2  # times the examples' mean squared distance from their centre
_MILD_PRAISE = 0.35
_ONE_REMARK = 80  # characters; a longer text may go on to complain
_GOOD_BAD_NEUTRAL = (1, -1, 0)


@dataclass(frozen=True, eq=False)
class StanceReader:
    direction: Floats
    offset: float

    def __call__(self, texts: Sequence[str], vectors: Floats) -> Floats:
        """About 0.5 for praise, -0.5 for a complaint, and 0 for what is neither."""
        stances = vectors @ self.direction + self.offset
        # To the encoder, "no crashes" is much like "crashes".
        relieved = [len(text) <= _ONE_REMARK and denies_trouble(text) for text in texts]
        return np.where(relieved, np.maximum(stances, _MILD_PRAISE), stances)


def stance_examples() -> dict[str, int]:
    """Wordings that differ in stance alone."""
    lines = files(__package__).joinpath("stances.tsv").read_text(encoding="utf-8").splitlines()
    rows = [line.split("\t") for line in lines if not line.startswith("#")]
    return {text: stance for row in rows for text, stance in zip(row, _GOOD_BAD_NEUTRAL, strict=True)}


def learn_stances(stances: Mapping[str, int], encoded: Mapping[str, Floats]) -> StanceReader:
    """Ridge regression."""
    examples, targets = np.array([encoded[text] for text in stances], np.float64), np.array([*stances.values()])
    centre = examples.mean(axis=0)
    scatter = (examples - centre).T @ (examples - centre)
    penalty = _RIDGE * np.trace(scatter) / len(examples) * np.eye(len(centre))
    direction = np.linalg.solve(scatter + penalty, (examples - centre).T @ targets)
    return StanceReader(direction.astype(np.float32), float(targets.mean() - centre @ direction))
