"""The arguments and the groups of flags that several commands share, and what they turn into."""

import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from crosstopic.cli.flags import Group, pairs
from crosstopic.data.documents import ResultSet
from crosstopic.formatting import one_of
from crosstopic.methods import METHODS
from crosstopic.settings.clustering import Settings
from crosstopic.settings.declaration import declared
from crosstopic.settings.reading import AUTOMATIC, Reading
from crosstopic.sources import SOURCES, Access, SearchSettings
from crosstopic.sources.registry import sources_on_offer
from crosstopic.translation import TRANSLATORS, Translator, TranslatorChoice, take_translator
from crosstopic.translation.registry import translators_on_offer

Keywords = dict[str, Any]
TableFormat = Annotated[str | None, Option(help="table, json or csv.")]
ChatUrl = Annotated[
    str | None, Option(help="The chat model's OpenAI-compatible endpoint. By default CROSSTOPIC_CHAT_URL.")
]
ChatModel = Annotated[str | None, Option(help="The chat model's name, if the endpoint has several.")]
Output = Annotated[
    Path | None, Option("--output", "-o", help="Write to this file. Its ending chooses the format.")
]


def flags_of(*groups: type, without: tuple[str, ...] = (), **helps: str) -> Group:
    """Return the flags of the settings classes.

    `helps` replaces the help of settings, by name, for one command.
    """
    options = declared(*groups, without=without)
    for name, option in options.items():
        options[name] = replace(option, help=helps.get(name) or f"{option.help} {_registry_help(name)}".strip())
    return Group.declaring(options)


def _registry_help(setting: str) -> str:
    """Return a sentence for a flag's help: the setting's choices, or the sources and translators that use it."""
    offers = {"method": one_of(METHODS), "source": sources_on_offer(), "translator": translators_on_offer()}
    if setting in offers:
        return f"One of {offers[setting]}."
    users = [name for name, kind in SOURCES.items() if setting in kind.takes]
    users += [name for name, kind in TRANSLATORS.items() if setting in kind.takes]
    return f"For {one_of(users)}." if users else ""


ReadingFlags = Annotated[Keywords, flags_of(Reading)]


@dataclass(frozen=True)
class Input:
    files: Annotated[
        list[str], Argument(metavar="FILE...", help="Files; or - for standard input, sample:NAME, set:NAME.")
    ]
    choices: ReadingFlags

    def each(self, like: Reading = AUTOMATIC) -> list[ResultSet]:
        from crosstopic.reading import as_documents, read_files
        from crosstopic.reading.samples import sample
        from crosstopic.storage.shelves import result_sets

        reading = Reading.of(self.choices)

        def read_one(name: str) -> ResultSet:
            kind, _, rest = name.partition(":")
            if rest and kind in ("sample", "set") and not Path(name).exists():
                return as_documents(sample(rest) if kind == "sample" else result_sets.load(rest), reading)
            return read_files([sys.stdin.buffer if name == "-" else name], reading, like)

        return list(map(read_one, self.files))

    def combined(self, like: Reading = AUTOMATIC) -> ResultSet:
        from crosstopic.reading import combine

        return combine(self.each(like))


def _translator(choice: Annotated[Keywords, flags_of(TranslatorChoice)]) -> Translator | None:
    return take_translator(choice.pop("translator", None) or None, choice)[0]


def _method_options(
    enrich: Annotated[str | None, Option(help="Further languages for nmf, such as fr,de.")] = None,
    option: Annotated[
        list[str] | None,
        Option("--option", "-O", metavar="NAME=VALUE", help="A method's option; see 'crosstopic methods'."),
    ] = None,
) -> Keywords:
    options = {name.replace("-", "_"): value for name, value in pairs(option, "--option").items()}
    return options | ({} if enrich is None else {"enrich": enrich})


def clustering_flags(without: tuple[str, ...] = (), **helps: str) -> Group:
    """Return the flags for the keywords of `cluster`: its settings, the method's options and the translator."""
    settings_flags = flags_of(Settings, without=without, **helps)

    def keywords(
        settings: Annotated[Keywords, settings_flags],
        options: Annotated[Keywords, Group.of(_method_options)],
        translator: ChosenTranslator,
    ) -> Keywords:
        return settings | {"options": options, "translator": translator}

    return Group.of(keywords)


def files_named(keywords: Keywords) -> list[str]:
    """Return the values among a clustering's keywords that may name an input file, such as that of vectors."""
    owners = [name for name, option in declared(Settings).items() if not option.in_dashboard]
    return [value for value in (*keywords["options"].values(), *map(keywords.get, owners)) if value]


@dataclass(frozen=True)
class Search:
    given: Keywords
    searched: Input

    def keywords(self) -> Keywords:
        return self.given | {"documents": self.searched.combined() if self.searched.files else None}


def search_flags(without: tuple[str, ...] = ()) -> Group:
    settings_flags = flags_of(SearchSettings, Access, without=("documents", *without))
    about_files = f"{declared(Access)['documents'].help} {_registry_help('documents')}"

    def search(
        *,
        given: Annotated[Keywords, settings_flags],
        file: Annotated[list[str] | None, Option("--file", metavar="FILE", help=about_files)] = None,
        choices: ReadingFlags,
    ) -> Search:
        return Search(given, Input(file or [], choices))

    return Group.of(search)


Inputs = Annotated[Input, Group.of(Input)]
ChosenTranslator = Annotated[Translator | None, Group.of(_translator)]
