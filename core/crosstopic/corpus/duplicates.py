"""Finding duplicate rows."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations

from crosstopic.corpus.near_copies import is_cut_from
from crosstopic.data.documents import Document
from crosstopic.languages import LETTER

_ADDRESS = re.compile(r"(?i:https?://(?:www\.)?)([^/?#\s]+)([^?#]*)\??([^#]*)#?(.*)")
_TRACKING = re.compile(
    r"(utm_\w+|mc_[ce]id|[gd]clid|[gw]braid|fbclid|msclkid|yclid|igshid|srsltid|_ga|_gl|ref_src|spm)(=|$)",
    re.IGNORECASE,
)

_MOST_TEXTS_OF_A_PAGE = 10  # more are the reviews of a product, or the posts of a thread


def page_of(url: str) -> str:
    """Return the address without scheme, "www.", tracking parameters and anchor; empty if it is no web address."""
    match = _ADDRESS.match(url)
    if not match:
        return ""
    host, path, query, anchor = match.groups()
    page = host.lower() + path.rstrip("/")
    if query and (kept := sorted(part for part in query.split("&") if part and not _TRACKING.match(part))):
        page += "?" + "&".join(kept)
    return f"{page}#{anchor}" if anchor.startswith(("/", "!")) else page  # such an anchor is a route


def find_duplicates(documents: Sequence[Document]) -> tuple[list[int], list[int]]:
    """Return the row that stands for each distinct text, and each row's place in that list (-1: no text).

    The list is sorted by text, so it does not depend on the order of the rows.
    """
    rows_of: dict[str, list[int]] = defaultdict(list)
    for row, document in enumerate(documents):
        if document.counts:  # a matrix is clustered as it stands, equal rows included
            rows_of[f"{document.snippet} {sum(document.counts.values())} {row}"].append(row)
        elif LETTER.search(key := " ".join(f"{document.title} {document.snippet}".casefold().split())):
            rows_of[key].append(row)
    for excerpt, whole in _excerpts(documents, rows_of).items():
        rows_of[whole] += rows_of.pop(excerpt)
    distinct: list[int] = []
    position = [-1] * len(documents)
    for key in sorted(rows_of):
        rows = rows_of[key]
        for row in rows:
            position[row] = len(distinct)
        distinct.append(rows[0] if len(rows) == 1 else min(rows, key=lambda n: _fullest_first(documents[n])))
    return distinct, position


def _fullest_first(document: Document) -> tuple[object, ...]:
    """Return a sort key that puts the longest copy first, and breaks every tie by content."""
    return (
        -len(document.text),
        document.passage,
        -len(document.translations),
        sorted(document.translations.items()),
        not document.language,
        document.language,
        len(document.url),
        document.url,
    )


def _excerpts(documents: Sequence[Document], rows_of: dict[str, list[int]]) -> dict[str, str]:
    """Return a map from each text that is an excerpt of a longer one at the same address to that longer one.

    A search engine cuts one page's text to different lengths. An address alone proves nothing: reviews share one.
    """
    pages: dict[str, dict[str, Document]] = defaultdict(dict)
    for text, rows in rows_of.items():
        for row in rows:
            if documents[row].url and (page := page_of(documents[row].url)):
                pages[page][text] = documents[row]
    pairs = [
        (excerpt, whole)
        for texts in pages.values()
        if 1 < len(texts) <= _MOST_TEXTS_OF_A_PAGE
        for whole, excerpt in combinations(sorted(texts, key=_longest_first), 2)
        if _is_excerpt(texts[excerpt], texts[whole])
    ]
    wholes: dict[str, str] = {}
    for excerpt, whole in sorted(pairs, key=lambda pair: _longest_first(pair[1])):
        wholes.setdefault(excerpt, wholes.get(whole, whole))
    return wholes


def _longest_first(text: str) -> tuple[int, str]:
    return -len(text), text


def _is_excerpt(part: Document, whole: Document) -> bool:
    return is_cut_from(part.title, whole.title) and is_cut_from(part.snippet, whole.snippet)
