"""The figures of a review: the topics' shares, and how far the review has come."""

from dataclasses import asdict, dataclass, fields
from typing import TYPE_CHECKING

from crosstopic.analysis.classifying import topics_of
from crosstopic.categories.shares import FEWEST_CHECKED
from crosstopic.data.classifier import CheckedShare
from crosstopic.formatting import counted
from crosstopic.result import Result

if TYPE_CHECKING:
    import pandas as pd

_BATCH = 50  # rows, for which the gain of more checking is foretold
_MIN_GAIN = 0.005  # more checking is worth it while a batch narrows the widest margin by this much


@dataclass(frozen=True)
class Status:
    """The counts are of documents, each counted by the answer that holds for it."""

    taught: int
    by_model: int
    checked: int
    unanswered: int  # distinct texts that no person has answered
    margin: float | None  # half the widest interval; None until all the shares are checked
    more_to_check: int  # 0 if more checking would gain little
    margin_after: float | None  # the margin to expect after those
    advice: str


def shares(result: Result) -> "pd.DataFrame":
    """Return a frame with a row for each topic, by id: label, size, share, low, high, and its precision.

    `size` is the number of input rows that the topic has. After a check, `share` is corrected by the random
    sample, and `low` and `high` are its 95% interval. Of the sampled rows, the classifier had put `checked` in the
    topic, and `precision` is the part of those that was right. Before a check, the intervals are missing.
    """
    import pandas as pd

    rows = []
    for topic in topics_of(result):
        size, checked = result.membership.size_of(topic.id), result.checked.get(topic.id)
        figures = asdict(checked) if checked else {"share": size / result.size, "checked": 0}
        rows.append({"id": topic.id, "label": topic.label, "size": size, **figures})
    figures_in_order = [figure.name for figure in fields(CheckedShare)]
    table = pd.DataFrame(rows, columns=["id", "label", "size", *figures_in_order]).set_index("id")
    table = table.astype(dict.fromkeys(figures_in_order, float) | {"checked": int})
    return table.sort_values("share", ascending=False, kind="stable")


def status(result: Result) -> Status:
    """Return the numbers of answers, and whether more checking is worth it."""
    answers = {
        answer.row: answer for answer in sorted(result.answers, key=lambda answer: not answer.model)
    }.values()
    by_model, checked = sum(bool(a.model) for a in answers), sum(a.is_check for a in answers)
    corpus = result.features().corpus
    unanswered = len(corpus) - len(set(corpus.position[[a.row for a in answers if not a.model]].tolist()))
    counts = len(answers) - by_model - checked, by_model, checked, unanswered
    if not result.checked or len(result.checked) < len(topics_of(result)):
        complete = result.count(a.row for a in answers if a.is_check and not a.unasked)
        more = min(max(FEWEST_CHECKED - complete, 1), unanswered + sum(bool(a.unasked) for a in answers))
        advice = f"Check {counted(more, 'random row')} to get an interval for every share." if more else ""
        return Status(*counts, None, more, None, advice)
    margin = max(share.high - share.low for share in result.checked.values()) / 2
    more = min(_BATCH, unanswered)
    after = margin * (checked / (checked + more) * (1 - more / max(unanswered, 1))) ** 0.5
    advice = f"Every share is known to within {100 * margin:.1f} points."
    if margin - after < _MIN_GAIN:
        return Status(*counts, margin, 0, margin, f"{advice} More checking would gain little.")
    advice += f" Checking {counted(more, 'more row')} would make that about {100 * after:.1f}."
    return Status(*counts, margin, more, after, advice)
