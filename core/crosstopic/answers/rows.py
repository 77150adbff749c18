"""The membership table as a sparse matrix for the tests.

Rows without text and duplicate records are not counted.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from scipy import sparse

from crosstopic.analysis.analysis import Analysis
from crosstopic.columns.deciding import columns_of
from crosstopic.columns.table import Numbers

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False)
class Rows:
    result: Analysis
    is_counted: Numbers  # by input row
    # (groups, rows): 1 where a counted row has the topic. Other is last, if it has rows.
    mentions: sparse.csr_array

    def having(self, topic: int) -> Numbers:
        """Return for each row whether it has the topic with this index in the result's groups."""
        return np.asarray(self.mentions[[topic]].toarray()[0] > 0)

    def counted_by(self, numbers: Numbers) -> tuple[Numbers, Numbers]:
        """Return the counts of rows by topic and number, and the totals by number.

        `numbers` gives each row's group or period. A row with a negative number is not counted.
        """
        known = np.flatnonzero((numbers >= 0) & self.is_counted)
        shape = len(numbers), int(numbers.max()) + 1
        one_hot = sparse.csr_array((np.ones(len(known), np.int64), (known, numbers[known])), shape=shape)
        return (self.mentions @ one_hot).toarray(), one_hot.sum(axis=0)

    def table(self, columns: dict[Any, Sequence[Any] | Numbers]) -> "pd.DataFrame":
        """Return a row for each topic, by id, as in `Result.summary`."""
        import pandas as pd

        ids = pd.Index([group.id for group in self.result.groups], name="id")
        return pd.DataFrame({"label": [group.label for group in self.result.groups], **columns}, ids)


def counted_rows(result: Analysis) -> Rows:
    is_counted = columns_of(result).contents.is_counted
    members = [result.membership.rows_of(group.id) for group in result.groups]
    rows, starts = np.concatenate(members), np.cumsum([0, *map(len, members)])
    mentions = sparse.csr_array((is_counted[rows].astype(np.int64), rows, starts), (len(members), len(is_counted)))
    return Rows(result, is_counted, mentions)
