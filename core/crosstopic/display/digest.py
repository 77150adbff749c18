"""A result's findings, with the figures behind them, in the order in which they are shown."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from crosstopic.analysis.analysis import Analysis
from crosstopic.answers.by_period import Change, changes_of
from crosstopic.answers.by_rating import ratings_of
from crosstopic.answers.gathering import answers_of
from crosstopic.answers.ranking import ranked
from crosstopic.answers.rows import counted_rows
from crosstopic.answers.significance import Finding
from crosstopic.columns.deciding import Columns, columns_of
from crosstopic.columns.notes import Note
from crosstopic.data.clusters import Cluster


class Pull(NamedTuple):
    topic: Cluster
    rated: int  # input rows
    mean: float
    pull: float  # the overall mean minus the mean without the topic
    is_finding: bool

    @property
    def signed(self) -> str:
        return f"{self.pull:+.2f}" if round(self.pull, 2) else "0.00"


@dataclass(frozen=True)
class Digest:
    columns: Columns
    findings: list[Finding]  # those that add most first
    notes: list[Note]
    is_tested: bool  # and no finding is left out
    changes: list[Change]
    pulls: list[Pull]  # the most harmful first
    mean: float | None  # of all ratings

    @property
    def questions(self) -> list[str]:
        return [note.text for note in self.notes if note.is_question]

    @property
    def remarks(self) -> list[str]:
        """The notes that are not questions."""
        return [note.text for note in self.notes if not note.is_question]

    @property
    def verdict(self) -> str:
        """The sentence to show if there are no findings."""
        if self.findings or (self.notes and not self.is_tested):
            return ""
        if not self.is_tested:
            return "Nothing was tested, since no column of ratings, dates or groups is in use."
        opening = "In what was tested, no" if self.questions else "No"
        return f"{opening} difference is larger than chance would make it."

    @property
    def pulls_title(self) -> str:
        if self.columns.rating.read and self.columns.rating.read.lowest_is_best:
            return "What makes the rating worse, and what makes it better"
        return "What pulls the rating down, and what lifts it"


def digest(result: Analysis) -> Digest:
    columns, (tested, notes, is_tested) = columns_of(result), answers_of(result)
    shown, left_out = ranked(result, tested)
    notes, is_tested = notes + left_out, is_tested and not left_out
    changes = changes_of(result) if result.baseline else []
    if not (rating := columns.rating.read):
        return Digest(columns, shown, notes, is_tested, changes, [], None)
    ratings = ratings_of(counted_rows(result), rating)
    certain = {one.finding.topic for one in tested if one.finding.kind == "rating"}
    figures = zip(
        result.groups, ratings.rated.tolist(), ratings.means.tolist(), ratings.pulls.tolist(), strict=True
    )
    pulls = [Pull(t, n, mean, pull, t.id in certain) for t, n, mean, pull in figures if n and not math.isnan(pull)]
    pulls.sort(key=lambda pull: pull.pull, reverse=rating.lowest_is_best)
    return Digest(columns, shown, notes, is_tested, changes, pulls, ratings.mean)
