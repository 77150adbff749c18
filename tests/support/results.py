"""Results with clusters that the test lays down, for whatever only shows a result."""

from crosstopic import Cluster, Document, Result
from crosstopic.data.documents import Collection
from crosstopic.settings.clustering import Settings

MARKUP = '<a href="http://example.org">$5</a> & <script>alert(1)</script> $6 %{x}'


def result_of(sizes, other=0, label="Topic {}", text="Text {}", **columns):
    """Topics of these sizes, in the rows' order, and then `other` rows in Other."""
    rows = list(range(sum(sizes) + other))
    documents = [
        Document(
            snippet=text.replace("{}", str(row)), columns={name: cells[row] for name, cells in columns.items()}
        )
        for row in rows
    ]
    clusters, start = [], 0
    for id, size in enumerate(sizes):
        name = label.replace("{}", str(id))
        words = {"en": [(name, 2.0), ("word", 1.0)]}
        clusters.append(Cluster(id, name, [name, "word"], rows[start : start + size], words))
        start += size
    return Result(Collection(documents, ["en"] * len(rows), rows, rows), Settings(), clusters)
