"""The findings that are worth a reader's time, in the order of what they add."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

import numpy as np

from crosstopic.analysis.analysis import Analysis
from crosstopic.answers.rows import counted_rows
from crosstopic.answers.significance import RISK, Finding, Tested, chance_of_overlap
from crosstopic.columns.deciding import columns_of
from crosstopic.columns.notes import Note
from crosstopic.formatting import counted, listed

_FEWEST_ROWS = 10  # of a topic, in both periods together
_LEAST_PULL = 0.025  # in standard deviations of the ratings
_FEWEST_REPEATING_FINDINGS = 4  # fewer on one column are each worth reading
_LEAST_REPEATING_LAMBDA = 0.5
_LEAST_PHI_OF_SAME_ROWS = 0.5  # Cohen's "large" correlation
_KEYWORDS = 4


def ranked(result: Analysis, tested: list[Tested]) -> tuple[list[Finding], list[Note]]:
    """Return the findings to show, and a note that counts those that add little.

    Each kind gets a turn before any gets a second. A doubtful name waits one turn more.
    """
    repeating = _repeating_columns(result, [one.finding for one in tested])
    reasons = [repeating.get(one.finding.column) or _why_it_adds_little(result, one.finding) for one in tested]
    trends = [n for n, one in enumerate(tested) if one.finding.kind == "trend"]  # the clearest first
    for place, n in enumerate(trends[1:], 1):
        if not reasons[n] and not _holds_without(
            result, tested[n], [tested[m].finding.topic for m in trends[:place]]
        ):
            reasons[n] = "shares that may have moved only because another topic's did"
    found = _joined([one for one, reason in zip(tested, reasons, strict=True) if not reason])
    doubtful = {topic.id: topic.keywords[:_KEYWORDS] for topic in result.clusters if topic.is_doubtful}
    counters, places = defaultdict[str, Iterator[int]](count), {}
    for finding in found:
        is_doubtful = finding.topic in doubtful
        places[finding] = next(counters[finding.kind]) + is_doubtful, is_doubtful
    shown = [_with_keywords(one, doubtful.get(one.topic, [])) for one in sorted(found, key=places.__getitem__)]
    left_out = [f"{counted(n, 'finding')} on {why}" for why, n in Counter(filter(None, reasons)).items()]
    return shown, [Note(f"Not listed: {'; '.join(left_out)}.")] * bool(left_out)


def _with_keywords(finding: Finding, keywords: list[str]) -> Finding:
    said = f" The name is doubtful; the keywords are {listed([f'“{word}”' for word in keywords])}."
    return replace(finding, sentence=finding.sentence + said) if keywords else finding


def _why_it_adds_little(result: Analysis, finding: Finding) -> str:
    """Return words to follow "3 findings on", or "". A topic that the user named is always worth a finding."""
    topic = next((topic for topic in result.clusters if topic.id == finding.topic), None)
    if not topic or topic.named_by == "user" or finding.kind == "new":
        return ""
    size = result.size_of(topic)
    if topic.named_by == "mixed" or size + (result.earlier_size(topic) or 0) < _FEWEST_ROWS:
        return "mixed or very small topics"
    if finding.kind == "rating" and (rating := columns_of(result).rating.read):
        harm = (finding.against - finding.value) * size / result.size * (-1 if rating.lowest_is_best else 1)
        if harm < _LEAST_PULL * np.nanstd(rating.values):  # the topics that are rated well are mostly praise
            return "topics that are rated well, or hardly move the mean"
    return ""


def _holds_without(result: Analysis, trend: Tested, topics: list[int]) -> bool:
    """Return whether the trend is still significant among the rows that have none of these topics."""
    assert trend.is_high is not None
    is_counted, rows = columns_of(result).contents.is_counted, np.arange(result.size)
    has_topic, has_other = (
        np.isin(rows, result.membership.rows_of(*ids)) for ids in ([trend.finding.topic], topics)
    )
    before, after = (
        chance_of_overlap(has_topic[some], trend.is_high[some]) for some in (is_counted, is_counted & ~has_other)
    )
    return trend.finding.chance * after <= RISK * before and after < 1


def _joined(tested: list[Tested]) -> list[Finding]:
    """Return one finding for those in which a topic stands out in much the same rows.

    A trend keeps the sentence of a group that shows it more clearly, as a faulty version of an app may.
    """
    kept: list[Tested] = []
    for one in sorted(tested, key=lambda one: one.finding.kind == "group"):
        same = next((n for n, other in enumerate(kept) if _are_on_same_rows(one, other)), None)
        if same is None:
            kept.append(one)
        elif (trend := kept[same].finding).kind == "trend" and one.finding.chance < trend.chance:
            kept[same] = kept[same]._replace(
                finding=replace(trend, sentence=f"{trend.sentence} {one.finding.sentence}")
            )
    return [one.finding for one in kept]


def _are_on_same_rows(one: Tested, other: Tested) -> bool:
    if one.finding.topic != other.finding.topic or one.is_high is None or other.is_high is None:
        return False
    return bool(np.corrcoef(one.is_high, other.is_high)[0, 1] >= _LEAST_PHI_OF_SAME_ROWS)


def _repeating_columns(result: Analysis, findings: list[Finding]) -> dict[str, str]:
    """Return the columns that say what the topics say, as a newspaper's sections do, with words for the note."""
    return {
        column: f"“{result.collection.titled(column)}”, which the topics mostly repeat"
        for column, n in Counter(finding.column for finding in findings if finding.kind == "group").items()
        if n >= _FEWEST_REPEATING_FINDINGS and _lambda(result, column) >= _LEAST_REPEATING_LAMBDA
    }


def _lambda(result: Analysis, column: str) -> float:
    """Return Goodman and Kruskal's lambda: the share of wrong guesses at the column that the topic saves."""
    cells = np.array(columns_of(result).contents.table.cells(column), object)
    groups = np.where(cells == "", -1, np.unique(cells, return_inverse=True)[1])
    counts = counted_rows(result).counted_by(groups)[0][: len(result.clusters)]
    commonest = counts.sum(axis=0).max()
    return float((counts.max(axis=1).sum() - commonest) / max(1, counts.sum() - commonest))
