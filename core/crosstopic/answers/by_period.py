"""Comparing each topic's share with its share in the earlier period."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from crosstopic.analysis.analysis import Analysis, AnyAnalysis
from crosstopic.answers.by_mix import Groups, explaining_mix
from crosstopic.answers.rows import Rows
from crosstopic.answers.significance import Finding, Tested, chance_of_more
from crosstopic.answers.vouching import corrected
from crosstopic.columns.deciding import columns_of
from crosstopic.columns.repeats import repeated_rows
from crosstopic.columns.table import Numbers
from crosstopic.data.baseline import EARLIER_RATE, Baseline
from crosstopic.data.clusters import OTHER
from crosstopic.errors import CrosstopicError
from crosstopic.formatting import counted, per_cent

_MOST_COUNTED_SHARE_CHANGE = 0.05  # above this, two periods' shares of all rows are not comparable


@dataclass(frozen=True)
class Change:
    id: int
    label: str
    is_new: bool
    size: int  # counted input rows in this period
    earlier_size: int | None  # None for a part of a topic that was split since
    share: float
    earlier_share: float | None


class _Members(NamedTuple):
    id: int
    label: str
    is_new: bool
    now: Collection[int]
    earlier: Collection[int] | None


def with_earlier_rows(new: AnyAnalysis, old: Analysis) -> AnyAnalysis:
    """Return the result of `assign` with a complete baseline, so that both periods are counted in the same way.

    It adds the earlier rows that are not counted, the rows that both periods have, and the earlier group columns.
    """
    assert new.baseline
    earlier, now = columns_of(old), columns_of(new).contents.table
    table = earlier.contents.table
    is_known = repeated_rows([*table.documents, *now.documents])[len(table) :] & ~repeated_rows(now.documents)
    baseline = replace(
        new.baseline,
        uncounted=np.flatnonzero(~_counted_now(old)).tolist(),
        seen=np.flatnonzero(is_known).tolist(),
        groups={heading: table.cells(heading) for heading in earlier.grouped if heading in now.headings},
    )
    said = f"The earlier period already held {counted(len(baseline.seen), 'row')}. Changes leave them out."
    rating, asked = earlier.rating.read, new.questions
    if rating and rating.lowest_is_best and rating.column in now.headings:  # too few new texts may not show this
        asked = replace(asked, rating_column=rating.column, best_rating="lowest")
    return replace(new, baseline=baseline, questions=asked, notices=(*new.notices, *[said] * bool(baseline.seen)))


def has_comparable_sizes(result: Analysis) -> bool:
    """Return whether shares of all rows can be compared between the periods.

    They cannot if the share of uncounted rows changed: with fewer blank rows, every topic's share rises.
    """
    return (
        abs(float(_counted_now(result).mean() - _counted_before(_baseline(result)).mean()))
        <= _MOST_COUNTED_SHARE_CHANGE
    )


def changes_of(result: Analysis) -> list[Change]:
    """Return this period's topics, then the earlier ones that got no text, then Other."""
    now, before = _counted_now(result), _counted_before(_baseline(result))
    changes = []
    for id, label, is_new, rows, earlier_rows in _members(result):
        size = int(now[list(rows)].sum())
        earlier = None if earlier_rows is None else int(before[list(earlier_rows)].sum())
        earlier_share = None if earlier is None else corrected(result, id, earlier / max(1, before.sum()))
        share = corrected(result, id, size / max(1, now.sum()))
        changes.append(Change(id, label, is_new, size, earlier, share, earlier_share))
    return [change for change in changes if change.id != OTHER or change.size or change.earlier_size]


def change_findings(rows: Rows, groups: Sequence[Groups]) -> list[Tested]:
    """Return the possible findings on changes: new topics first, then the largest rise."""
    result, baseline = rows.result, _baseline(rows.result)
    changes = [change for change in changes_of(result) if change.id != OTHER and change.earlier_size is not None]
    is_counted = np.concatenate([_counted_before(baseline), _counted_now(result)])
    is_now = (np.arange(len(is_counted)) >= baseline.size)[is_counted]
    size, earlier_size = int(is_now.sum()), int((~is_now).sum())
    if not size or not earlier_size:
        return []
    now, before = (np.array([getattr(c, name) for c in changes], int) for name in ("size", "earlier_size"))
    # A new topic was selected for being rare before, which biases the test. So it is tested against the earlier
    # count that a new subject may have had. It cannot have fallen, so its test is one-sided.
    is_new = np.array([change.is_new for change in changes], bool)
    at_most = np.where(is_new, (EARLIER_RATE * now * earlier_size / size).astype(int), before)
    rise = chance_of_more(now, np.array(size), now + at_most, size + earlier_size)
    fall = chance_of_more(before, np.array(earlier_size), now + before, size + earlier_size)
    chances, found = np.where(is_new, rise, 2 * np.minimum(rise, fall)) * len(changes), []
    mixes = [
        one._replace(cells=np.concatenate([np.array(earlier, object), one.cells])[is_counted])
        for one in groups
        if (earlier := baseline.groups.get(one.column))
    ]
    members = {topic.id: topic for topic in _members(result)}
    for n in np.flatnonzero(chances < 1):
        finding, topic = _finding(changes[n], float(chances[n])), members[changes[n].id]
        has_topic = np.zeros(len(is_counted), bool)
        has_topic[[*(topic.earlier or ()), *(baseline.size + row for row in topic.now)]] = True
        is_high = is_now if finding.value > finding.against else ~is_now
        found.append(
            Tested(finding, mix="" if topic.is_new else explaining_mix(has_topic[is_counted], is_high, mixes))
        )
    return sorted(found, key=lambda one: (one.finding.kind != "new", one.finding.against - one.finding.value))


def _finding(change: Change, chance: float) -> Finding:
    share, earlier = change.share, change.earlier_share or 0.0
    words = (
        f"is new, with {counted(change.size, 'text')}: {per_cent(share)} of this period's"
        if change.is_new
        else f"{'rose' if share > earlier else 'fell'} from {per_cent(earlier)} of the texts in the earlier "
        f"period to {per_cent(share)} in this one"
    )
    kind = "new" if change.is_new else "change"
    return Finding(kind, change.id, f"“{change.label}” {words}.", "", share, earlier, chance)  # type: ignore[arg-type]


def _members(result: Analysis) -> list[_Members]:
    baseline, present = _baseline(result), [topic.id for topic in result.clusters]
    *now, other = (
        _Members(
            t.id, t.label, t.id != OTHER and result.is_new(t), result.rows_of(t), baseline.earlier_rows(t, present)
        )
        for t in (*result.clusters, result.other)
    )
    filled = {OTHER, *baseline.placed, *present}
    gone = [_Members(t.id, t.label, False, (), t.rows) for t in baseline.topics if t.rows and t.id not in filled]
    return [*now, *gone, other]


def _baseline(result: Analysis) -> Baseline:
    if not result.baseline:
        raise CrosstopicError("There is no earlier period to compare with. Assign new texts to an analysis first.")
    return result.baseline


def _counted_now(result: Analysis) -> Numbers:
    is_counted = columns_of(result).contents.is_counted.copy()
    is_counted[result.baseline.seen if result.baseline else []] = False
    return is_counted


def _counted_before(baseline: Baseline) -> Numbers:
    return ~np.isin(np.arange(baseline.size), baseline.uncounted)
