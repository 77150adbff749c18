"""Stored values as versioned, compressed JSON. docs/storage.md describes the fields."""

import gzip
import json
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from crosstopic.data.documents import Document, Passage, Point, ResultSet
from crosstopic.errors import CrosstopicError
from crosstopic.settings.reading import Reading

VERSION = 4


def pack(content: Mapping[str, Any]) -> bytes:
    return gzip.compress(
        json.dumps({"version": VERSION, **content}, default=str).encode(), compresslevel=1, mtime=0
    )


def unpack(packed: bytes) -> dict[str, Any]:
    try:
        content: dict[str, Any] = json.loads(gzip.decompress(packed))
    except (OSError, EOFError, zlib.error, ValueError) as error:
        raise CrosstopicError("The stored copy is damaged. Restore crosstopic.sqlite from a backup.") from error
    if content.pop("version") > VERSION:
        raise CrosstopicError("This was saved by a newer Crosstopic. Upgrade to open it.")
    return content


def set_to_json(documents: Sequence[Document]) -> dict[str, Any]:
    if not all(isinstance(document, Document) for document in documents):
        raise CrosstopicError(
            "A result set holds documents, as crosstopic.read and crosstopic.search return them."
        )
    documents = documents if isinstance(documents, ResultSet) else ResultSet(documents)
    return {
        "documents": list(map(_fields, documents)),
        **_points_to_json(documents),
        "doubts": [[number, dict(d.doubts)] for number, d in enumerate(documents) if d.doubts],
        "query": documents.query,
        "query_translations": documents.query_translations,
        "notices": documents.notices,
        "reading": vars(documents.reading),
        "wordings": documents.wordings,
    }


def set_from_json(content: Mapping[str, Any], name: str = "") -> ResultSet:
    documents = list(map(_document, content["documents"]))
    sources = list(map(_document, content.get("sources", ())))
    for number, row, start, end, source, *shared in content.get("points", ()):
        inherited = sources[source].own_columns if shared == [True] else {}
        columns = {**inherited, **documents[number].columns}
        documents[number] = replace(
            documents[number], columns=columns, point=Point(row, start, end, sources[source])
        )
    for number, doubts in content.get("doubts", ()):
        documents[number] = replace(documents[number], doubts=doubts)
    reading = Reading(**content.get("reading", {}))  # version 1 has none
    return ResultSet(
        documents, name, content["query"], content["query_translations"], content["notices"], reading=reading
    ).worded(content.get("wordings", {}))


def input_rows(content: Mapping[str, Any]) -> int:
    """Return the number of rows of a set in JSON. The points of one row count once."""
    points = content.get("points", ())
    return len(content["documents"]) - len(points) + len({(row, source) for _, row, _, _, source, *_ in points})


def _fields(d: Document) -> list[Any]:
    inherited = d.whole.own_columns if _inherits_columns(d) else {}
    columns = {name: value for name, value in d.columns.items() if name not in inherited}
    return [d.title, d.snippet, d.url, d.language, d.id, dict(d.translations), columns, d.counts]


def _inherits_columns(d: Document) -> bool:
    """Return whether the document is a point with all of its source's columns. Those are then stored only once."""
    return bool(d.point) and all(d.columns.get(name, d) is value for name, value in d.whole.own_columns.items())


def _document(fields: list[Any]) -> Document:
    title, snippet, url, language, id, translations, columns, counts = fields
    passages = {code: Passage(*passage) for code, passage in translations.items()}
    return Document(title, snippet, url, language, id, passages, columns, counts)


def _points_to_json(documents: Sequence[Document]) -> dict[str, Any]:
    """Return the JSON fields for texts that were split into points. A text is stored once for all its points."""
    points = {number: document.point for number, document in enumerate(documents) if document.point}
    sources = {id(point.source): point.source for point in points.values()}
    place = {key: number for number, key in enumerate(sources)}
    spans = [
        [number, p.row, p.start, p.end, place[id(p.source)], _inherits_columns(documents[number])]
        for number, p in points.items()
    ]
    return {"sources": list(map(_fields, sources.values())), "points": spans} if points else {}
