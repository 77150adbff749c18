"""The input: one Document per row, and sets of them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from crosstopic.errors import CrosstopicError
from crosstopic.settings.reading import Reading

SOURCE_ROW, POINT = "source_row", "point"  # the columns that splitting adds
_LISTED = 30  # columns in a message
_NOTHING: Mapping[str, Any] = {}  # shared and never changed: a million rows need no million empty dicts
_WEB_ADDRESS = re.compile(r"https?://(?:[^/?#@\s]*@)?(?:www\.)?([^/?#:\s]+)\S*", re.IGNORECASE)


class Passage(NamedTuple):
    """A title and a snippet in one language."""

    title: str
    snippet: str

    @property
    def text(self) -> str:
        return f"{self.title}\n{self.snippet}".strip()


@dataclass(frozen=True, slots=True)
class Point:
    """Where a point stands in the row that was split: it is `source.text[start:end]`."""

    row: int
    start: int
    end: int
    source: "Document"

    @property
    def in_context(self) -> tuple[str, str, str]:
        """The text before the point, the point, and the text after it."""
        text = self.source.text
        return text[: self.start], text[self.start : self.end], text[self.end :]


@dataclass(frozen=True, slots=True)
class Document:
    title: str = ""
    snippet: str = ""
    url: str = ""
    language: str = ""  # as the input declares it; empty means "detect it"
    id: str = ""
    translations: Mapping[str, Passage] = field(default_factory=lambda: _NOTHING)
    columns: Mapping[str, Any] = field(default_factory=lambda: _NOTHING)  # the input's own row, untouched
    counts: Mapping[str, float] | None = None  # term counts, for a row of a matrix instead of a text
    point: Point | None = None  # if it was cut from a longer text
    doubts: Mapping[str, str] = field(
        default_factory=lambda: _NOTHING
    )  # why a translation may be wrong, by language

    @property
    def passage(self) -> Passage:
        return Passage(self.title, self.snippet)

    @property
    def text(self) -> str:
        return f"{self.title}\n{self.snippet}".strip()

    @property
    def whole(self) -> "Document":
        """The row that it was cut from, or else itself."""
        return self.point.source if self.point else self

    @property
    def link(self) -> str:
        """The address if it is safe to open, which means http or https; otherwise empty."""
        return self.url if _WEB_ADDRESS.fullmatch(self.url) else ""

    @property
    def site(self) -> str:
        match = _WEB_ADDRESS.fullmatch(self.url)
        return match[1].lower() if match else ""

    @property
    def own_columns(self) -> Mapping[str, Any]:
        return self.columns or {"title": self.title, "snippet": self.snippet, "url": self.url}


def column_names(documents: Iterable[Document]) -> list[str]:
    """In the order in which they first appear."""
    return list(dict.fromkeys(name for document in documents for name in document.own_columns))


def no_column(name: str, headings: Sequence[str]) -> CrosstopicError:
    return CrosstopicError(f"There is no column {name!r}. The columns are: {', '.join(headings[:_LISTED])}.")


def beside_own_columns(documents: Sequence[Document], added: Mapping[str, list[Any]]) -> dict[str, list[Any]]:
    """The input's columns and then the added ones. One with an added one's name is kept as input_NAME."""
    rows, names = [document.own_columns for document in documents], column_names(documents)
    columns: dict[str, list[Any]] = {}
    for name in names:
        heading = name
        while heading in added or (heading != name and heading in names):
            heading = f"input_{heading}"
        columns[heading] = [row.get(name) for row in rows]
    return {**columns, **added}


class ResultSet(list[Document]):
    """A list of documents that remembers where it came from."""

    def __init__(
        self,
        documents: Iterable[Document] = (),
        name: str = "",
        query: str = "",
        query_translations: Mapping[str, str] | None = None,
        notices: Iterable[str] = (),
        *,
        reading: Reading | None = None,
        frame_index: Any = None,
    ) -> None:
        super().__init__(documents)
        self.name = name
        self.query = query
        self.query_translations = dict(query_translations or {})
        self.notices = list(notices)
        self.reading = reading or Reading()  # the columns and other choices by which it was read
        self.frame_index = frame_index  # of the pandas frame that it came from


class Cut(NamedTuple):
    """A span of a passage's `text` that is clutter, or that recurs in other passages and might be."""

    start: int
    end: int
    names: tuple[str, ...]  # under which the user is shown it: its kind, its own words, or both
    is_removed: bool = True

    @property
    def span(self) -> tuple[int, int]:
        return self.start, self.end


@dataclass(frozen=True, eq=False)
class Collection:
    """Documents with their languages found and their duplicates merged, ready to be clustered.

    Clustering one Collection again reuses everything that the new settings leave unchanged.
    """

    documents: list[Document]
    languages: list[str]  # one per row
    distinct: list[int]  # the row that stands for each distinct text, in an order that ignores the input's
    position: list[int]  # for each row, its place in `distinct`; -1 if it has no text
    query: str = ""
    query_translations: Mapping[str, str] = field(default_factory=dict)
    notices: tuple[str, ...] = ()
    untranslated: frozenset[int] = frozenset()  # rows that a translator failed on
    reading: Reading = field(default_factory=Reading)
    frame_index: Any = None
    clutter: Mapping[Passage, list[Cut]] | None = None  # of the whole rows; None after reopening
    split_by: tuple[object, ...] | None = None  # the settings that chose its points, unless the user gave points

    def __len__(self) -> int:
        return len(self.documents)

    @property
    def is_matrix(self) -> bool:
        return all(document.counts is not None for document in self.documents)

    @cached_property
    def is_split(self) -> bool:
        return any(document.point for document in self.documents)

    @cached_property
    def source_rows(self) -> list[int]:
        """For each row, the number of the input row that it is counted as. The points of one text share it."""
        numbers: dict[object, int] = {}
        sources = ((p.row, p.source.passage) if (p := d.point) else row for row, d in enumerate(self.documents))
        return [numbers.setdefault(source, len(numbers)) for source in sources]

    @cached_property
    def first_documents(self) -> list[int]:
        """For each input row, the number of its first document."""
        firsts: dict[int, int] = {}
        for document, input_row in enumerate(self.source_rows):
            firsts.setdefault(input_row, document)
        return list(firsts.values())

    def translation(self, row: int, language: str) -> Passage | None:
        """The row's text in another language than its own, or that of the duplicate that stands for it."""
        translated = self._translated(row, language)
        return translated.translations[language] if translated else None

    def doubt(self, row: int, language: str) -> str:
        """Why that translation may be wrong; empty if nothing showed."""
        translated = self._translated(row, language)
        return translated.doubts.get(language, "") if translated else ""

    def _translated(self, row: int, language: str) -> Document | None:
        stand_in = self.distinct[self.position[row]] if self.position[row] >= 0 else row
        found = (self.documents[n] for n in (row, stand_in) if language in self.documents[n].translations)
        return None if self.languages[row] == language else next(found, None)

    def as_set(self) -> ResultSet:
        return ResultSet(
            self.documents,
            "",
            self.query,
            self.query_translations,
            self.notices,
            reading=self.reading,
            frame_index=self.frame_index,
        )
