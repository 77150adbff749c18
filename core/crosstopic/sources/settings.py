"""The settings of a search, and of the access to its source."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from crosstopic.languages import require_language, require_languages
from crosstopic.settings.declaration import names_in, option

MOST_PER_LANGUAGE = 1000


def _wordings(given: Any) -> dict[str, str]:
    return {require_language(code): str.strip(text) for code, text in dict(given).items() if str.strip(text)}


@dataclass(frozen=True)
class SearchSettings:
    source: str = option("wikipedia", "Source", help="What is searched.")
    languages: Sequence[str] = option(
        ("en", "zh"), "Languages", convert=require_languages, kind="languages", help="The languages to search in."
    )
    per_language: int = option(40, "Results for each language", bounds=(1, MOST_PER_LANGUAGE))
    query_in: Mapping[str, str] | None = option(
        None,
        "Query in",
        convert=_wordings,
        kind="pairs",
        metavar="LANGUAGE=QUERY",
        help="The query's wording in a language.",
    )


@dataclass(frozen=True)
class Access:
    """How to reach a source. Each source reads only the fields in its `SourceKind.takes`."""

    url: str = option("", "Search server's address", metavar="URL", help="The address of the search server.")
    index: str = option("", "Index", metavar="NAME", help="The index to search.")
    fields: Sequence[str] = option(
        (),
        "Fields, the title first",
        convert=names_in,
        metavar="NAME,...",
        placeholder="title,body",
        help="The fields to search, the title first.",
    )
    documents: Any = option(
        None,
        "Texts to search",
        convert=lambda documents: documents,
        in_dashboard=False,
        help="The texts to search; by default the samples.",
    )
