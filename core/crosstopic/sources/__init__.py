"""Search sources: their contract, their registry, one module for each, and `searching`, which runs a search."""

from crosstopic.sources.contract import Page, Source, SourceKind
from crosstopic.sources.registry import SOURCES, make_source, register
from crosstopic.sources.settings import MOST_PER_LANGUAGE, Access, SearchSettings

__all__ = [
    "MOST_PER_LANGUAGE",
    "SOURCES",
    "Access",
    "Page",
    "SearchSettings",
    "Source",
    "SourceKind",
    "make_source",
    "register",
]
