"""Recording answers. Each function returns a new result, whose topics have learnt from all its answers."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from crosstopic.analysis.classifying import classified, classifier_of, topics_of
from crosstopic.data.classifier import Answer
from crosstopic.editing.categories import with_category
from crosstopic.editing.reclassifying import described, followed
from crosstopic.errors import CrosstopicError, whole_number
from crosstopic.formatting import counted
from crosstopic.progress import Progress, checked_progress
from crosstopic.result import Result
from crosstopic.review.asking import checked_row, unchecked_in_random_order
from crosstopic.settings.declaration import one_line
from crosstopic.settings.labels import OTHER_LABEL

Answers = Mapping[int, Iterable[str | int] | str | int]

_MAX_SKIPPED = 20  # rows of the sample that a check may pass over, beyond as many as it has answered
_NOT_RANDOM = (
    "Some checked rows were not from the random sample. Their answers teach, but are not part of the check."
)


def teach(result: Result, answers: Answers, model: str = "", describe: bool = True) -> Result:
    """Return the result after it has learnt from these answers.

    `answers` maps a row to all its topics, as labels or ids, with the main one first; `[]` is none of them. An
    answer holds for the row's copies too. `model` names the chat model that answered, whose answer never overrules
    a person's. With `describe=False` the keywords and key points stay as they were, which is much faster.
    """
    given = [replace(answer, model=one_line(model)) for answer in _parsed(result, answers)]
    checked = {answer.row for answer in result.answers if answer.is_check and not model}
    given = [replace(answer, is_check=answer.row in checked) for answer in given]  # a corrected check is still one
    return _with_answers(result, (*result.answers, *given), describe)


def check(result: Result, answers: Answers, describe: bool = True) -> Result:
    """Return the result with a person's answers for rows of `rows_to_check`. `shares` then has the intervals."""
    given, position = _parsed(result, answers), result.features().corpus.position
    checked = [answer.row for answer in result.answers if answer.is_check]
    next_rows = unchecked_in_random_order(result)[: len(checked) + 2 * len(given) + _MAX_SKIPPED]
    is_sampled = np.isin(position[[answer.row for answer in given]], position[[*checked, *next_rows]])
    given = [replace(answer, is_check=bool(is_so)) for answer, is_so in zip(given, is_sampled, strict=True)]
    if not is_sampled.all() and _NOT_RANDOM not in result.notices:
        result = replace(result, notices=(*result.notices, _NOT_RANDOM))
    return _with_answers(result, (*result.answers, *given), describe)


def undo(result: Result, count: int = 1, describe: bool = True) -> Result:
    """Return the result without its last answers."""
    kept = max(0, len(result.answers) - whole_number("The number of answers", count, 0, 10**9))
    return _with_answers(result, result.answers[:kept], describe)


def forget(result: Result, rows: Iterable[int], describe: bool = True) -> Result:
    """Return the result without any answer for these rows."""
    gone = {checked_row(result, row) for row in rows}
    return _with_answers(result, tuple(answer for answer in result.answers if answer.row not in gone), describe)


def describe(result: Result) -> Result:
    """Return the result with keywords and key points for its present members, after `describe=False`."""
    return described(result)


def add_category(result: Result, category: Any, progress: Progress | None = None) -> Result:
    """Return the result with a further category, given as in the setting `categories`.

    Ids, names and answers stay. The earlier answers say nothing about the new category, so it is not yet checked.
    """
    return described(classified(with_category(result, category, checked_progress(progress))))


def keep_only_categories(result: Result) -> Result:
    """Return the result without the topics that were found beside the categories. Their rows go to Other."""
    found = {topic.id for topic in topics_of(result) if not topic.is_category}
    if len(found) == len(topics_of(result)):
        raise CrosstopicError("There are no categories to keep. Add one first.")
    result = replace(result, classifier=classifier_of(result))
    kept = replace(result, clusters=[cluster for cluster in result.clusters if cluster.id not in found])
    return described(followed(result, kept, {id: [] for id in found}))


def _with_answers(result: Result, answers: tuple[Answer, ...], describe: bool) -> Result:
    taught = classified(replace(result, classifier=classifier_of(result), answers=answers))
    return described(taught) if describe else taught


def _parsed(result: Result, answers: Answers) -> list[Answer]:
    if not hasattr(answers, "items"):
        raise CrosstopicError('Give the answers as a mapping from rows to labels, such as {4: ["Price"], 9: []}.')
    topics, position = topics_of(result), result.features().corpus.position
    ids: dict[object, int | None] = {-1: None, OTHER_LABEL.casefold(): None}
    ids |= {key: topic.id for topic in topics for key in (topic.id, topic.label.casefold())}

    def id_of(label: object) -> int | None:
        key = one_line(label).casefold() if isinstance(label, str) else label
        if not isinstance(key, str | int | np.integer) or key not in ids:
            raise CrosstopicError(f"There is no topic {label!r}. Use a label, or add it as a category.")
        return ids[key]

    parsed, without_text = [], []
    for row, labels in answers.items():
        several = labels if isinstance(labels, Iterable) and not isinstance(labels, str) else [labels]
        found = tuple(id for id in dict.fromkeys(map(id_of, several)) if id is not None)
        if position[row := checked_row(result, row)] >= 0:
            parsed.append(Answer(row, found))
        elif found:
            without_text.append(row)
    if without_text:
        raise CrosstopicError(
            f"A row without text cannot leave Other. The answers have {counted(len(without_text), 'such row')}, "
            f"and the first is row {without_text[0]}."
        )
    return parsed
