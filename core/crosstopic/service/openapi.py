"""The service's description, in OpenAPI 3.1."""

from collections.abc import Mapping
from typing import Any

from crosstopic import __version__
from crosstopic.methods import METHODS
from crosstopic.service import carrot2, fields
from crosstopic.service.guards import HEALTH
from crosstopic.service.replies import ERROR_TYPES
from crosstopic.service.settings import ServiceSettings
from crosstopic.settings.declaration import Option

Schema = dict[str, Any]
_STRING = {"type": "string"}
_INTEGER = {"type": "integer"}
_BOOLEAN = {"type": "boolean"}


def description(limits: ServiceSettings, needs_key: bool) -> Schema:
    about = (
        f"Clusters short texts in any mix of languages into named topics. A request may have {limits.max_texts:,} "
        f"documents and {limits.max_megabytes:,} MB, and is worked on for {limits.max_seconds:,} s at most. "
        f"Up to {limits.max_waiting:,} requests wait for their turn."
    )
    return {
        "openapi": "3.1.0",
        "info": {"title": "Crosstopic", "version": __version__, "description": about},
        "security": [{"bearer": []}, {"basic": []}] if needs_key else [],
        "paths": _own_paths(limits) | _carrot2_paths(limits),
        "components": {
            "securitySchemes": {name: {"type": "http", "scheme": name} for name in ("bearer", "basic")},
            "schemas": _replies(),
        },
    }


def _own_paths(limits: ServiceSettings) -> Schema:
    about = "Texts, or objects with fields such as title, snippet and url."
    documents = _list({"type": ["string", "object"]}, about) | {"minItems": 1, "maxItems": limits.max_texts}
    options = {"description": "The method's own options.", "anyOf": list(map(_options_of, METHODS))}
    settings = _properties(fields.SETTINGS) | {"options": options} | _properties(fields.READING)
    vectors = _list(_list({"type": "number"}), "Your own embedding of each document. No text is then encoded.")
    clustering = _object({"documents": documents, "vectors": vectors} | settings, ["documents"])
    alive = _operation("health", "Whether the service is up", _object({"status": {"const": "ok"}}))
    paths = {
        "/v1/cluster": {"post": _operation("cluster", "Find the topics of texts", _ref("Result"), clustering)},
        HEALTH: {"get": alive | {"security": []}},
    }
    if limits.analysis:
        given = {"documents": documents, "analysis": {"type": "string", "enum": list(limits.analysis)}}
        request = _object(given | _properties(fields.READING), list(given))
        summary = "Sort texts into the topics of a saved analysis"
        paths["/v1/assign"] = {"post": _operation("assign", summary, _ref("Result"), request)}
    return paths


def _carrot2_paths(limits: ServiceSettings) -> Schema:
    document = {"type": "object", "additionalProperties": {"type": ["string", "array"], "items": _STRING}}
    counts = dict.fromkeys(carrot2.COUNT_OF_ALGORITHM.values(), _INTEGER | {"minimum": 1})
    patterns = {"type": "object", "properties": dict.fromkeys(("exact", "glob", "regexp"), _list(_STRING))}
    filters = {"type": "object", "properties": dict.fromkeys(("labelFilters", "wordFilters"), _list(patterns))}
    request = {
        "language": _STRING | {"examples": ["English"]},
        "algorithm": _STRING | {"enum": [*carrot2.COUNT_OF_ALGORITHM, *METHODS]},
        "parameters": {"type": "object", "properties": {"queryHint": _STRING, **counts, "dictionaries": filters}},
        "documents": _list(document) | {"maxItems": limits.max_texts},
    }
    times = _object(dict.fromkeys(("clusteringTimeMillis", "requestHandlingTimeMillis"), _INTEGER))
    answer = _object({"clusters": _list(_ref("Carrot2Cluster")), "serviceInfo": times}, ["clusters"])
    flags: Schema = {"template": _STRING | {"enum": list(carrot2.TEMPLATES)}}
    flags |= dict.fromkeys(("indent", "serviceInfo"), _BOOLEAN)
    clustering = _operation("carrot2Cluster", "Carrot2's clustering request", answer, _object(request, []))
    clustering["parameters"] = [{"in": "query", "name": name, "schema": schema} for name, schema in flags.items()]
    offer = _object({name: {"type": "object"} for name in ("algorithms", "templates")})
    return {
        "/service/cluster": {"post": clustering},
        "/service/list": {"get": _operation("carrot2List", "Carrot2's list of algorithms and templates", offer)},
    }


def _replies() -> Schema:
    group = {
        "size": _INTEGER,
        "members": _list(_INTEGER, "Places in the reply's documents, from 0. The most typical come first."),
        "languages": {"type": "object", "additionalProperties": _INTEGER, "description": "Texts, by language."},
    }
    key_point = {
        "text": _STRING | {"description": "A quotation from one of the texts."},
        "size": _INTEGER | {"description": "The number of texts that it speaks for."},
        "members": _list(_INTEGER, "Their places in the reply's documents. The quoted one comes first."),
        "language": _STRING,
        "translated": _BOOLEAN | {"description": "It is quoted from a translation."},
    }
    topic = {
        "id": _INTEGER,
        "label": _STRING,
        "keywords": _list(_STRING),
        **group,
        "named_by": _STRING
        | {"description": "phrase, key point, theme, user, chat; or mixed, if no one name is true of it."},
        "fit": {"type": ["number", "null"], "description": "The probability that a reader accepts the label."},
        "doubtful": _BOOLEAN | {"description": "The label should be shown with the key points."},
        "key_points": _list(_object(key_point)),
        "new": {"type": "boolean", "description": "After assigning: the saved analysis does not have it."},
        "subtopics": _list(_ref("Topic"), "Such as the aspects of a meaning. They need not hold all its texts."),
    }
    document = {
        "cluster": _INTEGER | {"description": "Its topic's id, or -1 for Other."},
        "language": _STRING | {"description": "Such as en or zh; und if it is not known."},
        "confidence": {"type": "number", "minimum": 0, "maximum": 1},
    }
    point = _object(dict.fromkeys(("source_row", "start", "end"), _INTEGER))
    in_order = "One for each text, in the request's order; after splitting, one for each point."
    carrot2_cluster = {"labels": _list(_STRING), "documents": _list(_INTEGER), "score": {"type": "number"}}
    texts = dict.fromkeys(("message", "exception", "stacktrace"), _STRING)
    return {
        "Result": _object(
            {
                "clusters": _list(_ref("Topic")),
                "other": _object(group) | {"description": "The texts that fit no topic."},
                "documents": _list(_object(document | {"point": point}, list(document)), in_order),
                "notices": _list(_STRING),
            }
        ),
        "Topic": _object(topic),
        "Carrot2Cluster": _object(carrot2_cluster | {"clusters": _list(_ref("Carrot2Cluster"))}),
        "Error": _object({"type": _STRING | {"enum": list(ERROR_TYPES)}, **texts}),
    }


def _options_of(method: str) -> Schema:
    return _object(_properties(fields.options_of(METHODS[method])), []) | {"title": f"Options of {method}"}


def _operation(name: str, summary: str, answer: Schema, request: Schema | None = None) -> Schema:
    refusals = (
        "400 is a bad request, 401 a wrong key, 403 another site's page, 413 too much, and 503 a full queue."
    )
    responses = {"200": _content(answer) | {"description": "The answer."}}
    responses["default"] = _content(_ref("Error")) | {"description": refusals}
    body = {"requestBody": _content(request) | {"required": True}} if request else {}
    return {"operationId": name, "summary": summary, **body, "responses": responses}


def _properties(options: Mapping[str, Option]) -> Schema:
    return {name: fields.schema_of(name, option) for name, option in options.items()}


def _object(properties: Schema, required: list[str] | None = None) -> Schema:
    required = list(properties) if required is None else required
    return {"type": "object", "properties": properties, "required": required, "additionalProperties": False}


def _list(items: Schema, about: str = "") -> Schema:
    return {"type": "array", "items": items} | ({"description": about} if about else {})


def _ref(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def _content(schema: Schema) -> Schema:
    return {"content": {"application/json": {"schema": schema}}}
