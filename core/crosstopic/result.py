"""What `cluster` returns: an analysis, with the ways to show it as text, as HTML and as tables."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from crosstopic.analysis.analysis import Analysis
from crosstopic.data.documents import beside_own_columns
from crosstopic.formatting import counted, shortened
from crosstopic.settings.labels import OTHER_LABEL

if TYPE_CHECKING:
    import pandas as pd

_MOST_TOPICS_IN_REPR = 5
_LONGEST_LABEL_IN_REPR = 40  # characters


@dataclass(frozen=True)
class Result(Analysis):
    """The topics of a set of texts. `Analysis` has the fields and the counts."""

    def __repr__(self) -> str:
        shown, rest = self.clusters[:_MOST_TOPICS_IN_REPR], self.clusters[_MOST_TOPICS_IN_REPR:]
        parts = [
            f"{shortened(cluster.label, _LONGEST_LABEL_IN_REPR)!r} ({self.size_of(cluster):,})"
            for cluster in shown
        ]
        parts += [f"{len(rest):,} more"] if rest else []
        parts += [f"{OTHER_LABEL} ({self.size_of(self.other):,})"] if self.other.members else []
        size = f"{counted(len(self.clusters), 'topic')} in {counted(self.size, 'text')}"
        notices = f"; {counted(len(self.notices), 'notice')}" if self.notices else ""
        return f"<Result: {size}: {', '.join(parts)}{notices}>"

    def _repr_html_(self) -> str:
        from crosstopic.display.rendering import result_html

        return result_html(self)

    def to_columns(self) -> dict[str, list[Any]]:
        """Return the input's own columns, then language, cluster, label, confidence, translations and sub-topics.

        After a review, answered_by follows. An input column with one of those names is kept as input_language
        and so on.
        """
        from crosstopic.answers.vouching import answered_by

        labels = {cluster.id: cluster.label for cluster in self.groups}
        added: dict[str, list[Any]] = {
            "language": self.languages,
            "cluster": self.assignments,
            "label": [labels[id] for id in self.assignments],
            "confidence": self.confidence,
        }
        added |= {"answered_by": answered_by(self)} if self.answers else {}
        added |= self._translation_columns()
        if any(cluster.children for cluster in self.clusters):
            added["subtopic"] = [""] * len(self.documents)
            for path in self.walk():
                subtopic = " > ".join(cluster.label for cluster in path[1:])
                for row in path[-1].members:
                    added["subtopic"][row] = subtopic
        return beside_own_columns(self.documents, added)

    def _translation_columns(self) -> dict[str, list[Any]]:
        """Return the translations, under the column names that `read` recognises as translations."""
        reader, columns = self.settings.language, {}
        if self.settings.translator:
            passages = [self.collection.translation(row, reader) for row in range(len(self.documents))]
            for part in ("title", "snippet"):
                if any(cells := [getattr(passage, part, "") for passage in passages]):
                    columns[f"{part}_{reader}"] = cells
        if any(doubts := [self.collection.doubt(row, reader) for row in range(len(self.documents))]):
            columns["translation_doubt"] = doubts
        if self.collection.untranslated:
            columns["untranslated"] = [row in self.collection.untranslated for row in range(len(self.documents))]
        return columns

    def summary(self) -> "pd.DataFrame":
        """Return a frame with a row for each topic, by id: label, size, share, keywords, and the label's fit.

        Other is last, if it has rows. Sizes are of the input rows, so after splitting the shares add up to more
        than 1. After `assign`, the columns new and earlier_share follow.
        """
        import pandas as pd

        rows = [
            (g.id, g.label, (size := self.size_of(g)), size / self.size, ", ".join(g.keywords), g.fit)
            for g in self.groups
        ]
        columns = ["id", "label", "size", "share", "keywords", "fit"]
        table = pd.DataFrame(rows, columns=columns).astype({"fit": float}).set_index("id")
        if self.baseline:
            earlier = pd.Series(list(map(self.earlier_size, self.groups)), table.index, float)
            table = table.assign(
                new=list(map(self.is_new, self.groups)), earlier_share=earlier / self.baseline.size
            )
        return table

    def to_frame(self) -> "pd.DataFrame":
        """Return a frame with a row for each document, as in `to_columns`. A pandas input's index is kept."""
        import pandas as pd

        return pd.DataFrame(self.to_columns(), self.collection.frame_index)
