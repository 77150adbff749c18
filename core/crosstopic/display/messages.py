"""Rewriting a message for the interface that shows it.

A message names a setting by its Python keyword, in backticks. The command line shows a flag in its place, and a
page shows the label of a control. Experiments and studies are in a higher layer, so a caller that shows their
messages passes their settings classes as `more_settings`.
"""

import re
from collections.abc import Mapping, Sequence

from crosstopic.errors import SETTING_OR_QUOTE, settings_in
from crosstopic.methods import METHODS
from crosstopic.settings.clustering import Settings
from crosstopic.settings.columns import ColumnSettings
from crosstopic.settings.declaration import Option, declared
from crosstopic.settings.reading import Reading
from crosstopic.sources.settings import Access, SearchSettings
from crosstopic.translation import TranslatorChoice

_SETTINGS_CLASSES = (SearchSettings, Access, TranslatorChoice, Reading, Settings, ColumnSettings)
_ARGUMENTS = ("options", "gold")  # keywords of single functions, which no settings class declares
_QUOTE_OR_END = re.compile(rf"{SETTING_OR_QUOTE.pattern}|(?P<end>[.?] )")


def method_options() -> dict[str, Option]:
    return {name: option for method in METHODS.values() for name, option in method.all_options.items()}


def all_options(more_settings: Sequence[type] = ()) -> dict[str, Option]:
    return method_options() | declared(*more_settings, *_SETTINGS_CLASSES)


def worded(message: object, terms: Mapping[str, str], more_settings: Sequence[type] = ()) -> str:
    """Return the message with each setting replaced by its name in the interface, which `terms` gives.

    The first sentence states the problem, and is always kept. A later sentence is advice, and is left out if it
    names only settings that the interface does not have.
    """
    if not settings_in(message):
        return str(message)
    words = {name: name.replace("_", " ") for name in (*all_options(more_settings), *_ARGUMENTS)} | dict(terms)
    lacking = words.keys() - terms.keys()
    first, *advice = _sentences(str(message))
    useful = [sentence for sentence in advice if not (named := set(settings_in(sentence))) or named - lacking]
    return SETTING_OR_QUOTE.sub(lambda found: words.get(found["setting"], found[0]), " ".join([first, *useful]))


def for_readers(message: object, more_settings: Sequence[type] = ()) -> str:
    """Return the message without advice on settings, for an export, whose reader cannot change them."""
    return worded(message, {}, more_settings)


def _sentences(message: str) -> list[str]:
    ends = [found.end() for found in _QUOTE_OR_END.finditer(message) if found["end"]]
    return [message[start:end].rstrip() for start, end in zip([0, *ends], [*ends, None], strict=True)]
