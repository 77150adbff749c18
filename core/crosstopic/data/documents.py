"""The input: one Document per row, and sets of them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from crosstopic.errors import CrosstopicError
from crosstopic.settings.reading import Reading

SOURCE_ROW = "source_row"  # this and POINT are the columns that splitting adds
POINT = "point"
_MOST_COLUMNS_IN_MESSAGE = 30
_EMPTY_MAPPING: Mapping[str, Any] = {}  # shared to save memory, and never changed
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
    """The position of a point in the row that was split. Its text is `source.text[start:end]`."""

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
    translations: Mapping[str, Passage] = field(default_factory=lambda: _EMPTY_MAPPING)
    columns: Mapping[str, Any] = field(default_factory=lambda: _EMPTY_MAPPING)  # the input's own row, untouched
    counts: Mapping[str, float] | None = None  # term counts, for a row of a matrix instead of a text
    point: Point | None = None  # if it was cut from a longer text
    doubts: Mapping[str, str] = field(
        default_factory=lambda: _EMPTY_MAPPING
    )  # why a translation may be wrong, by language

    @property
    def passage(self) -> Passage:
        return Passage(self.title, self.snippet)

    @property
    def text(self) -> str:
        return f"{self.title}\n{self.snippet}".strip()

    @property
    def whole(self) -> "Document":
        """The input row that this point was cut from. A document that is not a point gives itself."""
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
    """Return the documents' column names, in the order in which they first appear."""
    return list(dict.fromkeys(name for document in documents for name in document.own_columns))


def no_column(name: str, headings: Sequence[str]) -> CrosstopicError:
    return CrosstopicError(
        f"There is no column {name!r}. The columns are: {', '.join(headings[:_MOST_COLUMNS_IN_MESSAGE])}."
    )


def beside_own_columns(documents: Sequence[Document], added: Mapping[str, list[Any]]) -> dict[str, list[Any]]:
    """Return the input's columns and then the added ones. If names collide, the input's becomes input_NAME."""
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
        self.wordings: Mapping[str, str] = {}  # a survey's questions, by the headings that are only codes

    def worded(self, wordings: Mapping[str, str]) -> "ResultSet":
        """Set the columns' wordings, and return this set."""
        self.wordings = dict(wordings)
        return self


class Cut(NamedTuple):
    """A span of a passage's `text` that is clutter, or that is repeated in other passages and might be clutter."""

    start: int
    end: int
    names: tuple[str, ...]  # its names in the list of clutter: its kind, its own words, or both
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
    distinct: list[int]  # one row for each distinct text, sorted independently of the input's order
    position: list[int]  # for each row, its place in `distinct`; -1 if it has no text
    query: str = ""
    query_translations: Mapping[str, str] = field(default_factory=dict)
    notices: tuple[str, ...] = ()
    untranslated: frozenset[int] = frozenset()  # rows that a translator failed on
    reading: Reading = field(default_factory=Reading)
    frame_index: Any = None
    clutter: Mapping[Passage, list[Cut]] | None = None  # found in the rows before splitting; None after loading
    split_by: tuple[object, ...] | None = None  # the settings it was split with; None if the user gave points
    wordings: Mapping[str, str] = field(default_factory=dict)  # as in ResultSet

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
        """For each document, the number of its input row. The points of one row have the same number."""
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

    def titled(self, heading: str) -> str:
        """Return what to call the column in front of a reader: its question, if its heading is only a code."""
        return self.wordings.get(heading, heading)

    def translation(self, row: int, language: str) -> Passage | None:
        """Return the row's translation into the language, or that of its duplicate. None if there is none."""
        translated = self._translated(row, language)
        return translated.translations[language] if translated else None

    def doubt(self, row: int, language: str) -> str:
        """Return why that translation may be wrong, or "" if no problem was detected."""
        translated = self._translated(row, language)
        return translated.doubts.get(language, "") if translated else ""

    def _translated(self, row: int, language: str) -> Document | None:
        representative = self.distinct[self.position[row]] if self.position[row] >= 0 else row
        found = (self.documents[n] for n in (row, representative) if language in self.documents[n].translations)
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
        ).worded(self.wordings)
