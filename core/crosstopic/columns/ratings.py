"""Reading the rating column: its scale, its codes for "no answer", and which end of the scale is best."""

import math
import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from crosstopic.columns import headings
from crosstopic.columns.marks import Mark, is_no_answer, is_on_a_worded_scale, read_marks
from crosstopic.columns.notes import Note, Unclear
from crosstopic.columns.ordering import STARS
from crosstopic.columns.table import Numbers, Table
from crosstopic.columns.tone import tone
from crosstopic.errors import CrosstopicError
from crosstopic.formatting import counted, listed, shortened
from crosstopic.settings.columns import ColumnSettings, scale_ends

_LEAST_READABLE_SHARE = 0.8  # of a column's answers, for it to hold ratings
_HIGHEST_USUAL_RATING = 10  # a higher number counts votes or relevance, unless the cell gives its scale
_MOST_STEPS = 21  # half points from 0 to 10
_MOST_OUTLIER_VALUES = 2  # distinct numbers outside the scale, which may be codes or typing errors
_CODE = re.compile(r"[6-9]{2,}|9+5")  # such as 77, 98 and 999
_SCALE_IN_HEADING = re.compile(r"(?<![\w.-])([01]) ?(?:-|–|to|bis|à|a) ?([3-9]|10|100)(?!\w)")
_MOST_TEXTS_FOR_SENTIMENT = 2000
# Thresholds for the correlation between the ratings and the sentiment of their texts.
_CLEAR_Z_SCORE = 3
_WEAK_Z_SCORE = 1.5


@dataclass(frozen=True, eq=False)
class Rating:
    column: str
    title: str  # what a reader knows the column as
    values: Numbers  # by input row; NaN where it has none
    low: float
    high: float
    lowest_is_best: bool
    steps: list[str]  # the cells that hold a rating, from the worst to the best
    note: Note

    @property
    def scale(self) -> str:
        return f"{self.low:g} to {self.high:g}, where {self.low if self.lowest_is_best else self.high:g} is best"


def likeliest_rating_columns(table: Table) -> list[str]:
    """Return the column that most likely holds the writers' own ratings, or several if it is unclear."""
    ranks = {heading: rank for heading in table.headings if (rank := _rank(table, heading))}
    return [heading for heading, rank in ranks.items() if rank == max(ranks.values())]


def rating_in(table: Table, column: str, asked: ColumnSettings) -> Rating:
    cells, title = table.cells(column), table.titled(column)
    marks, out_of = _on_one_scale(read_marks(cells), cells, title, asked.rating_scale)
    ends = scale_ends(asked.rating_scale) if asked.rating_scale else _declared_ends(title)
    if not ends and marks:
        ends = _detected_ends(marks.values(), title, out_of)
    if not ends or not (marks := {cell: mark for cell, mark in marks.items() if ends[0] <= mark.value <= ends[1]}):
        raise CrosstopicError(
            f"The column “{title}” holds no ratings. Choose numbers or stars with `rating_column`."
        )
    values = np.array([marks[cell].value if cell in marks else np.nan for cell in cells])
    if asked.best_rating:
        lowest_is_best, reason = asked.best_rating == "lowest", "as was set"
    else:
        lowest_is_best, reason = _direction(table, title, marks, values)
    steps = sorted(marks, key=lambda cell: (marks[cell].value, cell), reverse=lowest_is_best)
    said = (
        f"The ratings in “{title}” run from {ends[0]:g} to {ends[1]:g}, and the "
        f"{'lowest' if lowest_is_best else 'highest'} is best, {reason}."
    )
    if len({mark.out_of for mark in marks.values()} - {None}) > 1:
        said += " Those on other scales were converted."
    if not any(map(str.isdigit, steps[0])) and marks[steps[0]].label:
        said += f" Its answers were numbered in order, from “{steps[0]}” to “{steps[-1]}”."
    if left_out := Counter(sorted(cell for cell in cells if cell and cell not in marks)):
        examples = listed([f"“{shortened(cell, 30)}”" for cell, _ in left_out.most_common()], 3)
        said += f" Left out as no answer: {counted(left_out.total(), 'row')} with {examples}."
    return Rating(column, title, values, *ends, lowest_is_best, steps, Note(said, (column,)))


def _rank(table: Table, heading: str) -> tuple[bool, ...] | None:
    """Return a sort key that is highest for the overall rating, or None if the column holds no ratings."""
    words = headings.spaced(table.titled(heading))
    if headings.NOT_AN_OPINION.search(words) and len(words.split()) <= 3:  # a longer heading is a question
        return None
    cells, is_rating = table.sample(heading), bool(headings.RATING.search(words))
    is_sure = is_rating or bool(headings.STARS.search(words)) or all(map(STARS.fullmatch, cells))
    is_named = is_sure or bool(headings.SCORE.search(words) or headings.GRADE.search(words))
    if not (is_named or is_on_a_worded_scale(cells)) or not _is_a_scale(cells, may_reach_100=is_rating):
        return None
    return bool(headings.OVERALL.search(words)), is_sure, is_named, len(words.split()) == 1


def _is_a_scale(cells: Sequence[str], may_reach_100: bool) -> bool:
    """Return whether the cells are a few small numbers, unlike counts of votes or a search engine's scores."""
    marks = read_marks(cells)
    if sum(cell in marks for cell in cells) < _LEAST_READABLE_SHARE * sum(
        not is_no_answer(cell) for cell in cells
    ):
        return False
    if any(mark.out_of for mark in marks.values()):
        return len(set(marks.values())) > 1
    values = {mark.value for mark in marks.values() if not _is_code(mark.value)}
    steps = {value for value in values if abs(value) <= (100 if may_reach_100 else _HIGHEST_USUAL_RATING)}
    return (
        len(steps) > 1
        and len(values - steps) <= _MOST_OUTLIER_VALUES
        and (may_reach_100 or len(steps) <= _MOST_STEPS)
    )


def _on_one_scale(
    marks: dict[str, Mark], cells: Sequence[str], column: str, scale: str | None
) -> tuple[dict[str, Mark], float | None]:
    """Return the ratings converted to one scale, and the top of that scale (None if no cell states one).

    Ratings such as 4/5 and 8/10 are converted to the scale that the user set, or else to the most frequent one.
    """
    tops = Counter(sorted(top for cell in cells if cell in marks and (top := marks[cell].out_of)))
    if not tops:
        return marks, None
    top = scale_ends(scale)[1] if scale else tops.most_common(1)[0][0]
    bare = [
        cell for cell, mark in marks.items() if not mark.out_of and mark.value >= 0 and not STARS.fullmatch(cell)
    ]
    if len(tops) > 1 and bare and not scale:
        raise Unclear(
            f"“{column}” mixes scales, and “{min(bare)}” does not say its own. Give that with `rating_scale`."
        )
    return {
        cell: mark._replace(value=mark.value * top / mark.out_of) if mark.out_of else mark
        for cell, mark in marks.items()
    }, top


def _declared_ends(column: str) -> tuple[float, float] | None:
    """Return the ends of the scale from a heading such as "Rating (1-5)", or None."""
    found = _SCALE_IN_HEADING.search(column.replace("_", " "))
    return (float(found[1]), float(found[2])) if found else None


def _is_code(value: float) -> bool:
    return bool(_CODE.fullmatch(f"{abs(value):g}"))


def _detected_ends(marks: Collection[Mark], column: str, out_of: float | None) -> tuple[float, float]:
    """Return the ends of the scale, without the codes that surveys use for "no answer", such as -1, 9 and 99."""
    values = sorted({mark.value for mark in marks})
    if out_of:
        return min(1, *(mark.value for mark in marks if mark.out_of)), out_of
    plain = [value for value in values if not _is_code(value)] or values
    usual = [value for value in plain if value <= _HIGHEST_USUAL_RATING]
    doubtful: list[float] = []
    if len(usual) > _MOST_OUTLIER_VALUES >= len(plain) - len(usual):
        doubtful, values = [value for value in plain if value not in usual], usual
    elif usual == plain:
        values = usual
    else:  # on a scale up to 100, 99 is a rating
        values = [value for value in values if value <= 100 or value in plain]
    below = [value for value in values if value < 8]
    if len(below) > 2 and below[-1] + 1 < min(values[len(below) :], default=0) and values[-1] <= 9:
        doubtful += [] if below[-1] in (4, 5) else values[-1:]
        values = below
    if values[0] < 0 and -values[-1] not in values and values[-1] > 0:  # a scale around zero is symmetric
        doubtful += [-1] if {-1, 0} <= set(values) and (-2 in values or values[-1] <= 3) else []
        values = [value for value in values if value >= 0]
    values = [value for value in values if value >= -abs(values[-1])] if values[-1] > 0 else values
    labelled = {mark.value for mark in marks if mark.label}
    if values[0] == 0 and values[-1] in (5, 6, 7) and 0 not in labelled:
        doubtful.append(0)
    if doubtful:
        raise Unclear(
            f"In “{column}”, {doubtful[0]:g} could be a rating or a code for no answer. "
            "Give the lowest and the highest rating with `rating_scale`."
        )
    return min(values[0], 1), math.ceil(values[-1])


def _direction(table: Table, column: str, marks: dict[str, Mark], values: Numbers) -> tuple[bool, str]:
    """Return whether the lowest rating is the best, and why.

    The labels decide, then the heading, then the texts.
    """
    words, languages = headings.spaced(column), ["en", *table.common_languages[:3]]
    labels = {(mark.value, tone(mark.label, languages)) for mark in marks.values() if mark.label}
    if any(sign for _, sign in labels):
        unlabelled = {(mark.value, 0) for mark in marks.values() if not mark.label}
        if evidence := _correlation_z_score(labels | unlabelled):
            return evidence < 0, "as its labels say"
    if headings.STARS.search(words) or any(mark.out_of or STARS.fullmatch(cell) for cell, mark in marks.items()):
        return False, "as usual"
    rated = np.flatnonzero(~np.isnan(values) & table.has_text).tolist()
    texts = sorted({(table.documents[row].text, values[row], table.languages[row]) for row in rated})
    texts = texts[:: 1 + len(texts) // _MOST_TEXTS_FOR_SENTIMENT]
    evidence = _correlation_z_score([(value, tone(text, [language])) for text, value, language in texts])
    if abs(evidence) >= _CLEAR_Z_SCORE:
        return evidence < 0, "as the texts show"
    if evidence < (_WEAK_Z_SCORE if headings.GRADE.search(words) else -_WEAK_Z_SCORE):
        raise Unclear(
            f"In “{column}”, the lowest or the highest rating could be the best. Say which with `best_rating`."
        )
    return False, "as usual"


def _correlation_z_score(pairs: Collection[tuple[float, int]]) -> float:
    """Return the z-score of the correlation between ratings and sentiment, or 0 if either is constant."""
    columns = np.array(sorted(pairs), float).reshape(-1, 2).T
    if len(pairs) < 2 or not np.ptp(columns, axis=1).all():
        return 0
    return round(float(np.corrcoef(columns)[0, 1]) * math.sqrt(len(pairs)), 6)
