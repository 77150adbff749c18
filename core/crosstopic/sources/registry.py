"""The registry of search sources. A source's code is imported only when it is used."""

from crosstopic.formatting import one_of
from crosstopic.registry import Registry, imported
from crosstopic.sources.contract import Source, SourceKind
from crosstopic.sources.settings import Access

SOURCES = Registry(
    "source",
    SourceKind("wikipedia", "Wikipedia", "wikipedia:Wikipedia", ("url",), sends_to="Wikipedia"),
    SourceKind("searxng", "SearXNG", "searxng:Searxng", ("url",), example_url="http://localhost:8888"),
    SourceKind("web", "DuckDuckGo", "web:Web", sends_to="DuckDuckGo"),
    SourceKind(
        "elasticsearch",
        "Elasticsearch",
        "elasticsearch:Elasticsearch",
        ("url", "index", "fields"),
        example_url="http://localhost:9200",
    ),
    SourceKind("files", "Samples or uploads", "files:Files", ("documents",)),
)
register = SOURCES.register


def make_source(name: str, access: Access) -> Source:
    source: Source = imported(SOURCES.named(name).make, __package__)(access)
    return source


def sources_on_offer() -> str:
    return one_of(
        f"{kind.name} (sends the query to {kind.sends_to})" if kind.sends_to else kind.name
        for kind in SOURCES.values()
    )
