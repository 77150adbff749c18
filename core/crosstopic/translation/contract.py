"""What a translator is, how it describes itself, and how a user chooses one."""

import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from crosstopic.formatting import listed
from crosstopic.languages import language_name
from crosstopic.progress import Progress
from crosstopic.settings.declaration import option


class Translator(Protocol):
    name: str
    most_texts: int  # of one request
    most_characters: int
    workers: int  # requests at once

    @property
    def identity(self) -> str:
        """What its translations are cached under. Read once a run, since it may have to ask the service."""

    def translate(self, texts: list[str], source: str, target: str) -> list[str]:
        """One request. Raises ServiceError on failure."""


@runtime_checkable
class SmallModel(Protocol):
    """What a translator has besides, if it is slow, runs in this process and knows its limits."""

    def refusal(self, source: str, target: str) -> str:
        """Why it will not translate between these languages; empty if it will."""

    def load(self, progress: Progress) -> None:
        """Called before the first request that the store cannot answer."""

    def translate_until(self, stopped: threading.Event, texts: list[str], source: str, target: str) -> list[str]:
        """Like `translate`, but it raises soon after `stopped` is set."""

    def doubts(self, pairs: Sequence[tuple[str, str]], target: str, progress: Progress) -> list[str]:
        """For each text and its translation: why to check the original, or else an empty string."""


def refusal_of(translator: Translator | None, pairs: Iterable[tuple[str, str]]) -> str:
    """Why the translator will not take some of these sources and targets, naming all; empty if it takes them."""
    if not isinstance(translator, SmallModel):
        return ""
    refused = {
        source if translator.refusal(source, "en") else target: reason
        for source, target in dict.fromkeys(pairs)
        if (reason := translator.refusal(source, target))
    }
    first, others = next(iter(refused.values()), ""), list(map(language_name, refused))[1:]
    return f"{first} Also refused: {listed(others)}." if others else first


@dataclass(frozen=True)
class TranslatorChoice:
    """The address and the model default to the environment's; see `crosstopic.network.keys`."""

    translator: str = option("", "Translator", help="What translates the texts, if they need it.")
    translator_url: str = option(
        "", "Translator's address", metavar="URL", help="The address of the translator's server."
    )
    translator_model: str = option(
        "", "Model", convert=str, metavar="NAME", placeholder="optional", help="The translator's model."
    )


@dataclass(frozen=True)
class TranslatorKind:
    name: str
    title: str
    make: str | Callable[[TranslatorChoice], Translator]  # or "module:name" within this package
    takes: tuple[str, ...] = ()  # the fields of TranslatorChoice that it reads
    sends_to: str = ""  # who gets the text, unless it goes to the user's own server or stays on this machine
    example_url: str = ""
