"""What the panes show of a result, each part computed once and cached."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from crosstopic import insights
from crosstopic.data.clusters import Cluster
from crosstopic.data.documents import Collection
from crosstopic.display.digest import Digest, digest
from crosstopic.display.outline import Limits, Outline, outline
from crosstopic.display.ranks import best_first
from crosstopic.exports.columns import optional_columns
from crosstopic.formatting import counted, listed
from crosstopic.insights.breakdowns import grouping_columns
from crosstopic.languages import UNDETERMINED, language_name
from crosstopic.result import Result
from crosstopic.settings.clustering import MOST_CLUSTERS
from crosstopic.settings.columns import ColumnSettings
from crosstopic.translation.collections import lacking
from crosstopic_dashboard.focus import Focus

_MAX_LANGUAGES_NAMED = 3
_MAIN_LANGUAGE_SHARE = 0.9


@dataclass(frozen=True, eq=False)
class Columns:
    """The columns that the controls offer. They are the same for every clustering of a collection."""

    collection: Collection
    questions: ColumnSettings  # the user's choices among them
    groupings: list[str]
    optional: list[str]  # those that a report can leave out

    @classmethod
    def of(cls, result: Result) -> "Columns":
        return cls(result.collection, result.questions, grouping_columns(result), optional_columns(result))


@dataclass(eq=False)
class View:
    result: Result
    columns: Columns
    previews: dict[int | None, str] = field(default_factory=dict, init=False)  # HTML, by topic
    _filtered: tuple[object, frozenset[int] | None] = field(default=(None, None), init=False)

    @cached_property
    def paths(self) -> dict[int, tuple[Cluster, ...]]:
        return {path[-1].id: path for path in self.result.walk()}

    @cached_property
    def outline(self) -> Outline:
        return outline(self.result, Limits(open_topics=0, topics=MOST_CLUSTERS))

    @cached_property
    def digest(self) -> Digest:
        return digest(self.result)

    @cached_property
    def lone_languages(self) -> dict[int, str]:
        return {cluster.id: language_name(code) for cluster, code in insights.one_language_topics(self.result)}

    @cached_property
    def main_language(self) -> str | None:
        """The language of nearly all the texts, if there is one. It is not marked on each text."""
        known = Counter(code for code in self.result.languages if code != UNDETERMINED)
        return next((code for code, rows in known.items() if rows > _MAIN_LANGUAGE_SHARE * known.total()), None)

    @cached_property
    def lacks_translations(self) -> bool:
        collection, reader = self.result.collection, self.result.settings.language
        if collection.is_split:  # clustering translates only the points, and not the texts around them
            return not set(collection.languages) <= {reader, UNDETERMINED}
        rows = lacking(collection, [reader])
        return any(self.result.languages[row] != UNDETERMINED for row, _ in rows)

    @cached_property
    def about(self) -> str:
        result = self.result
        size = f"{counted(result.size, 'text')} in {counted(len(result.clusters), 'topic')}"
        if result.baseline:
            size += f", compared with {counted(result.baseline.size, 'earlier text')}"
        return " · ".join(
            filter(None, [size, listed(self.outline.languages, _MAX_LANGUAGES_NAMED, "more language")])
        )

    def rows_in(self, focus: Focus) -> frozenset[int] | None:
        """Return the rows that pass a chart's selection and the filter, or None if there is neither."""
        words = "" if focus.by_meaning else focus.words.strip()
        if self._filtered[0] != (key := (focus.part, words)):
            rows = focus.part.rows if focus.part else range(len(self.result.documents))
            left = frozenset(insights.filter_rows(self.result, rows, words)) if focus.part or words else None
            self._filtered = key, left
        return self._filtered[1]

    def in_order(self, rows: Sequence[int]) -> Sequence[int]:
        """Return a search's rows in the engine's order, and other rows as they are."""
        return best_first(self.result, rows, self.outline.ranks) if self.outline.ranks else rows

    def title(self, id: int) -> str:
        return " › ".join(cluster.label for cluster in self.paths.get(id, (self.result.other,)))
