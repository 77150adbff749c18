"""The protocol of Carrot2 4's Document Clustering Server. docs/api.md says what each part of it selects."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from math import sqrt
from time import monotonic
from typing import Any

from crosstopic.data.clusters import Cluster
from crosstopic.errors import CrosstopicError
from crosstopic.exports.carrot2 import response_of
from crosstopic.languages import language_names
from crosstopic.methods import METHODS
from crosstopic.pipeline import cluster, set_up
from crosstopic.progress import Progress
from crosstopic.reading.columns import NO_WORDS
from crosstopic.reading.headings import role_of
from crosstopic.result import Result
from crosstopic.service.bodies import Body
from crosstopic.service.label_filters import LabelFilters
from crosstopic.settings.clustering import MOST_CLUSTERS, Settings
from crosstopic.text.chinese import simplified, traditional

KEYS = ("language", "algorithm", "parameters", "documents")
TEMPLATES = {
    name: {"language": "English", "algorithm": algorithm}
    for name, algorithm in [
        ("frontend-default", "Lingo"),
        ("lingo", "Lingo"),
        ("stc", "STC"),
        ("bkmeans", "Bisecting K-Means"),
    ]
}
COUNT_OF_ALGORITHM = {"Bisecting K-Means": "clusterCount", "Lingo": "desiredClusterCount", "STC": "maxClusters"}
# Carrot2's clients always send every parameter, so this default value does not mean that the user chose it.
_DEFAULT_CLUSTER_COUNT = 25
_LEAST_SIZE_PARAMETERS = ("preprocessing.documentAssigner.minClusterSize", "minClusterSize", "minBaseClusterSize")
_DEFAULT_LEAST_SIZE = 2
_KEYWORDS_PER_LABEL = 3  # used if the filters reject every name
_SCRIPTS = {"Chinese-Simplified": simplified, "Chinese-Traditional": traditional}
_CARROT2_LANGUAGES = {"Brazilian": "pt", "Chinese-Simplified": "zh", "Chinese-Traditional": "zh"}
_TRUE_VALUES = ("", "true", "yes", "on", "enabled")
_COLUMNS = {"title_column": "title", "text_column": "snippet", "url_column": "url"}


@dataclass(frozen=True)
class _ClusterFilter:
    """Which clusters and labels a request allows."""

    least_size: int
    filters: LabelFilters
    in_script: Callable[[str], str]

    def of(self, clusters: Sequence[Cluster], taken: set[str]) -> Iterator[Cluster]:
        """Yield the clusters that are large enough, each under its best allowed label. It is added to `taken`."""
        for one in clusters:
            if one.size >= self.least_size and (label := self._label(one, taken)):
                taken.add(label)
                yield replace(one, label=label, children=list(self.of(one.children, taken)))

    def _label(self, one: Cluster, taken: set[str]) -> str:
        names = list(map(self.in_script, [one.label, *one.alternatives]))
        keywords = list(dict.fromkeys(map(self.in_script, one.keywords)))
        rejected = self.filters.rejected(names + keywords) | taken
        allowed = [keyword for keyword in keywords if keyword not in rejected]
        return next((name for name in names if name not in rejected), ", ".join(allowed[:_KEYWORDS_PER_LABEL]))


def listing() -> dict[str, Any]:
    return {
        "algorithms": dict.fromkeys([*COUNT_OF_ALGORITHM, *METHODS], sorted(_languages())),
        "templates": TEMPLATES,
    }


def is_on(flags: Mapping[str, str], name: str) -> bool:
    return flags.get(name, "false").lower() in _TRUE_VALUES


def clustered(body: Body, flags: Mapping[str, str], received: float, progress: Progress) -> dict[str, Any]:
    """Return the reply to a request that was `received` at that time."""
    began = monotonic()
    if (template := flags.get("template")) is not None:
        body = TEMPLATES[_available("Template", template, TEMPLATES)] | body
    if "algorithm" not in body:
        raise CrosstopicError("Algorithm must not be empty.")
    algorithm = _available("Algorithm", body["algorithm"], {**COUNT_OF_ALGORITHM, **METHODS})
    if "language" not in body:
        raise CrosstopicError("Clustering language must not be empty.")
    language = _languages()[_available("Language", body["language"], _languages())]
    if not isinstance(parameters := body.get("parameters", {}), dict):
        raise CrosstopicError('"parameters" must be an object.')
    if not isinstance(query := parameters.get("queryHint") or "", str):
        raise CrosstopicError('"queryHint" must be a string.')
    method = Settings.method if algorithm in COUNT_OF_ALGORITHM else algorithm
    rows = list(map(_row, body["documents"]))
    k, most = _counts(algorithm, parameters, len(rows))
    sizes = (_whole_number(parameters, path) for path in _LEAST_SIZE_PARAMETERS)
    wanted = _ClusterFilter(
        max(filter(None, sizes), default=1 if k else _DEFAULT_LEAST_SIZE),
        LabelFilters(parameters.get("dictionaries") or {}),
        _SCRIPTS.get(body["language"], str),
    )
    answer: dict[str, Any] = {"clusters": []}
    if result := _result(rows, {"method": method, "language": language, "query": query}, k, progress):
        answer = response_of(replace(result, clusters=list(wanted.of(result.clusters, set()))[:most]))
    if is_on(flags, "serviceInfo"):
        times = {"clusteringTimeMillis": began, "requestHandlingTimeMillis": received}
        answer["serviceInfo"] = {name: int(1000 * (monotonic() - start)) for name, start in times.items()}
    return answer


@cache
def _languages() -> dict[str, str]:
    return {name: code for code, name in language_names().items()} | _CARROT2_LANGUAGES


def _available(kind: str, name: object, known: Mapping[str, Any]) -> str:
    if not isinstance(name, str) or name not in known:
        raise CrosstopicError(f"{kind} not available: {name!s:.200}")
    return name


def _counts(algorithm: str, parameters: Mapping[str, Any], documents: int) -> tuple[int | None, int | None]:
    """Return how many clusters to make, and the most to send. The algorithm's own parameter comes first."""
    for name in (COUNT_OF_ALGORITHM.get(algorithm), *COUNT_OF_ALGORITHM.values()):
        if name and (value := _whole_number(parameters, name)):
            value = min(value, MOST_CLUSTERS)
            if name == "desiredClusterCount":  # Lingo's own formula
                return None, max(1, int(value / 10 * sqrt(documents)))
            if name == "clusterCount" and value != _DEFAULT_CLUSTER_COUNT:
                return min(value, max(1, documents // _DEFAULT_LEAST_SIZE)), None
            return None, value
    return None, None


def _whole_number(parameters: Mapping[str, Any], path: str) -> int | None:
    value: Any = parameters
    for name in path.split("."):
        value = value.get(name) if isinstance(value, dict) else None
    if value is not None and (type(value) not in (int, float) or value < 1 or value % 1):
        raise CrosstopicError(f'"{path}" must be a whole number, at least 1.')
    return value and int(value)


def _row(document: object) -> dict[str, str]:
    """Return a document as a title, a snippet and a URL.

    All fields are clustered, except an id, URL or language field that holds a single ASCII word.
    """
    if not isinstance(document, dict):
        raise CrosstopicError("Could not parse request body. Each document must be an object of fields.")
    parts: dict[str, list[str]] = {"title": [], "snippet": [], "url": []}
    for name, value in document.items():
        values, role = value if isinstance(value, list) else [value], role_of(name)[0]
        if not all(isinstance(text, str) for text in values):
            raise CrosstopicError(f"Could not parse request body. The field {name!r} must hold strings only.")
        for text in values:
            if role not in ("id", "url", "language") or not text.isascii() or " " in text.strip():
                parts["title" if role == "title" else "snippet"].append(text)
            elif role == "url" and not parts["url"]:
                parts["url"].append(text)
    return {name: "\n".join(texts) for name, texts in parts.items()}


def _result(
    rows: list[dict[str, str]], keywords: dict[str, Any], k: int | None, progress: Progress
) -> Result | None:
    """Return the clustering, or None if there are no words to cluster. `k` is lowered to the number of texts.

    Carrot2 treats neither case as an error, because a search may find little or nothing.
    """
    if not rows:
        return None
    try:
        bench, settings = set_up(rows, keywords | _COLUMNS, progress)
    except CrosstopicError as error:
        if str(error) == NO_WORDS:
            return None
        raise
    return cluster(bench, **keywords, k=k and min(k, len(bench.corpus(settings))), progress=progress)
