"""Finding the month that the words of a date name, in any language that Babel knows."""

import unicodedata
from collections.abc import Collection, Iterable, Mapping
from functools import cache
from typing import Any

import regex

Words = tuple[str, ...]

_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*")
_ACCENTS = regex.compile("[\u0300-\u036f]")
_SHORTEST_ABBREVIATION = 3
_FILLERS = ("st", "nd", "rd", "th", "er", "o", "of", "on", "at", "um", "uhr", "a", "as", "las", "alle", "om")
_MOST_UNKNOWN_WORDS = 1  # such as "Reviewed"
# If two languages fit equally well, as Polish and Croatian do for "lip", the earlier one here is used.
_WIDELY_WRITTEN = ("en", "es", "pt", "fr", "de", "it", "nl", "ru", "tr", "pl", "id", "uk", "sv", "cs")


def words_of(text: str) -> Words:
    return tuple(_WORD.findall(_ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))))


def months_of(dates: Collection[Words], languages: Iterable[str]) -> dict[Words, int]:
    """Return the month of each date that has one. `languages` are tried first.

    A date is read in the language that explains most of its words, and then most of the column's: "mar" is March
    in English, but beside "ene" it is Tuesday in Spanish.
    """
    candidates = list(dict.fromkeys([*languages, *_WIDELY_WRITTEN]))
    for code in candidates:  # loading a language is slow, and one usually knows all the words
        if not any(_unknown_words(words, code) for words in dates):
            return _read(dates, [code])
    if any(all(_unknown_words(words, code) for code in candidates) for words in dates):
        candidates += _all_languages()
    return _read(dates, sorted(candidates, key=lambda code: sum(_unknown_words(words, code) for words in dates)))


def _read(dates: Collection[Words], languages: list[str]) -> dict[Words, int]:
    months = {}
    for words in dates:
        fitting = [
            code
            for code in languages
            if _month(words, code) and _unknown_words(words, code) <= _MOST_UNKNOWN_WORDS
        ]
        if fitting:
            months[words] = _month(words, min(fitting, key=lambda code: _unknown_words(words, code)))
    return months


def _month(words: Words, language: str) -> int:
    """Return the last month that the words name, or 0.

    A weekday that looks like a month comes before the month.
    """
    return next(filter(None, map(_calendar(language).get, reversed(words))), 0)


def _unknown_words(words: Words, language: str) -> int:
    known = _calendar(language)
    return sum(word not in known for word in words)


@cache
def _calendar(language: str) -> dict[str, int]:
    """Return the words of a language's dates.

    Months map to their number, and other words, such as weekdays, to 0.
    """
    from babel import Locale, UnknownLocaleError

    try:
        locale = Locale(language)
    except (UnknownLocaleError, ValueError):
        return {}
    literals = (
        text for format in locale.date_formats.values() for text in regex.findall("'(.*?)'", format.pattern)
    )
    days = (word for _, name in _names(locale.days) for word in _spellings(name))
    months: dict[str, set[int]] = {}
    for number, name in _names(locale.months):
        for word in _spellings(name):
            months.setdefault(word, set()).add(number)
    # A word that several months share, such as "de" or "jui", does not identify a month.
    numbers = {word: min(found) if len(found) == 1 else 0 for word, found in months.items()}
    return dict.fromkeys([*_FILLERS, *words_of(" ".join(literals)), *days], 0) | numbers


def _names(by_context: Mapping[Any, Any]) -> list[tuple[int, str]]:
    return [
        pair
        for context in ("format", "stand-alone")
        for width in ("wide", "abbreviated")
        for pair in by_context[context][width].items()
    ]


def _spellings(name: str) -> list[str]:
    """Return each word of the name, and each of its prefixes that can be an abbreviation."""
    return [
        word[:length]
        for word in words_of(name)
        for length in range(min(len(word), _SHORTEST_ABBREVIATION), len(word) + 1)
    ]


@cache
def _all_languages() -> list[str]:
    from babel.localedata import locale_identifiers

    return sorted(code for code in locale_identifiers() if len(code) == 2)
