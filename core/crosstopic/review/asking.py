"""Which rows to ask about, and which topics to offer for each."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from crosstopic.analysis.classifying import fit_of, space_of, topics_of
from crosstopic.categories.choosing import expected_errors, most_instructive
from crosstopic.categories.deciding import decide
from crosstopic.data.arrays import Ints
from crosstopic.data.classifier import Topic
from crosstopic.errors import whole_number
from crosstopic.progress import Progress, checked_progress
from crosstopic.result import Result
from crosstopic.threads import one_blas_thread

_COPIES_POWER = 1 / 3  # an error in a text with many copies is an error in each


@dataclass(frozen=True)
class Likely:
    id: int
    label: str
    probability: float
    is_ticked: bool  # the row has the topic now


def prepare(result: Result, progress: Progress | None = None) -> None:
    """Do the slow work that the first answer would otherwise wait for."""
    space_of(result, checked_progress(progress))


def topics(result: Result) -> list[Topic]:
    """Return the topics that an answer can name, also those that no row has. Answers do not change their order."""
    return topics_of(result)


def likely(result: Result, row: int) -> list[Likely]:
    """Return every topic with the probability that the row has it. Its present topics come first."""
    text, fit = result.features().corpus.position[checked_row(result, row)], fit_of(result)
    scores = fit.scores[text].clip(0, 1) * (text >= 0)
    present = {cluster.id for cluster in result.clusters if row in cluster.members}
    found = [
        Likely(topic.id, topic.label, round(float(score), 3), topic.id in present)
        for topic, score in zip(fit.classifier.topics, scores, strict=True)
    ]
    return sorted(found, key=lambda one: (one.id != result.assignments[row], not one.is_ticked, -one.probability))


@one_blas_thread()
def rows_to_teach(result: Result, count: int = 10, skip: Iterable[int] = ()) -> list[int]:
    """Return the rows whose answers would teach most, each with another text. `skip` are rows to leave out."""
    count, corpus, fit = _checked_count(count), result.features().corpus, fit_of(result)
    skipped = corpus.position[[checked_row(result, row) for row in skip]]
    texts = np.setdiff1d(np.flatnonzero(fit.answers.of_text < 0), skipped)
    _, has_topic = decide(fit.scores, fit.is_category)
    doubt = (
        expected_errors(fit.scores, has_topic, fit.answers.has_topic.sum(axis=0)) * corpus.copies**_COPIES_POWER
    )
    asked = np.union1d(fit.answers.texts[fit.answers.lessons], skipped[skipped >= 0])
    chosen = most_instructive(space_of(result), texts, doubt, asked, count)
    return [corpus.rows[text] for text in chosen]


def rows_to_check(result: Result, count: int = 150, skip: Iterable[int] = ()) -> list[int]:
    """Return the next rows of a random sample, which is the same each time.

    Rows that a person has answered are known, and are left out. After `split`, it returns all the points of
    `count` input rows.
    """
    count, position = _checked_count(count), result.features().corpus.position
    rows = unchecked_in_random_order(result)
    rows = rows[~np.isin(position[rows], position[[checked_row(result, row) for row in skip]])]
    sources = np.array(result.collection.source_rows)[rows]
    return list(rows[np.cumsum(np.diff(sources, prepend=-1) != 0) <= count].tolist())


def unchecked_in_random_order(result: Result) -> Ints:
    """Return the first row of each text that no person has answered, in a random order of the input rows."""
    position, answers = result.features().corpus.position, fit_of(result).answers
    is_settled = np.append(answers.is_by_person & answers.was_asked.all(axis=1), False)[answers.of_document]
    by_text = np.argsort(position, kind="stable")  # so that the sample does not depend on the order of the rows
    sources = np.array(result.collection.source_rows)
    in_order = sources[by_text][np.sort(np.unique(sources[by_text], return_index=True)[1])]
    turn = np.argsort(np.random.default_rng(result.settings.seed).permutation(in_order))
    rows = np.argsort(turn[sources], kind="stable")
    rows = rows[(position[rows] >= 0) & ~is_settled[rows]]
    return rows[np.sort(np.unique(position[rows], return_index=True)[1])]


def checked_row(result: Result, row: int) -> int:
    return whole_number("A row", row, 0, len(result.documents) - 1)


def _checked_count(count: int) -> int:
    return whole_number("The number of rows", count, 0, 10**9)
