"""Measures what a column's cells hold: numbers, URLs, names or prose."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from crosstopic.languages import LETTER
from crosstopic.reading.table import Table, cell_text

SAMPLE_ROWS = 300
_MAX_CELL_CHARACTERS = 1000  # the rest of a cell is ignored
_MIN_WORDS_PER_CELL = 2.5  # names and categories have fewer
_MAX_CAPITALISED_SHARE = 0.7  # of the words in prose: German stays below it, names and citations do not
_SCRIPT_WITHOUT_SPACES = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]")
_NUMBER_START = re.compile(r"[-+(#$€£¥\s]*\d")
_NO_VALUE = {"", "-", "?", "na", "n/a", "nan", "null", "none", "#n/a", "unknown"}


@dataclass(frozen=True)
class Profile:
    """Statistics of one column's cells."""

    filled: int = 0  # cells that are not empty
    distinct: int = 0
    total_words: float = 0  # in the distinct cells
    addresses: int = 0
    capitalised: float = 0  # share of the words

    @property
    def words(self) -> float:
        return self.total_words / max(self.distinct, 1)

    @property
    def is_wordy(self) -> bool:
        """Return whether the cells have several words on average, and most are distinct."""
        return self.words >= _MIN_WORDS_PER_CELL and 2 * self.distinct > self.filled

    @property
    def is_prose(self) -> bool:
        return self.is_wordy and self.capitalised < _MAX_CAPITALISED_SHARE

    @property
    def holds_categories(self) -> bool:
        """Return whether the cells are single words that repeat."""
        return 0 < self.words <= 1 and 3 * self.distinct <= self.filled

    @property
    def holds_urls(self) -> bool:
        return 2 * self.addresses > self.filled and self.words < 1


class Profiles(dict[str, Profile]):
    """The `Profile` of each column, by heading. Each is computed on first use, from a sample of the rows."""

    def __init__(self, table: Table) -> None:
        self._rows = table.rows[:: max(1, len(table.rows) // SAMPLE_ROWS)]

    def cells(self, heading: str) -> list[str]:
        return [text for row in self._rows if (text := cell_text(row.get(heading)))]

    def __missing__(self, heading: str) -> Profile:
        self[heading] = profile_of(self.cells(heading))
        return self[heading]


def profile_of(cells: Iterable[str]) -> Profile:
    filled = [cell[:_MAX_CELL_CHARACTERS] for cell in cells if cell]
    distinct = [cell for cell in set(filled) if not is_numeric(cell)]
    # Skip cells that are all in capitals: there a capital does not mark a name.
    initials = [word[0] for cell in distinct if not cell.isupper() for word in cell.split() if word[0].isalpha()]
    return Profile(
        len(filled),
        len(set(filled)),
        sum(map(word_count, distinct)),
        sum(map(is_url, filled)),
        sum(map(str.isupper, initials)) / max(len(initials), 1),
    )


def word_count(text: str) -> float:
    """Return the approximate number of words, in any script. A URL or a number counts as 0."""
    if is_url(text):
        return 0
    text = text[:_MAX_CELL_CHARACTERS]
    spaced = sum(map(bool, map(LETTER.search, text.split())))
    return spaced if text.isascii() else spaced + len(_SCRIPT_WITHOUT_SPACES.findall(text)) / 2


def is_url(cell: str) -> bool:
    return cell.startswith(("http://", "https://")) and " " not in cell


def is_numeric(cell: str) -> bool:
    """Return whether the cell is a number, an amount, a date or a time."""
    return bool(_NUMBER_START.match(cell)) and sum(map(str.isdigit, cell)) > sum(map(str.isalpha, cell))


def has_value(cell: str) -> bool:
    return cell.strip().casefold() not in _NO_VALUE


def is_question(cell: str) -> bool:
    return any(mark in cell for mark in "?？؟")
