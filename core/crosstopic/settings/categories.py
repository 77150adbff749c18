"""The user's own categories. Each is one line: a name, then any description and examples, separated by "|"."""

from collections.abc import Iterable, Mapping
from typing import Any

from crosstopic.errors import CrosstopicError
from crosstopic.settings.declaration import one_line
from crosstopic.settings.labels import LONGEST_LABEL, OTHER_LABEL

MOST_CATEGORIES = 500
_BAR = "|"


def own_categories(given: Any) -> tuple[str, ...]:
    """Parse the setting `categories`, and return one line for each category.

    It may be given as lines, or as a mapping from each name to a description or a list of examples.
    """
    if isinstance(given, Mapping):
        entries = [[name, *(cues if _is_a_list(cues) else [cues or ""])] for name, cues in given.items()]
        if barred := [name for name in map(str, given) if _BAR in name]:
            raise CrosstopicError(f"A name among the `categories` cannot hold a bar, as {barred[0]!r} does.")
    else:
        lines = [line for text in (given if _is_a_list(given) else [given]) for line in str.splitlines(text)]
        entries = [line.split(_BAR) for line in lines if line.strip()]
    categories = tuple(
        dict.fromkeys(
            f" {_BAR} ".join([one_line(name), *filter(None, map(one_line, cues))]) for name, *cues in entries
        )
    )
    _check(list(map(name_of, categories)))
    return categories


def name_of(category: str) -> str:
    return category.partition(_BAR)[0].strip()


def parts_of(category: str) -> list[str]:
    """Return the category's name, and then its description and examples."""
    return [part.strip() for part in category.split(_BAR) if part.strip()]


def line_of(parts: Iterable[str]) -> str:
    """Return the category with this name, description and examples."""
    return f" {_BAR} ".join(dict.fromkeys(parts))


def _is_a_list(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str)


def _check(names: list[str]) -> None:
    if len(names) > MOST_CATEGORIES:
        raise CrosstopicError(f"`categories` takes at most {MOST_CATEGORIES}, and there are {len(names):,}.")
    seen = set()
    for name in names:
        if not 0 < len(name) <= LONGEST_LABEL:
            raise CrosstopicError(f"Each of the `categories` needs a name of 1 to {LONGEST_LABEL} characters.")
        if name.casefold() == OTHER_LABEL.casefold():
            raise CrosstopicError(f"Leave {name!r} out of the `categories`: what fits nowhere goes there anyway.")
        if name.casefold() in seen:
            raise CrosstopicError(f"Two of the `categories` are called {name!r}.")
        seen.add(name.casefold())
