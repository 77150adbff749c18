"""Converts the many ways to name a language into one two-letter code."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from crosstopic.errors import CrosstopicError

UNDETERMINED = "und"
LETTER = re.compile(r"[^\W\d_]")  # in any script; a text without one has no language
NOT_LATIN = {
    *("am", "ar", "be", "bg", "bn", "el", "fa", "gu", "he", "hi", "hy", "ja", "ka", "km", "kn", "ko"),
    *("lo", "mk", "ml", "mr", "my", "ne", "pa", "ru", "si", "ta", "te", "th", "uk", "ur", "zh"),
}

# "NA" in a table means "not available", not Nauru.
_NO_LANGUAGE = {"", "na", "n/a", "nan", "null", "none", "und", "unknown", "auto", "all"}
_ALIASES = {
    "nb": "no",
    "cmn": "zh",
    "mandarin": "zh",
    "cn": "zh",
    "jp": "ja",
    "fil": "tl",
    "汉语": "zh",
    "英文": "en",
}
_LANGUAGES_OF_NAMES = ("en", "zh", "es", "fr", "de", "pt", "it", "ru", "ja", "ko", "ar", "hi", "tr", "nl", "pl")


@cache
def language_names() -> dict[str, str]:
    """Return the English name of each language, by two-letter code."""
    from babel import Locale

    return {code: name for code, name in Locale("en").languages.items() if len(code) == 2}


def language_name(code: str) -> str:
    return language_names().get(code, "Undetermined" if code == UNDETERMINED else code)


@lru_cache(maxsize=4096)
def language_code(spelling: str) -> str:
    """Return "zh" for "zh-CN", "ZH", "zho", "Chinese" or "中文", and "" for anything unknown."""
    from babel.core import get_global

    name = unicodedata.normalize("NFKC", spelling).strip(" .\t").casefold()
    if name in _NO_LANGUAGE or len(name) > 40:
        return ""
    head = re.split(r"[-_(,]", name)[0].strip()
    if head in _ALIASES:
        return _ALIASES[head]
    if head in language_names():
        return head
    if (
        len(head) <= 3
        and (alias := get_global("language_aliases").get(head, "")[:3].strip("_")) in language_names()
    ):
        return str(alias)
    code = _codes_by_name().get(name) or _codes_by_name().get(head, "")
    return _ALIASES.get(code, code)


def require_language(spelling: str) -> str:
    code = language_code(spelling) if isinstance(spelling, str) else ""
    if not code:
        raise CrosstopicError(f"{spelling!r} is not a language. Use a code such as en, zh or de.")
    return code


def require_languages(spellings: str | Sequence[str]) -> list[str]:
    """Return distinct codes from a list or from a string such as "en,zh". Raise if one is not a language."""
    parts = spellings.split(",") if isinstance(spellings, str) else spellings
    if not isinstance(parts, Iterable):
        raise CrosstopicError(f"Expected languages such as en,zh, not {parts!r}.")
    return list(dict.fromkeys(require_language(part) for part in parts if str(part).strip()))


@cache
def _codes_by_name() -> dict[str, str]:
    from babel import Locale

    return {
        name.casefold(): code[:2]
        for speaker in reversed(_LANGUAGES_OF_NAMES)
        for code, name in Locale(speaker).languages.items()
        if len(code.split("_")[0]) == 2
    }
