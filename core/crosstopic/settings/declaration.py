"""Declaring settings as the fields of a dataclass. Validation, flags and controls are built from these fields."""

import os
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from difflib import get_close_matches
from typing import Any, Literal, TypeVar

from crosstopic.errors import CrosstopicError
from crosstopic.formatting import one_of

T = TypeVar("T")
# The type of a flag or a control. The flag of phrases or pairs may be repeated. A path is kept as text.
Kind = Literal["text", "switch", "whole number", "number", "phrases", "pairs", "path", "language", "languages"]
_KINDS: dict[Any, Kind] = {
    bool: "switch",
    int: "whole number",
    float: "number",
    tuple[str, ...]: "phrases",
    list[str]: "phrases",
    Sequence[str]: "phrases",
}
_KIND_OF_TYPE = _KINDS | {type_ | None: kind for type_, kind in _KINDS.items()}


@dataclass(frozen=True)
class Option:
    default: Any
    label: str
    choices: tuple[str, ...] = ()
    bounds: tuple[float, float] | None = None
    convert: Callable[[Any], Any] | None = None
    in_dashboard: bool = True  # False if it names a file, a model or a server: only the machine's owner may
    help: str = ""  # one sentence, for a flag's help and a control's tooltip
    metavar: str = ""  # what kind of value a flag takes
    placeholder: str = ""  # for an empty control: an example, or what leaving it empty means
    # For an option that may name a file: converts the value to lines. A page can then offer the option, and passes
    # a list.
    as_lines: Callable[[Any], Iterable[str]] | None = None
    kind: Kind = "text"  # follows from the field's type, unless it or `convert` is given

    @property
    def is_for_anyone(self) -> bool:
        """Whether a page or an HTTP request may set it.

        A value from there cannot name a file, a model or a server.
        """
        return self.in_dashboard or bool(self.as_lines)

    def parse(self, name: str, value: Any) -> Any:
        """Return the value validated and converted.

        It may have its type already, or be text from a command line.
        """
        with suppress(TypeError, ValueError, OverflowError):
            return (self.convert or self._plain)(value)
        if self.convert:
            raise CrosstopicError(f"`{name}` cannot be {value!r}. {self.help or self.label.rstrip('.') + '.'}")
        raise CrosstopicError(f"`{name}` must be {self._wanted}, not {value!r}.")

    def _plain(self, value: Any) -> Any:
        if self.kind == "switch":  # 0 and 1 are refused: in pandas, header=0 means that there is a header
            return bool(["false", "true"].index(str(value).lower()))
        if self.kind == "phrases":
            phrases = map(one_line, value.splitlines() if isinstance(value, str) else value)
            return tuple(dict.fromkeys(filter(None, phrases)))
        if self.kind in ("whole number", "number"):
            return self._number(value)
        if self.kind == "path":
            return os.fspath(value)
        if not isinstance(value, str) or (self.choices and value not in self.choices):
            raise ValueError(value)
        return value

    def _number(self, value: Any) -> float:
        number = int(float(value)) if self.kind == "whole number" else float(value)
        is_outside = self.bounds and not self.bounds[0] <= number <= self.bounds[1]
        if isinstance(value, bool) or number != float(value) or is_outside:
            raise ValueError(value)
        return number

    @property
    def _wanted(self) -> str:
        if self.kind in ("whole number", "number"):
            return f"a {self.kind}" + (f" from {self.bounds[0]:,} to {self.bounds[1]:,}" if self.bounds else "")
        return {"switch": "True or False", "phrases": "a list of phrases", "path": "a path"}.get(
            self.kind, one_of(self.choices) or "text"
        )


def option(default: Any, label: str, **details: Any) -> Any:
    return field(default=default, metadata={"option": Option(default, label, **details)})


def declared(*groups: type, without: Collection[str] = ()) -> dict[str, Option]:
    """Return the options of one dataclass, or of several, by name."""
    return {
        entry.name: _with_kind(entry.metadata["option"], entry.type)
        for group in groups
        for entry in fields(group)
        if "option" in entry.metadata and entry.name not in without
    }


def _with_kind(option: Option, annotation: Any) -> Option:
    if option.kind == "path":  # a visitor to a page must not be able to read the machine's files
        return replace(option, in_dashboard=False)
    if option.kind != "text" or option.convert:
        return option
    known = type(option.default) if isinstance(annotation, str) else annotation  # annotations may be postponed
    return replace(option, kind=_KIND_OF_TYPE.get(known, "text"))


def parsed(options: type[T], values: Mapping[str, Any]) -> T:
    """Return an instance of `options`, made from the values that it declares. None stands for the default."""
    return options(
        **{
            name: option.parse(name, values[name])
            for name, option in declared(options).items()
            if values.get(name) is not None
        }
    )


def require_known(names: Iterable[str], known: Collection[str], noun: str = "setting") -> None:
    for name in names:
        if name not in known:
            near = get_close_matches(name, known, 1)
            offer = f"Did you mean `{near[0]}`?" if near else f"The {noun}s are: {', '.join(known)}."
            raise CrosstopicError(f"There is no {noun} {name!r}. {offer}")


def one_line(text: object) -> str:
    return " ".join(str(text).split())


def names_in(value: Any) -> list[str]:
    """Return the distinct names in a list, or in a text such as "title,body"."""
    names = map(one_line, value.split(",") if isinstance(value, str) else value)
    return list(dict.fromkeys(filter(None, names)))


@dataclass(frozen=True)
class NoOptions:
    pass
