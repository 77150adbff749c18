"""What a study freezes, and who rates what in which order."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

CONTROL = "(control)"
SCALES = {"internal_similarity": "Internal Similarity", "external_distinctness": "External Distinctness"}
LOWEST, HIGHEST = 1, 10
SHOWN_MEMBERS = 5
_SECONDS_A_TEXT, _SECONDS_TO_SCORE, _MINUTES_TO_START = 3, 15, 2


class Text(NamedTuple):
    title: str
    snippet: str
    language: str
    translated_title: str
    translated_snippet: str


class Group(NamedTuple):
    label: str
    members: list[int]  # into the query's texts, in the random order in which they are shown


class Clustering(NamedTuple):
    methods: list[str]  # all that gave this partition
    groups: list[Group]
    isim: float
    esim: float


class Query(NamedTuple):
    name: str
    query: str
    texts: list[Text]
    clusterings: list[Clustering]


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


def default_queries_each(queries: int, evaluators: int) -> int:
    """Two if that gives each query three evaluators, or else three."""
    return min(queries, 2 if 2 * evaluators >= 3 * queries else 3)


def assign_queries(queries: int, evaluators: int, each: int) -> list[list[int]]:
    """Each evaluator takes the least rated queries, preferring those that have been paired least."""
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
    """A row of a Williams design: over its rows, each item takes each place, and follows each other, equally
    often.
    """
    order = [((step + 1) // 2 * (1 if step % 2 else -1) + row) % size for step in range(size)]
    return order[::-1] if size % 2 and row // size % 2 else order


def assign_tasks(study: Study, evaluators: int) -> list[list[Task]]:
    """The first evaluators' tasks do not depend on how many follow, so more can be added later."""
    # Items are shuffled once for all queries, and rows run on across them, which balances the study as a whole.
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


def minutes(clusterings: int, k: int) -> int:
    """A guess from reading time, not a measurement."""
    return round(_MINUTES_TO_START + clusterings * (k * SHOWN_MEMBERS * _SECONDS_A_TEXT + _SECONDS_TO_SCORE) / 60)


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
