"""The logistic models that turn evidence into a probability. `python -m benchmarks names` fits their weights."""

import csv
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

Evidence = dict[str, Any]  # arrays and numbers, which broadcast against each other

WEIGHTS_FILE = Path(__file__).with_name("weights.csv")


def probability(model: str, evidence: Evidence) -> Any:
    """Return the probability for a kind of name, or for a "match" of a key point and a text.

    Evidence that has no weight yet counts for nothing, so that it can be gathered for fitting.
    """
    known = weights()[model if "cosine" in evidence else f"{model} by words"]
    logit = known["intercept"] + sum(known.get(key, 0) * value for key, value in evidence.items())
    return 1 / (1 + np.exp(-logit))


@cache
def weights() -> dict[str, dict[str, float]]:
    with WEIGHTS_FILE.open(encoding="utf-8", newline="") as file:
        (_, *models), *rows = csv.reader(file)
    return {model: {row[0]: float(row[n]) for row in rows if row[n]} for n, model in enumerate(models, 1)}
