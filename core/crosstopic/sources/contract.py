"""What a search source is, and how it describes itself."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Protocol

from crosstopic.data.documents import Document
from crosstopic.sources.settings import Access


@dataclass(frozen=True)
class Page:
    documents: list[Document]
    following: Any = None  # what to pass as `position` for the next page; None after the last
    notices: list[str] = field(default_factory=list)


class Source(Protocol):
    identity: str  # what its answers are cached under; empty if they are not worth it

    def page(self, query: str, language: str, wanted: int, position: Any) -> Page:
        """One request. `position` is None for the first page. Raises ServiceError on failure."""


@dataclass(frozen=True)
class SourceKind:
    name: str
    title: str
    make: str | Callable[[Access], Source]  # or "module:name" within this package
    takes: tuple[str, ...] = ()  # the fields of Access that it reads
    sends_to: str = ""  # who gets the query, unless it goes to the user's own server or stays on this machine
    example_url: str = ""

    @property
    def is_local(self) -> bool:
        return not self.sends_to and "url" not in self.takes
