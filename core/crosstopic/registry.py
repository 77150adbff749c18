"""The registry class that lists methods, sources, translators and export formats."""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import Any, Protocol, TypeVar

from crosstopic.errors import CrosstopicError


class _Named(Protocol):
    @property
    def name(self) -> str: ...


T = TypeVar("T", bound=_Named)


class Registry(dict[str, T]):
    """Entries by name. The library, the command line and the pages take their choices from it."""

    def __init__(self, noun: str, *entries: T) -> None:
        super().__init__({entry.name: entry for entry in entries})
        self._noun = noun

    def register(self, entry: T) -> None:
        self[entry.name] = entry

    def named(self, name: object) -> T:
        if not isinstance(name, str) or name not in self:
            raise CrosstopicError(f"There is no {self._noun} {name!r}. The {self._noun}s are: {', '.join(self)}.")
        return self[name]


def imported(code: str | Callable[..., Any], package: str | None) -> Any:
    """Return the function or class. If it is given as "module:name", import it from within the package."""
    return resolve_name(f"{package}.{code}") if isinstance(code, str) else code
