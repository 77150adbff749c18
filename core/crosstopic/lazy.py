"""Imports a package's public names when they are first used."""

from collections.abc import Callable, Mapping, Sequence
from pkgutil import resolve_name
from typing import Any


def on_first_use(
    package: str, public: Sequence[str], places: Mapping[str, str]
) -> tuple[Callable[[str], Any], Callable[[], list[str]]]:
    """Return the package's `__getattr__` and `__dir__`. `places` maps a name to its "module" or "module:name"."""

    def attribute(name: str) -> Any:
        if name not in places:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        module, _, member = places[name].partition(":")
        return resolve_name(f"{package}.{module}:{member}")

    return attribute, lambda: list(public)
