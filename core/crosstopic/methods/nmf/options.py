"""The options of `nmf`."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from crosstopic.languages import require_language
from crosstopic.settings.declaration import option


def _gamma(value: Any) -> float | dict[str, float]:
    if isinstance(value, str) and "=" in value:
        value = dict(part.split("=") for part in value.split(","))
    if isinstance(value, Mapping):
        return {require_language(language): _weight(weight) for language, weight in value.items()}
    return _weight(value)


def _weight(value: Any) -> float:
    if not 0 <= float(value) < math.inf:
        raise ValueError(value)
    return float(value)


@dataclass(frozen=True)
class NmfOptions:
    dimensions: int = option(0, "Latent dimensions (0 takes k)", bounds=(0, 1000))
    gamma: float | dict[str, float] = option(
        1.0, "How closely languages must agree: 1, or fr=2,de=0.5", convert=_gamma
    )
    solver: str = option("stacked", "Solver", choices=("stacked", "gradient"))
    final: str = option(
        "kmeans", "Final step", choices=("kmeans", "lda"), help="What clusters the latent vectors."
    )
