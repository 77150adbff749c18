"""The format of themes, which are ready-made topic names. The built-in list and users' own lists share it."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from crosstopic.errors import CrosstopicError
from crosstopic.settings.labels import LONGEST_LABEL

MOST_THEMES = 5000
_STANCES = {"": 0, "+": 1, "-": -1}
_NOT_LANGUAGES = ("name", "cue", "parent", "stance")


@dataclass(frozen=True)
class Theme:
    name: str
    cue: str = ""  # what texts on the theme talk about; examples may follow, each after a bar
    parent: str = ""
    stance: int = 0  # 1 if the name is praise, -1 if it is a complaint
    translations: tuple[tuple[str, str], ...] = ()  # a language and the name in it

    @property
    def descriptions(self) -> list[str]:
        return [part.strip() for part in self.cue.split("|") if part.strip()] or [self.name]

    def name_in(self, language: str) -> str:
        return dict(self.translations).get(language, "")


def parse_themes(table: str) -> list[Theme]:
    """Return the themes in a tab-separated table with a heading, or in a list with one name a line.

    Lines that begin with # are comments.
    """
    lines = [line.split("\t") for line in table.splitlines() if line.strip() and not line.startswith("#")]
    heading = [cell.strip().lower() for cell in lines[0]] if lines else []
    if "en" in heading or "name" in heading:
        return [_from_row(dict(zip(heading, map(str.strip, line), strict=False))) for line in lines[1:]]
    if any(len(line) > 1 for line in lines):
        raise CrosstopicError("A table of `themes` needs a heading with the column name. It may have cue too.")
    return [_from_row({"name": line[0]}) for line in lines]


def own_themes(given: Any) -> tuple[Theme, ...]:
    """Parse the setting `themes`: a .tsv or .txt file, comma-separated names, or a list of names or rows."""
    if isinstance(given, os.PathLike) or (isinstance(given, str) and given.lower().endswith((".tsv", ".txt"))):
        try:
            themes = parse_themes(Path(given).expanduser().read_text(encoding="utf-8-sig"))
        except (OSError, UnicodeError) as error:
            raise CrosstopicError(f"The file of `themes` cannot be read as UTF-8 text: {error}") from error
    elif isinstance(given, str):
        themes = [_from_row({"name": name}) for name in given.split(",") if name.strip()]
    elif isinstance(given, Mapping):
        themes = [_from_row({"name": name, "cue": cue}) for name, cue in given.items()]
    elif isinstance(given, Iterable):
        themes = [
            e if isinstance(e, Theme) else _from_row(e if isinstance(e, Mapping) else {"name": e}) for e in given
        ]
    else:
        raise CrosstopicError(f"`themes` must be a list of names or a .tsv file, not {given!r}.")
    if len(themes) > MOST_THEMES:
        raise CrosstopicError(f"`themes` takes at most {MOST_THEMES:,}, and there are {len(themes):,}.")
    return tuple(themes)


def theme_as_row(theme: Theme) -> dict[str, str]:
    """Return the theme as a row that `own_themes` can read again."""
    stance = next(sign for sign, value in _STANCES.items() if value == theme.stance)
    return {
        "name": theme.name,
        "cue": theme.cue,
        "parent": theme.parent,
        "stance": stance,
        **dict(theme.translations),
    }


def _from_row(row: Mapping[str, Any]) -> Theme:
    name, stance = " ".join(str(row.get("name") or row.get("en") or "").split()), row.get("stance") or ""
    if not 0 < len(name) <= LONGEST_LABEL:
        raise CrosstopicError(f"Each of the `themes` needs a name of 1 to {LONGEST_LABEL} characters.")
    if stance not in _STANCES:
        raise CrosstopicError(f"In `themes`, the stance of {name!r} must be +, - or empty, not {stance!r}.")
    translations = tuple((code, str(text)) for code, text in row.items() if text and code not in _NOT_LANGUAGES)
    return Theme(name, str(row.get("cue") or ""), str(row.get("parent") or ""), _STANCES[stance], translations)
