"""The options that several commands share, and what they turn into."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from crosstopic.documents import ResultSet
from crosstopic.errors import CrosstopicError
from crosstopic.methods import METHODS

if TYPE_CHECKING:
    from crosstopic.translation import Translator

Inputs = Annotated[
    list[str], Argument(metavar="FILE...", help="Files; or - for standard input, sample:NAME, set:NAME.")
]
Query = Annotated[str | None, Option(help="The query behind the texts. It is kept out of the labels.")]
MethodName = Annotated[str, Option(help=f"One of {', '.join(METHODS)}.")]
MethodNames = Annotated[str | None, Option(help="Such as cltm,rb. By default semantic and Ding's seven.")]
K = Annotated[
    int | None, Option("--k", "-k", help="The number of clusters. semantic and fast find it; the others take 5.")
]
Seed = Annotated[int, Option(help="The same seed gives the same result.")]
Language = Annotated[str, Option(help="The reader's language, for labels and translations.")]
TranslatorName = Annotated[
    str | None, Option(help="google (sends the text to Google), libretranslate, chat or local.")
]
TranslatorUrl = Annotated[str | None, Option(help="The address of the libretranslate or chat server.")]
TranslatorModel = Annotated[str | None, Option(help="The model of the chat or local translator.")]
Enrich = Annotated[str | None, Option(help="Further languages for nmf, such as fr,de.")]
Options = Annotated[
    list[str] | None,
    Option("--option", "-O", metavar="NAME=VALUE", help="A method's option; see 'crosstopic methods'."),
]
ResultFormat = Annotated[str | None, Option(help="table, json, csv, xlsx, html, carrot2-xml or carrot2-json.")]
TableFormat = Annotated[str | None, Option(help="table, json or csv.")]
Output = Annotated[
    Path | None, Option("--output", "-o", help="Write to this file. Its ending chooses the format.")
]
Save = Annotated[str | None, Option(metavar="NAME", help="Keep the analysis under this name.")]
Column = Annotated[str | None, Option(metavar="HEADING", help="By default it is found; - means there is none.")]
Sheet = Annotated[str | None, Option(help="The sheet of a workbook.")]
Header = Annotated[
    bool | None, Option("--header/--no-header", help="Whether a table has a header. By default that is found.")
]
Encoding = Annotated[str | None, Option(help="Such as utf-8 or gbk. By default it is found.")]
SourceName = Annotated[str, Option(help="wikipedia, searxng, web (DuckDuckGo), elasticsearch or files.")]
SourceUrl = Annotated[str | None, Option(help="The address of the search server.")]
Index = Annotated[str | None, Option(help="The Elasticsearch index.")]
Fields = Annotated[str, Option(help="The Elasticsearch fields to search, the title first: title,body.")]
Searched = Annotated[
    list[str] | None, Option("--file", help="What the source files searches; by default the samples.")
]
Languages = Annotated[str, Option(help="The languages to search in.")]
PerLanguage = Annotated[int, Option(help="Results for each language.")]


def read_each(inputs: list[str], **reading: Any) -> list[ResultSet]:
    from crosstopic.reading import read
    from crosstopic.reading.samples import sample
    from crosstopic.storage.shelves import result_sets

    def read_one(name: str) -> ResultSet:
        kind, _, rest = name.partition(":")
        if rest and kind in ("sample", "set") and not Path(name).exists():
            return sample(rest) if kind == "sample" else result_sets.load(rest)
        return read(sys.stdin.buffer if name == "-" else name, **reading)

    return list(map(read_one, inputs))


def read_all(inputs: list[str], **reading: Any) -> ResultSet:
    from crosstopic.reading import combine

    return combine(read_each(inputs, **reading))


def translator_of(name: str | None, url: str | None, model: str | None) -> "Translator | None":
    from crosstopic.translation import make_translator

    if not name and (url or model):
        raise CrosstopicError("Say which translator that is for: --translator libretranslate, chat or local.")
    return make_translator(name, url, model) if name else None


def pairs(settings: list[str] | None, flag: str) -> dict[str, str]:
    if wrong := [setting for setting in settings or [] if "=" not in setting]:
        raise CrosstopicError(f"{flag} takes NAME=VALUE, not {wrong[0]!r}.")
    return {name.strip(): value for name, value in (setting.split("=", 1) for setting in settings or [])}


def options_of(settings: list[str] | None, enrich: str | None) -> dict[str, str]:
    options = {name.replace("-", "_"): value for name, value in pairs(settings, "--option").items()}
    return options | ({} if enrich is None else {"enrich": enrich})
