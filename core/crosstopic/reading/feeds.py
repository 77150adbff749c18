"""Reads XML: Atom and RSS feeds, and Carrot2's search results."""

import io
import re
from xml.etree import ElementTree

from crosstopic.errors import CrosstopicError
from crosstopic.reading import limits
from crosstopic.reading.table import Table, table_of

_DECLARATION = re.compile(r"\s*<\?xml[^>]*>")


def read_xml(text: str) -> Table:
    if "<!ENTITY" in text:
        raise CrosstopicError("The XML defines entities, and the limit is none: they can expand without bound.")
    # The text is decoded already, so a declared encoding would now be wrong.
    text = text[match.end() :] if (match := _DECLARATION.match(text)) else text
    return _carrot2(text) if "<searchresult" in text[:2000] else _feed(text)


def _carrot2(text: str) -> Table:
    depth = 0
    try:
        for event, root in ElementTree.iterparse(io.BytesIO(text.encode()), ("start", "end")):  # noqa: B007 (the root ends last)
            limits.check_nesting((depth := depth + (1 if event == "start" else -1)) - 1)
    except ElementTree.ParseError as error:
        raise CrosstopicError(f"The XML is damaged: {error}.") from error
    rows = [
        dict(document.attrib) | {field.get("key", field.tag): _field_text(field) for field in document}
        for document in root.findall("document")
    ]
    return table_of(list(rows), query=root.findtext("query", "").strip(), has_markup=True)


def _field_text(field: ElementTree.Element) -> str:
    """Return a field's text. Carrot2 writes standard fields as text, and others as <value value="..."/>."""
    values = [element.attrib["value"] for element in field.iter() if "value" in element.attrib]
    return " ".join(values) or "".join(field.itertext())


def _feed(text: str) -> Table:
    import feedparser

    try:
        # Pass a stream, because feedparser may treat a string as a URL or a path.
        feed = feedparser.parse(io.BytesIO(text.encode()), sanitize_html=False, resolve_relative_uris=False)
    except (ValueError, OverflowError) as error:
        raise CrosstopicError(f"The feed is damaged: {error}.") from error
    if not feed.get("version"):
        raise CrosstopicError("This XML is not an Atom or RSS feed, nor Carrot2's <searchresult>.")
    rows = [
        {
            "title": entry.get("title", ""),
            "snippet": entry.get("summary", ""),
            "url": entry.get("link", ""),
            "date": entry.get("published") or dict(entry).get("updated", ""),
        }
        for entry in feed.entries
    ]
    damage = (
        (f"The feed is not well-formed, so entries may be missing: {feed.bozo_exception}.",) if feed.bozo else ()
    )
    return table_of(list(rows), has_markup=True, notices=damage)
