"""Translators behind one interface. The cache, batching and retries are in `batches`, once for all."""

import os
from pkgutil import resolve_name
from typing import Protocol, runtime_checkable

from crosstopic.errors import CrosstopicError


@runtime_checkable
class Translator(Protocol):
    name: str
    identity: str  # what its translations are cached under
    most_texts: int  # of one request
    most_characters: int
    workers: int  # requests at once

    def translate(self, texts: list[str], source: str, target: str) -> list[str]:
        """One request. Raises ServiceError on failure."""


TRANSLATORS = {
    "google": "google:Google",
    "libretranslate": "libre:LibreTranslate",
    "chat": "chat:Chat",
    "local": "local:Local",
}
KEY_VARIABLE = "CROSSTOPIC_TRANSLATOR_KEY"


def make_translator(name: str, url: str | None = None, model: str | None = None) -> Translator:
    """`url` and `model` default to CROSSTOPIC_TRANSLATOR_URL and CROSSTOPIC_TRANSLATOR_MODEL."""
    if name not in TRANSLATORS:
        raise CrosstopicError(f"There is no translator {name!r}. The translators are: {', '.join(TRANSLATORS)}.")
    if url and name in ("google", "local"):
        raise CrosstopicError(
            f"The translator {name} takes no address. For your own server use libretranslate or chat."
        )
    translator: Translator = resolve_name(f"{__name__}.{TRANSLATORS[name]}")(
        url or os.environ.get("CROSSTOPIC_TRANSLATOR_URL", ""),
        model or os.environ.get("CROSSTOPIC_TRANSLATOR_MODEL", ""),
    )
    return translator


def as_translator(translator: str | Translator | None) -> Translator | None:
    if translator is None or isinstance(translator, Translator):
        return translator
    return make_translator(str(translator))
