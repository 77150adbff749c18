"""Translators with one interface. `batches` does the caching, batching and retries for all of them."""

from crosstopic.translation.contract import Translator, TranslatorChoice, TranslatorKind
from crosstopic.translation.registry import TRANSLATORS, make_translator, register, take_translator

__all__ = [
    "TRANSLATORS",
    "Translator",
    "TranslatorChoice",
    "TranslatorKind",
    "make_translator",
    "register",
    "take_translator",
]
