"""Which input rows belong to which topics. Every count of a topic's rows is taken from this table.

A document is what was clustered. It is a whole input row or, with `split`, one point of a row. Users count input
rows: a row counts once in each topic that has any of its documents.
"""

from collections import Counter
from collections.abc import Container, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

Value = TypeVar("Value", bound=Hashable)


@dataclass(frozen=True, eq=False)
class Membership:
    """A sparse table of input rows by topics. Its columns are the topics, the sub-topics and Other, by id."""

    input_rows: Sequence[int]  # for each document, the number of its input row
    members: Mapping[int, Sequence[int]]  # for each topic id, the numbers of its documents
    is_multi_label: bool  # whether a row can have several topics, so that shares can add up to more than 1

    @cached_property
    def size(self) -> int:
        """The number of input rows."""
        return max(self.input_rows) + 1

    @cached_property
    def _rows(self) -> dict[int, list[int]]:
        return {topic: sorted(self._rows_behind(documents)) for topic, documents in self.members.items()}

    def rows_of(self, *topics: int) -> list[int]:
        """Return the input rows that have any of the topics, in ascending order."""
        return sorted({row for topic in topics for row in self._rows[topic]})

    def size_of(self, topic: int, among: Container[int] | None = None) -> int:
        """Return how many input rows have the topic. With `among`, only those documents are considered."""
        if among is None:
            return len(self._rows[topic])
        return self.count(document for document in self.members[topic] if document in among)

    def count(self, documents: Iterable[int]) -> int:
        """Return how many input rows these documents come from."""
        return len(self._rows_behind(documents))

    def count_by(self, topic: int, values: Sequence[Value], among: Container[int] | None = None) -> Counter[Value]:
        """Return how many of the topic's input rows have each value, such as each language.

        `values` has one value for each document. If the documents of one row differ, the last member decides.
        With `among`, only those documents are considered.
        """
        documents = (document for document in self.members[topic] if among is None or document in among)
        return Counter({self.input_rows[document]: values[document] for document in documents}.values())

    def topics_by_row(self, topics: Iterable[int]) -> list[list[int]]:
        """Return for each input row those of the topics that it has, in the order given."""
        found: list[list[int]] = [[] for _ in range(self.size)]
        for topic in topics:
            for row in self._rows[topic]:
                found[row].append(topic)
        return found

    def _rows_behind(self, documents: Iterable[int]) -> set[int]:
        return {self.input_rows[document] for document in documents}
