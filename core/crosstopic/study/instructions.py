"""What evaluators are told, in their language. A language is one file in `languages/`."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from crosstopic.languages import language_name

_FALLBACK = "en"
_FOLDER = files(__package__) / "languages"


@cache
def instruction_languages() -> list[str]:
    return sorted(file.name.removesuffix(".toml") for file in _FOLDER.iterdir() if file.name.endswith(".toml"))


@cache
def instructions(language: str) -> Mapping[str, Any]:
    """Return all the texts of the evaluators' pages in a language, or in English if it has no file.

    The key `language` is the language used. `fallback` is a notice if that is not the one asked for.
    """
    code = language if language in instruction_languages() else _FALLBACK
    fallback = f"There are no instructions in {language_name(language)}, so they are in English."
    words = tomllib.loads((_FOLDER / f"{code}.toml").read_text("utf-8"))
    return words | {"language": code, "fallback": "" if code == language else fallback}


def introduction(language: str) -> str:
    """Return all the text that an evaluator reads before the first grouping."""
    words = instructions(language)
    parts = [words[name] for name in ("title", "intro", "resume", "example_title", "example_note", "fallback")]
    parts += [text for group in words["example"] for text in group]
    return " ".join([*parts, *(text for scale in words["scales"].values() for text in scale.values())])
