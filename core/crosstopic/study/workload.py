"""An evaluator's workload: the groupings, the words shown before any tap, and the minutes that they take."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import ceil
from statistics import fmean
from typing import NamedTuple

from icu4py.breakers import WordBreaker

from crosstopic.data.documents import Passage, ResultSet
from crosstopic.study.design import StudyDesign
from crosstopic.study.excerpts import at_a_glance
from crosstopic.study.instructions import introduction
from crosstopic.study.plan import Study, Task, assign_queries, assign_tasks, queries_for_each

WORDS_PER_MINUTE = 240
SECONDS_TO_SCORE = 15  # for each grouping; assumed, not measured
_WORDS_IN_A_NAME = 3  # assumed for a group that has no name yet
_TEXTS_TO_ESTIMATE_FROM = 200


class Load(NamedTuple):
    groupings: int
    words: int

    @property
    def minutes(self) -> int:
        return ceil(self.words / WORDS_PER_MINUTE + self.groupings * SECONDS_TO_SCORE / 60)


def load_of(study: Study, tasks: Iterable[Task], from_the_start: bool = True) -> Load:
    words = [_words_of(study, task) for task in tasks]
    return Load(len(words), sum(words) + (count_words(introduction(study.language)) if from_the_start else 0))


def planned_loads(study: Study) -> list[Load]:
    """Return the workload of each evaluator of a prepared study."""
    return [load_of(study, tasks) for tasks in assign_tasks(study, study.evaluators)]


def estimated_loads(sets: Sequence[ResultSet], design: StudyDesign, language: str) -> list[Load]:
    """Return each evaluator's estimated workload, before anything is clustered.

    The real one is lower where methods give the same partition.
    """
    groupings = len(design.methods) + 1  # with the control
    words = [_expected_words(documents, design, language) for documents in sets]
    opening = count_words(introduction(language))
    return [
        Load(groupings * len(taken), opening + round(groupings * sum(words[query] for query in taken)))
        for taken in assign_queries(len(sets), design.evaluators, queries_for_each(design, len(sets)))
    ]


def span(numbers: Iterable[int]) -> str:
    """Return the range of the numbers, as in "18" or "16 to 18"."""
    ordered = sorted(numbers)
    return " to ".join(f"{number:,}" for number in dict.fromkeys((ordered[0], ordered[-1])))


@lru_cache(maxsize=4096)
def count_words(text: str) -> int:
    """Return the number of words, in any script, with or without spaces."""
    return sum(segment[0].isalnum() for segment in WordBreaker(text.encode(errors="replace").decode(), "en"))


def _words_of(study: Study, task: Task) -> int:
    """Return the number of words shown for one grouping.

    Originals beneath their translations are not counted, since evaluators need not read them.
    """
    query = study.queries[task.query]
    return sum(
        count_words(group.label) + sum(_short_words(query.texts[n].readable) for n in group.members[: study.shown])
        for group in query.clusterings[task.clustering].groups
    )


def _expected_words(documents: ResultSet, design: StudyDesign, language: str) -> float:
    some = documents[:: 1 + len(documents) // _TEXTS_TO_ESTIMATE_FROM]
    counts = [_short_words(document.translations.get(language, document.passage)) for document in some]
    return min(design.k * design.shown, len(documents)) * fmean(counts or [0]) + design.k * _WORDS_IN_A_NAME


@lru_cache(maxsize=4096)
def _short_words(passage: Passage) -> int:
    return count_words(at_a_glance(passage).text)
