"""Finding the groups and languages in which a topic is more common than elsewhere."""

from collections import Counter
from collections.abc import Sequence
from itertools import compress

import numpy as np

from crosstopic.answers.rows import Rows
from crosstopic.answers.significance import Finding, chance_of_more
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


def group_findings(rows: Rows, cells: Sequence[str], column: str) -> list[Finding]:
    """Return the groups in which a topic may be significantly more common.

    If `column` is empty, the cells are languages. Rows with an empty cell are left out of both sides of the test.
    """
    groups = _testable_groups(rows, cells)
    number, topics = {group: n for n, group in enumerate(groups)}, rows.result.clusters
    counts, sizes = rows.counted_by(np.array([number.get(cell, len(groups)) if cell else -1 for cell in cells]))
    totals, known = counts.sum(axis=1, keepdims=True), int(sizes.sum())
    chances = (
        chance_of_more(counts, sizes, totals, known)[: len(topics), : len(groups)] * len(topics) * len(groups)
    )
    found = []
    for n, group in np.argwhere(chances < 1):
        share = float(counts[n, group] / sizes[group])
        rest = float((totals[n, 0] - counts[n, group]) / (known - sizes[group]))
        name = groups[group]
        where = f"where {column} is “{shortened(name, _LONGEST_NAME)}”" if column else f"in {language_name(name)}"
        sentence = (
            f"“{topics[n].label}” is more common {where}: {per_cent(share)} of those texts, "
            f"against {per_cent(rest)} of the others."
        )
        chance = float(chances[n, group])
        found.append(
            Finding("group" if column else "language", topics[n].id, sentence, column, share, rest, chance)
        )
    return sorted(found, key=lambda finding: finding.chance)
