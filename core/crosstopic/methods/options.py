"""Each method's options, declared once. The CLI, the dashboard and the checks are all built from these."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, TypeVar

from crosstopic.errors import CrosstopicError
from crosstopic.languages import require_language, require_languages

T = TypeVar("T")


@dataclass(frozen=True)
class Option:
    default: Any
    label: str
    choices: tuple[str, ...] = ()
    bounds: tuple[float, float] | None = None
    convert: Callable[[Any], Any] | None = None
    in_dashboard: bool = True  # options that name files or models are for the machine's owner

    def parse(self, name: str, value: Any) -> Any:
        """Values may be typed already, or be text from a command line."""
        try:
            if self.convert:
                return self.convert(value)
            if self.bounds:
                number = float(value)
                if self.bounds[0] <= number <= self.bounds[1] and type(self.default)(number) == number:
                    return type(self.default)(number)
            elif isinstance(value, str) and (not self.choices or value in self.choices):
                return value
        except (TypeError, ValueError):
            pass
        kind = "a whole number" if isinstance(self.default, int) else "a number"
        wanted = f"{kind} from {self.bounds[0]} to {self.bounds[1]}" if self.bounds else " or ".join(self.choices)
        raise CrosstopicError(
            f"The option {name} cannot be {value!r}. {f'Use {wanted}' if wanted else self.label}."
        )


def option(default: Any, label: str, **details: Any) -> Any:
    return field(default=default, metadata={"option": Option(default, label, **details)})


def declared(options: type) -> dict[str, Option]:
    return {entry.name: entry.metadata["option"] for entry in fields(options)}


def parse_options(options: type[T], values: Mapping[str, Any], method: str) -> T:
    known = declared(options)
    if unknown := [name for name in values if name not in known]:
        offer = f"Its options are: {', '.join(known)}." if known else "It has none."
        raise CrosstopicError(f"The method {method} has no option {unknown[0]!r}. {offer}")
    return options(**{name: known[name].parse(name, value) for name, value in values.items() if value is not None})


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
class NoOptions:
    pass


@dataclass(frozen=True)
class FastOptions:
    granularity: int = option(0, "Coarser or finer topics", bounds=(-3, 3))


@dataclass(frozen=True)
class SemanticOptions(FastOptions):
    encoder: str = option("", "A sentence-transformers model instead of the built-in one", in_dashboard=False)
    provider: str = option("", "An ONNX Runtime provider, such as CUDAExecutionProvider", in_dashboard=False)
    vectors: Any = option(
        None, "Your own vectors, one per row: an array or a .npy file", convert=lambda v: v, in_dashboard=False
    )


@dataclass(frozen=True)
class LdaOptions:
    iterations: int = option(0, "Passes of the sampler (0 chooses from the size)", bounds=(0, 10_000))


@dataclass(frozen=True)
class CltmOptions(LdaOptions):
    doc_score: str = option("word-score", "What a text's score sums", choices=("word-score", "beta"))


@dataclass(frozen=True)
class TrialOptions:
    trials: int = option(10, "Starts to take the best of", bounds=(1, 100))


@dataclass(frozen=True)
class BisectionOptions(TrialOptions):
    split: str = option("best", "Which cluster to split next", choices=("best", "largest"))


@dataclass(frozen=True)
class GraphOptions:
    neighbours: int = option(40, "Nearest neighbours of each text", bounds=(2, 500))


@dataclass(frozen=True)
class NmfOptions:
    enrich: list[str] | None = option(None, "Further languages, such as fr,de", convert=require_languages)
    dimensions: int = option(0, "Latent dimensions (0 takes k)", bounds=(0, 1000))
    gamma: float | dict[str, float] = option(
        1.0, "How closely languages must agree: 1, or fr=2,de=0.5", convert=_gamma
    )
    solver: str = option("stacked", "Solver", choices=("stacked", "gradient"))
    final: str = option("kmeans", "What clusters the latent vectors", choices=("kmeans", "lda"))
