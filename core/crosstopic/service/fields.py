"""The settings that a request may carry, and their JSON types. Both follow from the settings' declarations."""

from collections.abc import Mapping
from typing import Any

from crosstopic.errors import CrosstopicError
from crosstopic.formatting import one_of
from crosstopic.languages import require_languages
from crosstopic.methods import METHODS, Method
from crosstopic.settings.clustering import Settings
from crosstopic.settings.declaration import Kind, Option, declared, require_known
from crosstopic.settings.reading import Reading

_TYPE_OF_KIND: dict[Kind, str] = {
    "switch": "boolean",
    "whole number": "integer",
    "number": "number",
    "phrases": "array",
    "languages": "array",
}
_PYTHON_TYPES: dict[str, list[type]] = {
    "boolean": [bool],
    "integer": [int],
    "number": [int, float],
    "string": [str],
    "array": [list],
}
_IN_WORDS = {"boolean": "true or false", "integer": "a whole number", "array": "a list of strings"}


def _offered(options: Mapping[str, Option]) -> dict[str, Option]:
    return {name: option for name, option in options.items() if option.is_for_anyone}


READING = _offered(declared(Reading, without=("sheet", "header", "encoding")))  # those apply only to files
SETTINGS = _offered(declared(Settings))


def options_of(method: Method) -> dict[str, Option]:
    return _offered(method.all_options)


def checked(values: Mapping[str, Any], offered: Mapping[str, Option], noun: str) -> dict[str, Any]:
    """Return the values in their Python types. Raise an error for a wrong type, or a name that is not offered."""
    require_known(values, offered, noun)
    given = {name: value for name, value in values.items() if value is not None}
    for name, value in given.items():
        types = _types(offered[name])
        fits = any(type(value) in _PYTHON_TYPES[kind] for kind in types)
        if not fits or (isinstance(value, list) and not all(isinstance(item, str) for item in value)):
            raise CrosstopicError(f"`{name}` must be {one_of(_IN_WORDS.get(t, f'a {t}') for t in types)}.")
    return {name: offered[name].parse(name, value) for name, value in given.items()}


def schema_of(name: str, option: Option) -> dict[str, Any]:
    types = _types(option)
    about = option.placeholder.partition(",")[0] if option.as_lines else option.help  # its help mentions files
    schema = {
        "type": types if types[1:] else types[0],
        "items": {"type": "string"} if "array" in types else None,
        "title": option.label,
        "description": about or None,
        "enum": list(METHODS if name == "method" else option.choices) or None,
        "default": option.default if option.default not in ("", ()) else None,
        **dict(zip(("minimum", "maximum"), option.bounds or (), strict=False)),
    }
    return {keyword: value for keyword, value in schema.items() if value is not None}


def _types(option: Option) -> list[str]:
    if option.as_lines:  # a list, since a string might be taken for the path of a file
        return ["array"]
    if option.convert is require_languages:
        return ["array", "string"]
    if option.kind == "text" and isinstance(option.default, float):
        return ["number", "string"]
    return [_TYPE_OF_KIND.get(option.kind, "string")]
