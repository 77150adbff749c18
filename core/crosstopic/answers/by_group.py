"""Finding the groups and languages in which a topic is more common than elsewhere."""

from collections import Counter
from collections.abc import Sequence
from itertools import compress

import numpy as np

from crosstopic.answers.rows import Rows
from crosstopic.answers.significance import Finding, Tested, chance_of_more
from crosstopic.answers.vouching import corrected
from crosstopic.formatting import per_cent, shortened
from crosstopic.languages import language_name

_FEWEST_ROWS = 5  # smaller groups are not tested, so they add nothing to the Bonferroni correction
_MOST_GROUPS = 200
_LONGEST_NAME = 60


def has_testable_groups(rows: Rows, cells: Sequence[str]) -> bool:
    return bool(_testable_groups(rows, cells))


def _testable_groups(rows: Rows, cells: Sequence[str]) -> list[str]:
    common = Counter(sorted(filter(None, compress(cells, rows.is_counted)))).most_common(_MOST_GROUPS)
    return [group for group, size in common if size >= _FEWEST_ROWS and len(common) > 1]


def group_findings(rows: Rows, cells: Sequence[str], column: str) -> list[Tested]:
    """Return the groups in which a topic may be significantly more common.

    If `column` is empty, the cells are languages. Rows with an empty cell are left out of both sides of the test.
    """
    groups = _testable_groups(rows, cells)
    number, topics = {group: n for n, group in enumerate(groups)}, rows.result.clusters
    numbers = np.array([number.get(cell, len(groups)) if cell else -1 for cell in cells])
    counts, sizes = rows.counted_by(numbers)
    totals, known = counts.sum(axis=1, keepdims=True), int(sizes.sum())
    chances = (
        chance_of_more(counts, sizes, totals, known)[: len(topics), : len(groups)] * len(topics) * len(groups)
    )
    found = []
    for n, group in np.argwhere(chances < 1):
        as_sorted = counts[n, group] / sizes[group], (totals[n, 0] - counts[n, group]) / (known - sizes[group])
        share, rest = (corrected(rows.result, topics[n].id, one) for one in as_sorted)
        name, title = groups[group], rows.result.collection.titled(column)
        where = f"where “{title}” is “{shortened(name, _LONGEST_NAME)}”" if column else f"in {language_name(name)}"
        sentence = (
            f"“{topics[n].label}” is more common {where}: {per_cent(share)} of those {sizes[group]:,} texts, "
            f"against {per_cent(rest)} of the others."
        )
        chance = float(chances[n, group])
        finding = Finding("group" if column else "language", topics[n].id, sentence, column, share, rest, chance)
        found.append(Tested(finding, numbers == group))
    return sorted(found, key=lambda one: one.finding.chance)
