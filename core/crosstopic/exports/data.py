"""The export of a result as JSON."""

from typing import Any

from crosstopic.answers.asking import findings, notes
from crosstopic.answers.by_period import changes_of
from crosstopic.answers.tables import topic_figures
from crosstopic.answers.vouching import answered_by
from crosstopic.data.clusters import Cluster
from crosstopic.display.messages import for_readers
from crosstopic.exports.points import without_repeats
from crosstopic.result import Result
from crosstopic.writing.strict_json import json_bytes


def result_json(result: Result) -> bytes:
    figures = topic_figures(result)
    return json_bytes(
        {
            "settings": result.settings.as_json(),
            "notices": list(map(for_readers, result.notices)),
            "clutter": result.clutter,
            "clusters": [_cluster(result, cluster) | figures[cluster.id] for cluster in result.clusters],
            "findings": list(map(vars, findings(result))),
            "notes": list(map(for_readers, notes(result))),
            **({"changes": list(map(vars, changes_of(result)))} if result.baseline else {}),
            "documents": documents_json(result),
        }
    )


def documents_json(result: Result) -> list[dict[str, Any]]:
    """Return a JSON object for each document. `id` is the input's own, or else the row's number from 0."""
    collection, reader = result.collection, result.settings.language
    documents, teachers, entries = without_repeats(result).documents, answered_by(result), []
    for row, (document, place) in enumerate(zip(documents, collection.position, strict=True)):
        entry = {
            "id": document.id or str(row),
            "title": document.title,
            "snippet": document.snippet,
            "url": document.url,
            "language": result.languages[row],
            "cluster": result.assignments[row],
            "confidence": result.confidence[row],
            "columns": document.own_columns,
        }
        if place >= 0 and collection.distinct[place] != row:
            entry["duplicate_of"] = collection.distinct[place]
        if teachers[row]:
            entry["answered_by"] = teachers[row]
        if point := document.point:
            entry["point"] = {"source_row": point.row, "start": point.start, "end": point.end}
        if translation := collection.translation(row, reader):
            entry["translation"] = translation._asdict()
        if doubt := collection.doubt(row, reader):
            entry["translation_doubt"] = doubt
        if row in collection.untranslated:
            entry["untranslated"] = True
        entries.append(entry)
    return entries


def key_points_json(cluster: Cluster) -> list[dict[str, Any]]:
    return [
        {
            "text": point.text,
            "size": point.size,
            "members": point.members,
            "language": point.language,
            "translated": point.is_translated,
        }
        for point in cluster.key_points
    ]


def _cluster(result: Result, cluster: Cluster) -> dict[str, Any]:
    return {
        "id": cluster.id,
        "label": cluster.label,
        "keywords": cluster.keywords,
        "size": result.size_of(cluster),
        "members": cluster.members,
        "languages": dict(result.language_mix(cluster)),
        "keywords_by_language": {
            code: [word for word, _ in words] for code, words in cluster.keywords_by_language.items()
        },
        "named_by": cluster.named_by,
        "fit": cluster.fit,
        "doubtful": cluster.is_doubtful,
        "key_points": key_points_json(cluster),
        "alternatives": cluster.alternatives,
        "generated_summary": cluster.summary,
        "subtopics": [_cluster(result, child) for child in cluster.children],
    }
