"""Our own endpoints: topics with their keywords, languages, confidence and Other."""

from collections.abc import Mapping
from typing import Any

from starlette.exceptions import HTTPException

from crosstopic.data.clusters import Cluster
from crosstopic.display.messages import worded
from crosstopic.editing.assigning import assign
from crosstopic.errors import CrosstopicError
from crosstopic.exports.data import key_points_json
from crosstopic.methods import METHODS, get_method
from crosstopic.pipeline import cluster
from crosstopic.progress import Progress
from crosstopic.result import Result
from crosstopic.service import fields
from crosstopic.service.bodies import Body
from crosstopic.settings.clustering import Settings

CLUSTER_KEYS = ("documents", "vectors", *fields.SETTINGS, "options", *fields.READING)
ASSIGN_KEYS = ("documents", "analysis", *fields.READING)


def clustered(body: Body, progress: Progress) -> dict[str, Any]:
    documents, options = _documents(body.pop("documents")), body.pop("options", {})
    vectors = body.pop("vectors", None)
    keywords = fields.checked(body, fields.SETTINGS | fields.READING, "key")
    if not isinstance(options, dict):
        raise CrosstopicError("`options` must be an object.")
    options = fields.checked(options, fields.options_of(get_method(body.get("method", Settings.method))), "option")
    if vectors is not None:
        if not isinstance(vectors, list):  # a string would be taken for the path of a file
            raise CrosstopicError("`vectors` must be a list with a list of numbers for each document.")
        options["vectors"] = vectors
    return answer(cluster(documents, **keywords, options=options, progress=progress))


def assigned(body: Body, analyses: Mapping[str, Result], progress: Progress) -> dict[str, Any]:
    documents, name = _documents(body.pop("documents")), body.pop("analysis", None)
    if not isinstance(name, str) or name not in analyses:
        offered = f"Set `analysis` to one of: {', '.join(map(repr, analyses))}."
        raise HTTPException(404, in_keys(f"The service offers no such analysis. {offered}"))
    choices = fields.checked(body, fields.READING, "key")
    return answer(assign(analyses[name], documents, progress=progress, **choices))


def in_keys(message: object) -> str:
    """Return the message with each setting written as the JSON key that a request uses for it."""
    options = (name for method in METHODS.values() for name in fields.options_of(method))
    return worded(message, {name: f'"{name}"' for name in (*CLUSTER_KEYS, *ASSIGN_KEYS, *options)})


def answer(result: Result) -> dict[str, Any]:
    """Return the result as the JSON reply. It leaves out the texts, which the caller has already."""
    rows = zip(result.documents, result.assignments, result.languages, result.confidence, strict=True)
    return {
        "clusters": [_topic(result, topic) for topic in result.clusters],
        "other": _group(result, result.other),
        "documents": [
            {"cluster": id, "language": language, "confidence": confidence}
            | ({"point": {"source_row": p.row, "start": p.start, "end": p.end}} if (p := document.point) else {})
            for document, id, language, confidence in rows
        ],
        "notices": list(map(in_keys, result.notices)),
    }


def _documents(documents: list[Any]) -> list[Any]:
    if not documents:
        raise CrosstopicError("There are no texts to cluster. Send them as `documents`.")
    if not all(isinstance(document, str | dict) for document in documents):
        raise CrosstopicError("Each of the `documents` must be a string or an object.")
    return documents


def _topic(result: Result, topic: Cluster) -> dict[str, Any]:
    return {
        "id": topic.id,
        "label": topic.label,
        "keywords": topic.keywords,
        **_group(result, topic),
        "named_by": topic.named_by,
        "fit": topic.fit,
        "doubtful": topic.is_doubtful,
        "key_points": key_points_json(topic),
        "new": result.is_new(topic),
        "subtopics": [_topic(result, child) for child in topic.children],
    }


def _group(result: Result, group: Cluster) -> dict[str, Any]:
    return {"size": result.size_of(group), "members": group.members, "languages": dict(result.language_mix(group))}
