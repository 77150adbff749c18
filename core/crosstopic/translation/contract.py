"""The interface of a translator, its description in the registry, and the settings that choose one."""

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
    most_texts: int  # in one request
    most_characters: int
    workers: int  # parallel requests

    @property
    def identity(self) -> str:
        """Return the cache key of its translations. Read it once for each run, because it may send a request."""

    def translate(self, texts: list[str], source: str, target: str) -> list[str]:
        """Return the translations from one request, or raise ServiceError."""


@runtime_checkable
class SmallModel(Protocol):
    """The extra methods of a translator that runs a slow model of limited quality in this process."""

    def refusal(self, source: str, target: str) -> str:
        """Return why it will not translate between these languages, or "" if it will."""

    def load(self, progress: Progress) -> None:
        """Load the model. This is called before the first request that the cache cannot answer."""

    def translate_until(self, stopped: threading.Event, texts: list[str], source: str, target: str) -> list[str]:
        """Return the same as `translate`, but raise soon after `stopped` is set."""

    def doubts(self, pairs: Sequence[tuple[str, str]], target: str, progress: Progress) -> list[str]:
        """Return, for each (text, translation) pair, a reason to check the original, or ""."""


def refusal_of(translator: Translator | None, pairs: Iterable[tuple[str, str]]) -> str:
    """Return a message that names every refused language in these (source, target) pairs, or "" if none is."""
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
    """The user's choice of translator. Its URL and model default to those in the environment (`network.keys`)."""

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
    sends_to: str = ""  # the outside service that receives the text, if there is one
    example_url: str = ""
