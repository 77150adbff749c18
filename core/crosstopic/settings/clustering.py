"""The settings of a clustering, declared once for the library, the command line and the pages."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from crosstopic.languages import require_language
from crosstopic.settings.categories import own_categories
from crosstopic.settings.declaration import declared, one_line, option, require_known
from crosstopic.settings.reading import Reading
from crosstopic.settings.themes import Theme, own_themes, theme_as_row

MOST_CLUSTERS = 1000


@dataclass(frozen=True)
class Settings:
    query: str = option(
        "",
        "Query behind the texts",
        convert=one_line,
        help="The query behind the texts, which labels should not just repeat.",
    )
    method: str = option("semantic", "Method", convert=str, help="How the texts are clustered.")
    k: int | None = option(
        None,
        "Clusters (k)",
        bounds=(1, MOST_CLUSTERS),
        help="The number of clusters. semantic and fast find it; the others take 5.",
    )
    seed: int = option(0, "Seed", bounds=(0, 2**32 - 1), help="The same seed gives the same result.")
    language: str = option(
        "en",
        "Reader's language",
        convert=require_language,
        kind="language",
        help="The reader's language, for labels and translations.",
    )
    categories: tuple[str, ...] = option(
        (),
        "My own categories",
        convert=own_categories,
        kind="phrases",
        metavar="NAME",
        help="A topic to sort texts into, in any language. A description or examples may follow, each after a |.",
        placeholder="One a line, such as\nDelivery | late or lost parcels",
    )
    split: bool = option(
        False,
        "Split texts into points",
        help="Cut each text into its separate points, so that a review can have several topics.",
    )
    keep_clutter: bool = option(
        False,
        "Keep clutter",
        help="Compare the texts as given, with signatures, banners, site names, links and near copies.",
    )
    ignore: tuple[str, ...] = option(
        (),
        "Words and phrases to ignore",
        metavar="PHRASE",
        help="A word or phrase to leave out of what is compared, and of names.",
        placeholder="One a line",
    )
    keep: tuple[str, ...] = option(
        (),
        "Passages to keep",
        metavar="PASSAGE",
        help="A passage, or a kind such as links, that is listed as clutter but should be compared.",
        placeholder="One a line",
    )
    translator: str | None = None  # the name of the one that was used
    options: Mapping[str, Any] = field(default_factory=dict)  # the method's own
    themes: tuple[Theme, ...] = option(
        (),
        "Your own themes",
        convert=own_themes,
        in_dashboard=False,
        help="Further names that topics may get: a .tsv or .txt file, or names with commas between them.",
        metavar="NAMES",
        placeholder="Names that topics may get, one a line",
        as_lines=lambda themes: [theme.name for theme in themes],
    )
    excluded_words: tuple[str, ...] = ()  # kept out of labels and keywords

    @property
    def clutter_choices(self) -> tuple[object, ...]:
        """The settings that decide what is left out of a text."""
        return self.query, self.keep_clutter, self.ignore, self.keep

    def without_scheduler(self) -> "Settings":
        """Return the settings without the Dask scheduler.

        It does not change a result, and texts must not be sent to it when someone opens the result later.
        """
        return replace(self, options={name: value for name, value in self.options.items() if name != "scheduler"})

    def as_json(self) -> dict[str, Any]:
        """Return the settings as JSON values. The user's own vectors are left out, because they are data."""
        options = {name: value for name, value in self.options.items() if name != "vectors"}
        return vars(self) | {"options": options, "themes": list(map(theme_as_row, self.themes))}


def reading_choices(keywords: Mapping[str, Any]) -> dict[str, Any]:
    """Return the keywords that belong to `Reading`. Raise an error if any other keyword is not a setting."""
    require_known(keywords, [*declared(Settings, Reading), "options"])
    return {name: keywords[name] for name in declared(Reading) if name in keywords}
