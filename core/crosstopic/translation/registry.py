"""The registry of translators, and functions that create the one that a user chose."""

from collections.abc import Mapping
from typing import Any

from crosstopic.errors import CrosstopicError
from crosstopic.formatting import one_of
from crosstopic.registry import Registry, imported
from crosstopic.settings.declaration import declared, parsed, require_known
from crosstopic.translation.contract import Translator, TranslatorChoice, TranslatorKind

_URL = "translator_url"
_MODEL = "translator_model"
TRANSLATORS = Registry(
    "translator",
    TranslatorKind("builtin", "Built in (rough; downloads 712 MB once)", "builtin:Builtin", (_MODEL,)),
    TranslatorKind("google", "Google", "google:Google", sends_to="Google"),
    TranslatorKind(
        "libretranslate",
        "LibreTranslate server",
        "libre:LibreTranslate",
        (_URL,),
        example_url="http://localhost:5000",
    ),
    TranslatorKind(
        "chat",
        "Chat model (Ollama, llama.cpp)",
        "chat:Chat",
        (_URL, _MODEL),
        example_url="http://localhost:11434/v1",
    ),
    TranslatorKind("local", "Opus-MT on this machine", "local:Local", (_MODEL,)),
)
register = TRANSLATORS.register


def make_translator(name: str, url: str | None = None, model: str | None = None, **details: Any) -> Translator:
    """Return the named translator. `url` and `model` are short for `translator_url` and `translator_model`."""
    require_known(details, declared(TranslatorChoice))
    kind = TRANSLATORS.named(name)
    choice = parsed(TranslatorChoice, {_URL: url, _MODEL: model, **details, "translator": name})
    # Ignoring the URL could send text to a service that the user did not mean.
    if choice.translator_url and _URL not in kind.takes:
        servers = one_of(other.name for other in TRANSLATORS.values() if _URL in other.takes)
        raise CrosstopicError(f"The translator {name} takes no address. For your own server use {servers}.")
    translator: Translator = imported(kind.make, __package__)(choice)
    return translator


def take_translator(translator: Any, keywords: Mapping[str, Any]) -> tuple[Translator | None, dict[str, Any]]:
    """Return the translator that a call asks for, by name or as an object, and the call's other keywords."""
    own = declared(TranslatorChoice)
    details = {name: value for name, value in keywords.items() if name in own and value}
    rest = {name: value for name, value in keywords.items() if name not in own}
    if not isinstance(translator, str) and hasattr(translator, "translate"):
        if details:
            raise CrosstopicError(f"This translator is made already, so leave `{next(iter(details))}` out.")
        return translator, rest
    if translator is None and details:
        takers = one_of(kind.name for kind in TRANSLATORS.values() if details.keys() & set(kind.takes))
        raise CrosstopicError(f"Say which `translator` that is for: {takers}.")
    return None if translator is None else make_translator(translator, **details), rest


def translators_on_offer() -> str:
    return one_of(
        f"{kind.name} (sends the text to {kind.sends_to})" if kind.sends_to else kind.name
        for kind in TRANSLATORS.values()
    )
