"""Rows as their separate points, and points as their rows again."""

from dataclasses import replace

from crosstopic.corpus.cleaning import clutter_of
from crosstopic.corpus.clutter.removing import Cleaner, with_gaps
from crosstopic.data.documents import POINT, SOURCE_ROW, Collection, Document, Point, ResultSet
from crosstopic.errors import CrosstopicError
from crosstopic.languages import LETTER, UNDETERMINED
from crosstopic.settings.clustering import Settings
from crosstopic.text.points import point_spans


def points_of(collection: Collection, settings: Settings) -> ResultSet:
    """Return a document for each point of each row.

    A signature or a banner gives no point, unless the row has nothing else, because it would become a topic.
    """
    if collection.is_matrix:
        raise CrosstopicError("A matrix has no text to cut into points. Leave `split` out.")
    cleaner = Cleaner(clutter_of(collection), settings)
    points, rows = collection.as_set(), []
    points.clear()
    for row, (document, language) in enumerate(zip(collection.documents, collection.languages, strict=True)):
        text = document.text
        spans, rest = point_spans(text, language), with_gaps(text, cleaner.cuts(document.passage))
        spans = [span for span in spans if LETTER.search(rest, *span)] or spans
        points += [_point(Point(row, start, end, document), text, language) for start, end in spans]
        rows += [row] * len(spans)
    points.frame_index = None if collection.frame_index is None else collection.frame_index[rows]
    return points


def sources_of(collection: Collection) -> ResultSet:
    """Return the rows that were split, each once."""
    sources = collection.as_set()
    firsts = collection.first_documents
    sources[:] = [collection.documents[row].whole for row in firsts]
    sources.frame_index = None if collection.frame_index is None else collection.frame_index[firsts]
    return sources


def _point(point: Point, whole: str, language: str) -> Document:
    """Return the document for a point. It takes its row's language, since a few words are too few to detect it.

    A translation cannot be cut in the same places, so only a text of one point keeps it.
    """
    source = point.source
    text = whole[point.start : point.end]
    columns = dict(source.own_columns)
    for name in (SOURCE_ROW, POINT):
        if name in columns:
            columns[f"input_{name}"] = columns.pop(name)
    return replace(
        source,
        title="",
        snippet=text,
        language="" if language == UNDETERMINED else language,
        translations=source.translations if text == whole else {},
        doubts=source.doubts if text == whole else {},
        columns=columns | {SOURCE_ROW: point.row, POINT: text},
        point=point,
    )
