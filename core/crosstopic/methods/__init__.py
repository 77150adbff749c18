"""The one registry of clustering methods. Their code is imported only when it runs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Literal

from crosstopic.errors import CrosstopicError
from crosstopic.methods import options

if TYPE_CHECKING:
    from crosstopic.methods.contract import Features, Partition, Task

PAPERS_K = 5
_MOST_FOR_ALL_PAIRS = 15_000  # two tables of all distances then take under 2 GB


@dataclass(frozen=True)
class Method:
    name: str
    description: str
    function: "str | Callable[[Features, Task, Any], Partition]"  # or where to import it from
    options: type[Any] = options.NoOptions
    needs: Literal["meaning", "terms", "languages"] = "terms"  # vectors, one term matrix, or one per language
    finds_k: bool = False
    most_texts: int | None = None

    def run(self, features: "Features", task: "Task", options: Any) -> "Partition":
        function = resolve_name(f"{__name__}.{self.function}") if isinstance(self.function, str) else self.function
        return function(features, task, options)


METHODS: dict[str, Method] = {}
DING = ("cltm", "rb", "rbr", "direct", "agglo", "bagglo", "graph")


def register(method: Method) -> None:
    """Make a method available to the library, the CLI, the dashboard, comparisons and studies."""
    METHODS[method.name] = method


def get_method(name: str) -> Method:
    if not isinstance(name, str) or name not in METHODS:
        raise CrosstopicError(f"There is no method {name!r}. The methods are: {', '.join(METHODS)}.")
    return METHODS[name]


def get_methods(names: str | Sequence[str]) -> list[Method]:
    """From a list or from "cltm,rb", without repeats."""
    parts = [name.strip() for name in names.split(",") if name.strip()] if isinstance(names, str) else names
    if not parts:
        raise CrosstopicError(f"Name at least one method: {', '.join(METHODS)}.")
    return list(map(get_method, dict.fromkeys(parts)))


for _method in (
    Method(
        "semantic",
        "By meaning, across languages, with no translation",
        "communities:communities",
        options.SemanticOptions,
        "meaning",
        finds_k=True,
    ),
    Method("fast", "By shared words, with no model", "communities:communities", options.FastOptions, finds_k=True),
    Method("cltm", "Ding's cross-lingual topic model", "topic_models:cltm", options.CltmOptions),
    Method("nmf", "Tang's multi-language matrix factorisation", "nmf:nmf", options.NmfOptions, "languages"),
    Method("rb", "CLUTO: repeated bisection", "partitional:rb", options.BisectionOptions),
    Method("rbr", "CLUTO: repeated bisection, then refinement", "partitional:rbr", options.BisectionOptions),
    Method("direct", "CLUTO: all clusters at once", "partitional:direct", options.TrialOptions),
    Method("agglo", "CLUTO: agglomerative (UPGMA)", "agglomerative:agglo", most_texts=_MOST_FOR_ALL_PAIRS),
    Method(
        "bagglo",
        "CLUTO: agglomerative, biased by a bisection",
        "agglomerative:bagglo",
        options.TrialOptions,
        most_texts=_MOST_FOR_ALL_PAIRS,
    ),
    Method(
        "graph", "CLUTO: min-cuts of the neighbour graph", "mincut:graph", options.GraphOptions, most_texts=50_000
    ),
    Method("kmeans", "Plain k-means on tf-idf", "kmeans:kmeans", options.TrialOptions),
    Method("lda", "Plain LDA: each text's likeliest topic", "topic_models:lda", options.LdaOptions),
):
    register(_method)
