"""The settings of a comparison and of an experiment, in addition to those of a clustering."""

import os
from dataclasses import dataclass
from typing import Any

from crosstopic.settings.declaration import option


def _consent_or_address(value: Any) -> bool | str:
    return value if isinstance(value, str) else bool(value)


def _runs(default: int) -> Any:
    return option(default, "Runs", bounds=(1, 100), help="How many seeds to average over, one after another.")


@dataclass(frozen=True)
class ComparisonSettings:
    runs: int = _runs(1)


@dataclass(frozen=True)
class ExperimentSettings:
    runs: int = _runs(10)
    wordnet: str = option(
        "",
        "WordNet's folder",
        convert=os.fspath,
        metavar="FOLDER",
        placeholder="/usr/share/wordnet",
        help="WordNet's folder; by default Debian's.",
    )
    wikipedia: bool | str = option(
        False,
        "Use Wikipedia",
        convert=_consent_or_address,
        kind="switch",
        help="Sends each text's main words to Wikipedia.",
    )
    wikipedia_url: str = option(
        "", "Another MediaWiki", metavar="URL", in_dashboard=False, help="Send them to this MediaWiki instead."
    )

    @property
    def wiki(self) -> bool | str:
        """Whether Wikipedia may be asked, or the address to ask instead."""
        return self.wikipedia_url or self.wikipedia
