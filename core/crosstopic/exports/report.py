"""The report: one HTML file that works offline. It is made to be shared, so it holds only what its page shows.

The overview is rendered here, and escaped. The texts to browse are embedded as JSON, and shown only as text.
"""

from collections import defaultdict
from datetime import date
from typing import Any

from markupsafe import Markup

from crosstopic.answers.vouching import answered_by
from crosstopic.data.clusters import Cluster
from crosstopic.data.colours import colour_of, ink_on
from crosstopic.data.documents import Passage
from crosstopic.display.context import translations_in_context
from crosstopic.display.digest import digest
from crosstopic.display.messages import for_readers
from crosstopic.display.outline import CATEGORY, Limits, marks, outline
from crosstopic.display.rendering import render
from crosstopic.exports import report_charts
from crosstopic.exports.private import shown_notices, shown_settings, without_secrets
from crosstopic.exports.report_map import text_map
from crosstopic.exports.report_opening import languages_of, main_quotation, opening, span_of_dates, tile_count
from crosstopic.formatting import counted
from crosstopic.languages import language_name
from crosstopic.methods import METHODS
from crosstopic.reading.table import cell_text
from crosstopic.result import Result
from crosstopic.settings.clustering import MOST_CLUSTERS
from crosstopic.writing.strict_json import json_bytes

_LIMITS = Limits(topics=MOST_CLUSTERS, letters=240, enough_letters=260, has_ids=False)


def result_html(result: Result, title: str = "") -> bytes:
    data, method, shown = _data(result), METHODS.get(result.settings.method), outline(result, _LIMITS)
    settings = {name: data["settings"].get(name) for name in ("k", "seed", "translator")}
    settings |= data["settings"]["options"]
    return render(
        "report.html",
        __package__,
        title=title.strip() or default_title(result),
        today=date.today(),
        outline=shown,
        digest=(found := digest(result)),
        opening=opening(result, found, is_search=bool(shown.ranks)),
        largest=shown.topics[: tile_count(is_search=bool(shown.ranks))],
        languages=languages_of(result, shown.languages),
        span=span_of_dates(found),
        questions=list(map(for_readers, found.questions)),
        remarks=list(map(for_readers, found.remarks)),
        tiles=list(report_charts.tiles(result, result.groups)),
        map=text_map(result),
        trend=report_charts.trend(result),
        breakdowns=list(report_charts.breakdowns(result)),
        heat_maps=list(report_charts.heat_maps(result)),
        main_quotation=main_quotation,
        ink_on=ink_on,
        method=f"{method.description} ({method.name})" if method else result.settings.method,
        settings={name: value for name, value in settings.items() if value is not None},
        has_own_names=any(
            path[-1].named_by == "user" and CATEGORY not in marks(result, path[-1]) for path in result.walk()
        ),
        data=data,
        # With no "<" in it, the data cannot end its script element.
        json=Markup(json_bytes(data).replace(b"<", b"\\u003c").decode()),
    ).encode()


def default_title(result: Result) -> str:
    query = result.settings.query
    return (
        f"Topics of “{query}”" if query else f"What {counted(result.size, 'text')} say{'s' * (result.size == 1)}"
    )


def _data(result: Result) -> dict[str, Any]:
    copies = defaultdict(list)  # the row that is shown -> all its duplicates
    for row, place in enumerate(result.collection.position):
        copies[result.collection.distinct[place] if place >= 0 else row].append(row)
    rows = {row: _row(result, row) | {"columns": _columns(result, same)} for row, same in copies.items()}
    for row, teacher in enumerate(answered_by(result)):
        if teacher and row in rows:  # a model's name may be a path on its server
            rows[row]["answered"] = "model-labelled" if teacher.startswith("model") else "answered by a person"
    shared: dict[Any, int] = {}  # texts and columns that several points share, stored once
    if result.collection.is_split:
        contexts = translations_in_context(result.collection, result.settings.language)
        for row, entry in rows.items():
            point, columns = result.documents[row].point, tuple(entry["columns"])
            entry["columns"] = shared.setdefault(columns, len(shared))
            if point:
                entry["within"] = shared.setdefault(point.source.passage, len(shared)), point.start, point.end
            if context := contexts.get(row):
                entry["translated_within"] = shared.setdefault(context.whole, len(shared)), *context[1:]
    return {
        "shared": [value.text if isinstance(value, Passage) else value for value in shared],
        "settings": shown_settings(result.settings),
        "notices": shown_notices(result),
        "size": result.size,
        "languages": {code: language_name(code) for code in sorted(set(result.languages))},
        "topics": [_topic(result, cluster, colour_of(cluster.id)) for cluster in result.groups],
        "rows": rows,
    }


def _topic(result: Result, cluster: Cluster, colour: str) -> dict[str, Any]:
    return {
        "id": cluster.id,
        "label": cluster.label,
        "generated": cluster.named_by == "chat",
        "summary": cluster.summary,
        "keywords": cluster.keywords,
        "size": result.size_of(cluster),
        "colour": colour,
        "rows": list(result.once_each(cluster.members).items()),
        "children": [_topic(result, child, colour) for child in cluster.children],
    }


def _row(result: Result, row: int) -> dict[str, Any]:
    document = result.documents[row]
    translation = result.collection.translation(row, result.settings.language)
    return {
        "title": document.title,
        "snippet": document.snippet,
        "url": without_secrets(document.url),
        "linked": bool(document.link),
        "language": result.languages[row],
        "confidence": round(result.confidence[row], 2),
        "translation": translation.text if translation else "",
        "doubt": result.collection.doubt(row, result.settings.language),
    }


def _columns(result: Result, copies: list[int]) -> list[tuple[str, str]]:
    """Return each column with the distinct values that a text's duplicates have in it."""
    values: dict[str, dict[str, None]] = defaultdict(dict)
    for document in (result.documents[row].whole for row in copies):
        for name, value in document.columns.items():
            if (cell := cell_text(value)) not in ("", document.title, document.snippet, document.url):
                values[name][cell] = None
    return [(name, ", ".join(cells)) for name, cells in values.items()]
