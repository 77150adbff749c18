"""A message names a setting by its Python keyword, in backticks. Each interface words that in its own terms."""

import re
from collections.abc import Mapping

from crosstopic.errors import SETTING_OR_QUOTE, settings_in
from crosstopic.evaluation.settings import ExperimentSettings
from crosstopic.methods import METHODS
from crosstopic.settings.clustering import Settings
from crosstopic.settings.columns import Questions
from crosstopic.settings.declaration import Option, declared
from crosstopic.settings.reading import Reading
from crosstopic.sources.settings import Access, SearchSettings
from crosstopic.study.design import StudyDesign
from crosstopic.translation import TranslatorChoice

_GROUPS = (StudyDesign, ExperimentSettings, SearchSettings, Access, TranslatorChoice, Reading, Settings, Questions)
_ARGUMENTS = ("options", "gold")  # of single functions, so declared in no group
_QUOTE_OR_END = re.compile(rf"{SETTING_OR_QUOTE.pattern}|(?P<end>[.?] )")


def method_options() -> dict[str, Option]:
    return {name: option for method in METHODS.values() for name, option in method.all_options.items()}


def all_options() -> dict[str, Option]:
    return method_options() | declared(*_GROUPS)


def worded(message: object, terms: Mapping[str, str]) -> str:
    """`terms` are the interface's words for the settings that it has.

    The first sentence says what is the matter, and always stays. A later one is advice, and is left out if it
    names only settings that cannot be changed from here.
    """
    if not settings_in(message):
        return str(message)
    words = {name: name.replace("_", " ") for name in (*all_options(), *_ARGUMENTS)} | dict(terms)
    lacking = words.keys() - terms.keys()
    first, *advice = _sentences(str(message))
    useful = [sentence for sentence in advice if not (named := set(settings_in(sentence))) or named - lacking]
    return SETTING_OR_QUOTE.sub(lambda found: words.get(found["setting"], found[0]), " ".join([first, *useful]))


def for_readers(message: object) -> str:
    """For an export, whose reader can change no setting."""
    return worded(message, {})


def _sentences(message: str) -> list[str]:
    ends = [found.end() for found in _QUOTE_OR_END.finditer(message) if found["end"]]
    return [message[start:end].rstrip() for start, end in zip([0, *ends], [*ends, None], strict=True)]
