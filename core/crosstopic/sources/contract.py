"""The interface of a search source, and its description in the registry."""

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
    identity: str  # part of the cache key; empty if results should not be cached

    def page(self, query: str, language: str, wanted: int, position: Any) -> Page:
        """Return one page of results, or raise ServiceError. `position` is None for the first page."""


@dataclass(frozen=True)
class SourceKind:
    name: str
    title: str
    make: str | Callable[[Access], Source]  # or "module:name" within this package
    takes: tuple[str, ...] = ()  # the fields of Access that it reads
    sends_to: str = ""  # the outside service that receives the query, if there is one
    example_url: str = ""

    @property
    def is_local(self) -> bool:
        return not self.sends_to and "url" not in self.takes
