"""A study's stored content, and which evaluator rates what in which order."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from crosstopic.data.documents import Passage
from crosstopic.errors import whole_number
from crosstopic.study.design import StudyDesign

CONTROL = "(control)"
SCALES = {"internal_similarity": "Internal Similarity", "external_distinctness": "External Distinctness"}
LOWEST = 1
HIGHEST = 10


class Text(NamedTuple):
    title: str
    snippet: str
    language: str
    translated_title: str
    translated_snippet: str
    doubt: str = ""  # why the translation may be wrong

    @property
    def original(self) -> Passage:
        return Passage(self.title, self.snippet)

    @property
    def is_translated(self) -> bool:
        return bool(self.translated_title or self.translated_snippet)

    @property
    def readable(self) -> Passage:
        return Passage(self.translated_title, self.translated_snippet) if self.is_translated else self.original


class Group(NamedTuple):
    label: str
    members: list[int]  # indices into the query's texts, in the random order in which they are shown


class Clustering(NamedTuple):
    methods: list[str]  # all the methods that gave this partition
    groups: list[Group]
    isim: float
    esim: float


class Query(NamedTuple):
    name: str
    query: str
    texts: list[Text]
    clusterings: list[Clustering]
    # By method, the languages of the words that it compared, the commonest first. Older studies lack this.
    compared_in: dict[str, list[str]] | None = None

    @property
    def placed(self) -> list[Text]:
        """The texts that are in a group. A text whose translation failed is in none."""
        return [self.texts[n] for group in self.clusterings[0].groups for n in group.members]


class Task(NamedTuple):
    query: int
    clustering: int


@dataclass(frozen=True)
class Study:
    name: str
    methods: list[str]
    k: int
    seed: int
    language: str
    reference: str
    scale: str
    queries_each: int
    queries: list[Query]
    # The defaults are for studies that were stored without these fields.
    shown: int = 5  # texts of each group, before a tap
    evaluators: int = 0  # as planned; more may be added
    settings: dict[str, Any] = field(default_factory=dict)  # the other settings of the clusterings
    created: str = ""  # empty until it is stored


def default_reference(methods: Sequence[str]) -> str:
    """Return Ding's method (`cltm`) if it is among the methods, and otherwise the first."""
    return "cltm" if "cltm" in methods else methods[0]


def default_queries_each(queries: int, evaluators: int) -> int:
    """Return 2 if that gives each query three evaluators, and otherwise 3; but no more than there are queries."""
    return min(queries, 2 if 2 * evaluators >= 3 * queries else 3)


def queries_for_each(design: StudyDesign, queries: int) -> int:
    if design.queries_each is None:
        return default_queries_each(queries, design.evaluators)
    return whole_number("`queries_each`", design.queries_each, 1, queries)


def assign_queries(queries: int, evaluators: int, each: int) -> list[list[int]]:
    """Return each evaluator's query numbers.

    Each evaluator gets the queries with the fewest evaluators so far. In a tie, the query that has least often
    been given together with their other queries wins.
    """
    load: Counter[int] = Counter()
    together: Counter[tuple[int, int]] = Counter()
    opened: Counter[int] = Counter()
    assigned = []
    for _ in range(evaluators):
        taken: list[int] = []
        for _ in range(each):
            costs = {
                q: (load[q], sum(together[q, other] for other in taken), q)
                for q in range(queries)
                if q not in taken
            }
            taken.append(min(costs, key=costs.__getitem__))
        load.update(taken)
        together.update((a, b) for a in taken for b in taken)
        taken.sort(key=opened.__getitem__)  # so that no query always comes first
        opened[taken[0]] += 1
        assigned.append(taken)
    return assigned


def williams_row(size: int, row: int) -> list[int]:
    """Return one row of a Williams design.

    Over all its rows, each item is equally often in each position, and equally often follows each other item.
    """
    order = [((step + 1) // 2 * (1 if step % 2 else -1) + row) % size for step in range(size)]
    return order[::-1] if size % 2 and row // size % 2 else order


def assign_tasks(study: Study, evaluators: int) -> list[list[Task]]:
    """Return each evaluator's tasks, in order.

    They do not depend on how many evaluators follow, so more can be added later.
    """
    # One shuffle for all queries, and one running row number, balance the order over the whole study.
    names = [*study.methods, CONTROL]
    random.Random(study.seed).shuffle(names)
    row, assigned = 0, []
    for queries in assign_queries(len(study.queries), evaluators, study.queries_each):
        tasks = []
        for query in queries:
            index = {name: n for n, c in enumerate(study.queries[query].clusterings) for name in c.methods}
            tasks += [
                Task(query, n) for n in dict.fromkeys(index[names[item]] for item in williams_row(len(names), row))
            ]
            row += 1
        assigned.append(tasks)
    return assigned


def overlap_warnings(assigned: Sequence[Sequence[int]], queries: int) -> list[str]:
    load = Counter(query for taken in assigned for query in taken)
    shared = sum(count > 1 for count in load.values())
    warnings = []
    if len(load) < queries:
        warnings.append(
            f"{queries - len(load)} of the {queries} queries have no evaluator. Add evaluators, or give each "
            "more queries."
        )
    if 2 * shared < queries or shared < min(2, queries):
        warnings.append(
            f"Only {shared} of the {queries} queries have two or more evaluators, which is too little overlap "
            "to measure agreement. Add evaluators, or give each more queries."
        )
    if len(assigned) < 3 or queries < 2:
        warnings.append(
            "To test the methods against each other, a study needs at least 3 evaluators and 2 queries."
        )
    return warnings
