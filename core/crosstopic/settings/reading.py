"""How an input is to be read. A setting that is None is detected from the input."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from crosstopic.languages import require_language
from crosstopic.settings.declaration import declared, option, require_known

NO_COLUMN = "-"
ROLES = ("text", "title", "url", "language")  # each has a choice named ROLE_column


def heading_of(name: Any) -> str:
    """Return a column's name as text.

    In a data frame it may be a number, or a tuple with a name for each level.
    """
    return ".".join(filter(None, map(str, name))) if isinstance(name, tuple) else str(name)


def _language(spelling: Any) -> str:
    return NO_COLUMN if spelling == NO_COLUMN else require_language(spelling)


def column_option(label: str, content: str) -> Any:
    return option(
        None, label, convert=heading_of, metavar="HEADING", help=f"The column that holds {content}, or - for none."
    )


@dataclass(frozen=True)
class Reading:
    text_column: str | None = column_option("Text column", "the texts")
    title_column: str | None = column_option("Title column", "titles, which are clustered with the texts")
    url_column: str | None = column_option("Address column", "web addresses")
    language_column: str | None = column_option("Language column", "each text's language")
    input_language: str | None = option(
        None,
        "Language of the texts",
        convert=_language,
        metavar="LANGUAGE",
        help="The language that all the texts are in, such as de, or - to find each text's own.",
    )
    sheet: str | None = option(None, "Sheet", convert=str, metavar="NAME", help="The sheet of a workbook to read.")
    header: bool | None = option(None, "Header", help="Whether a table begins with a row of headings.")
    encoding: str | None = option(
        None, "Encoding", metavar="NAME", help="The encoding of a text file, such as utf-8 or gbk."
    )

    @classmethod
    def of(cls, choices: Mapping[str, Any]) -> "Reading":
        """Return a `Reading` from keywords or flags, after validating them."""
        known = declared(cls)
        require_known(choices, known, "reading choice")
        return cls(**{name: known[name].parse(name, v) for name, v in choices.items() if v not in (None, "")})

    @property
    def made(self) -> dict[str, Any]:
        """The settings that the user gave, by name."""
        return {name: value for name, value in vars(self).items() if value is not None}

    @property
    def columns(self) -> dict[str, str]:
        """The heading of each role for which the user chose a column."""
        return {role: heading for role in ROLES if (heading := getattr(self, f"{role}_column"))}

    def with_columns(self, columns: Mapping[str, str | None]) -> "Reading":
        choices: dict[str, Any] = {f"{role}_column": heading for role, heading in columns.items()}
        return replace(self, **choices)

    def over(self, defaults: "Reading") -> "Reading":
        """Return these settings, with `defaults` filling in those that are None."""
        return replace(defaults, **self.made)


AUTOMATIC = Reading()
