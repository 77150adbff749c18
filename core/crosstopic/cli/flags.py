"""Groups of flags. A command declares a group as one parameter, and receives one value for it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import wraps
from inspect import Parameter, Signature, signature
from typing import Annotated, Any, get_args

import typer

from crosstopic.cli.terminal import set_flag_names
from crosstopic.errors import CrosstopicError
from crosstopic.settings.declaration import Kind, Option

_TYPES: dict[Kind, Any] = {
    "switch": bool,
    "whole number": int,
    "number": float,
    "phrases": list[str],
    "pairs": list[str],
}
_FLAG_OF_SETTING = {"options": "option", "documents": "file"}  # where they differ in more than dashes


@dataclass(frozen=True, eq=False)
class Group:
    """Flags that are used as `Annotated[TYPE, group]`. `gather` is called with the flags' values, by name."""

    flags: tuple[Parameter, ...]
    gather: Callable[..., Any]

    @classmethod
    def of(cls, gather: Callable[..., Any]) -> "Group":
        """Return the group for a function or a dataclass, whose own parameters are flags or further groups."""
        expanded = _with_groups_expanded(gather)
        return cls(tuple(signature(expanded).parameters.values()), expanded)

    @classmethod
    def declaring(cls, options: Mapping[str, Option]) -> "Group":
        """Return a group with a flag for each option. Its value is a dict of the flags that were given."""

        def given(**values: Any) -> dict[str, Any]:
            return {
                name: pairs(value, as_flag(name)) if options[name].kind == "pairs" else value
                for name, value in values.items()
                if value is not None
            }

        return cls(tuple(_flag(name, option) for name, option in options.items()), given)


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Return the command with a parameter for each flag, as Typer needs it. Its messages name those flags."""
    expanded = _with_groups_expanded(command)

    @wraps(expanded)
    def run(**values: Any) -> None:
        set_flag_names(_terms(signature(expanded)))
        expanded(**values)

    return run


def as_flag(setting: str) -> str:
    return f"--{setting.replace('_', '-')}"


def pairs(settings: list[str] | None, flag: str) -> dict[str, str]:
    if wrong := [setting for setting in settings or [] if "=" not in setting]:
        raise CrosstopicError(f"{flag} takes NAME=VALUE, not {wrong[0]!r}.")
    return {name.strip(): value for name, value in (setting.split("=", 1) for setting in settings or [])}


def _flag(name: str, option: Option) -> Parameter:
    names = [as_flag(name), *([f"-{name}"] if len(name) == 1 else [])]
    if option.kind == "switch" and option.default is not False:
        names = [f"{as_flag(name)}/{as_flag(f'no_{name}')}"]
    default = ",".join(map(str, option.default)) if isinstance(option.default, tuple) else option.default
    sentences = [
        option.help or f"{option.label}.",
        "May be repeated." if option.kind in ("phrases", "pairs") else "",
        "" if default in (None, "") or option.kind == "switch" else f"[default: {default}]",
    ]
    metavar = option.metavar or "|".join(option.choices) or ("PATH" if option.kind == "path" else None)
    flag = typer.Option(*names, help=" ".join(filter(None, sentences)), metavar=metavar, show_default=False)
    annotation = Annotated[_TYPES.get(option.kind, str) | None, flag]  # type: ignore[valid-type]
    return Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=annotation)


def _with_groups_expanded(function: Callable[..., Any]) -> Callable[..., Any]:
    """Return the function with each group parameter replaced by the group's flags."""
    own = signature(function).parameters
    groups = {name: part for name in own for part in get_args(own[name].annotation) if isinstance(part, Group)}
    flags = [flag for name in own for flag in (groups[name].flags if name in groups else [own[name]])]

    def gathering(**values: Any) -> Any:
        gathered = {
            name: group.gather(**{flag.name: values.pop(flag.name) for flag in group.flags})
            for name, group in groups.items()
        }
        return function(**values, **gathered)

    by_keyword = Signature([flag.replace(kind=Parameter.KEYWORD_ONLY) for flag in flags])
    gathering.__name__, gathering.__doc__ = function.__name__, function.__doc__
    gathering.__annotations__ = {flag.name: flag.annotation for flag in flags}
    gathering.__signature__ = by_keyword  # type: ignore[attr-defined]
    return gathering


def _terms(command: Signature) -> dict[str, str]:
    """Return the flag by which this command takes each setting."""
    from crosstopic.display.messages import method_options

    flags = {
        name: as_flag(name)
        for name, parameter in command.parameters.items()
        if any(isinstance(part, typer.models.OptionInfo) for part in get_args(parameter.annotation))
    }
    renamed = {setting: flags[flag] for setting, flag in _FLAG_OF_SETTING.items() if flag in flags}
    options = {name: f"-O {name}" for name in method_options()} if "option" in flags else {}
    return options | renamed | flags
