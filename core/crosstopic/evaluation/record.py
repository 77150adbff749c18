"""The input and settings of a comparison or an experiment, as shown with its table, plots and downloads."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from crosstopic import __version__
from crosstopic.data.documents import Collection, ResultSet
from crosstopic.display.messages import method_options
from crosstopic.formatting import counted, listed
from crosstopic.languages import language_name, require_languages
from crosstopic.settings.clustering import Settings
from crosstopic.settings.declaration import Option, declared
from crosstopic.settings.reading import Reading

_SEEDS = 2**32
_HINT = re.compile(r"[:(].*")  # the part of a control's label that describes its values


@dataclass(frozen=True)
class Record:
    input: str  # its name, if it has one
    rows: int
    reading: Reading
    gold: str | None
    settings: Settings  # their `method` is not used
    runs: int
    particulars: Mapping[str, Any] = field(default_factory=dict)  # which methods, or which experiment
    untranslated: int = 0  # rows that a translator failed on, which are not measured against the gold column

    @classmethod
    def of(
        cls,
        given: Any,
        collection: Collection,
        gold: str | None,
        settings: Settings,
        runs: int,
        **particulars: Any,
    ) -> "Record":
        """Return the record of a run. `given` is the input as the user passed it."""
        name = given.name if isinstance(given, ResultSet) else ""
        return cls(name, len(collection), collection.reading, gold, settings, runs, particulars)

    @property
    def seeds(self) -> list[int]:
        return [(self.settings.seed + run) % _SEEDS for run in range(self.runs)]

    @property
    def first_run(self) -> "Record":
        return replace(self, runs=1)

    def as_json(self) -> dict[str, Any]:
        settings = {name: value for name, value in self.settings.as_json().items() if name != "method"}
        source: dict[str, Any] = {
            "input": self.input,
            "rows": self.rows,
            "reading": self.reading.made,
            "gold": self.gold,
        }
        source |= {"untranslated": self.untranslated}
        return {**source, **self.particulars, **settings, "runs": self.runs, "crosstopic": __version__}

    def phrases(self) -> list[str]:
        """Return phrases for the input, the gold column, k, the seeds, and each setting that was changed."""
        settings, seeds = self.settings, self.seeds
        size = counted(self.rows, "point" if settings.split else "text")
        general = declared(Settings, without=("query", "method", "k", "seed"))
        chosen = [
            (option, now) for name, option in general.items() if (now := vars(settings)[name]) != option.default
        ]
        chosen += [(method_options()[name], value) for name, value in settings.as_json()["options"].items()]
        return [
            f"{self.input}, {size}" if self.input else size,
            *([self._about_untranslated()] if self.untranslated else []),
            *([f"gold column “{self.gold}”"] if self.gold else []),
            f"k = {settings.k}" if settings.k else "each method's own k",
            f"seeds {seeds[0]} to {seeds[-1]}" if seeds[1:] else f"seed {seeds[0]}",
            *([f"query “{settings.query}”"] if settings.query else []),
            *(_phrase(option, value) for option, value in chosen),
            *(["your own vectors"] if "vectors" in settings.options else []),
            *([f"translator: {settings.translator}"] if settings.translator else []),
        ]

    def _about_untranslated(self) -> str:
        return f"{self.untranslated:,} of them not translated" + (" and not scored" if self.gold else "")

    def __str__(self) -> str:
        return " · ".join(self.phrases())


def _phrase(option: Option, value: Any) -> str:
    label = _HINT.sub("", option.label).strip()
    label = label[0].lower() + label[1:]
    if option.kind == "switch":
        return label if value else f"{label}: no"
    if option.kind == "language":
        value = language_name(value)
    elif option.convert is require_languages:
        value = list(map(language_name, value)) or "none"
    elif option.as_lines:
        value = list(option.as_lines(value))
    elif isinstance(value, Mapping):
        value = [f"{name} {part:g}" for name, part in value.items()]
    return f"{label}: {listed(value) if isinstance(value, list | tuple) else value}"
