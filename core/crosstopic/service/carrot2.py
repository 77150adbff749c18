"""The protocol of Carrot2 4's Document Clustering Server. docs/api.md says what each part of it selects."""

from collections.abc import Callable, Mapping
from functools import cache
from time import monotonic
from typing import Any, NamedTuple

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
from crosstopic.settings import MOST_CLUSTERS, Settings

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
# Its front end and its Java client send every parameter, so a default does not show that so many are wanted.
_DEFAULT_COUNTS = {"clusterCount": 25, "desiredClusterCount": 30}
_ITS_OWN_NAMES = {"Brazilian": "pt", "Chinese-Simplified": "zh", "Chinese-Traditional": "zh"}
_ON = ("", "true", "yes", "on", "enabled")
_COLUMNS = {"title_column": "title", "text_column": "snippet", "url_column": "url"}


class _Count(NamedTuple):
    clusters: int
    is_ceiling: bool


def listing() -> dict[str, Any]:
    return {
        "algorithms": dict.fromkeys([*COUNT_OF_ALGORITHM, *METHODS], sorted(_languages())),
        "templates": TEMPLATES,
    }


def is_on(flags: Mapping[str, str], name: str) -> bool:
    return flags.get(name, "false").lower() in _ON


def clustering(body: Body, flags: Mapping[str, str]) -> Callable[[Progress], dict[str, Any]]:
    """Checks the request at once, and returns the work that answers it."""
    received = monotonic()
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
    rows, count = list(map(_row, body["documents"])), _count(algorithm, parameters)

    def work(progress: Progress) -> dict[str, Any]:
        began = monotonic()
        result = _clustered(rows, {"method": method, "language": language, "query": query}, count, progress)
        answer = response_of(result) if result else {"clusters": []}
        if is_on(flags, "serviceInfo"):
            times = {"clusteringTimeMillis": began, "requestHandlingTimeMillis": received}
            answer["serviceInfo"] = {name: int(1000 * (monotonic() - start)) for name, start in times.items()}
        return answer

    return work


@cache
def _languages() -> dict[str, str]:
    return {name: code for code, name in language_names().items()} | _ITS_OWN_NAMES


def _available(kind: str, name: object, known: Mapping[str, Any]) -> str:
    if not isinstance(name, str) or name not in known:
        raise CrosstopicError(f"{kind} not available: {name}")
    return name


def _count(algorithm: str, parameters: Mapping[str, Any]) -> _Count | None:
    """The algorithm's own parameter comes first."""
    for name in (COUNT_OF_ALGORITHM.get(algorithm), *COUNT_OF_ALGORITHM.values()):
        if name and (value := parameters.get(name)) is not None:
            if type(value) not in (int, float) or value < 1 or value % 1:
                raise CrosstopicError(f'"{name}" must be a whole number, at least 1.')
            return _Count(min(int(value), MOST_CLUSTERS), name == "maxClusters" or value == _DEFAULT_COUNTS[name])
    return None


def _row(document: object) -> dict[str, str]:
    """Every field is text to cluster, except a lone word that is an id, an address or a language."""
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


def _clustered(
    rows: list[dict[str, str]], keywords: dict[str, Any], count: _Count | None, progress: Progress
) -> Result | None:
    """A search may find nothing, or fewer texts than clusters are asked for. Neither is an error to Carrot2."""
    if not rows:
        return None
    try:
        bench, settings = set_up(rows, keywords | _COLUMNS, progress)
    except CrosstopicError as error:
        if str(error) == NO_WORDS:
            return None
        raise
    if not count or count.is_ceiling:
        result = cluster(bench, **keywords, progress=progress)
        if not count or len(result.clusters) <= count.clusters:
            return result
    return cluster(bench, **keywords, k=min(count.clusters, len(bench.corpus(settings))), progress=progress)
