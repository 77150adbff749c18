"""An analysis's answers as arrays: which documents they settle, and how."""

from dataclasses import dataclass

import numpy as np

from crosstopic.analysis.analysis import Analysis
from crosstopic.categories.learning import MAX_LESSONS
from crosstopic.data.arrays import Ints, Mask
from crosstopic.data.classifier import Classifier
from crosstopic.data.clusters import OTHER


@dataclass(frozen=True, eq=False)
class AnswerTable:
    """One line for each answer, the weakest first: a model's before a person's, and then by age."""

    rows: Ints
    texts: Ints
    first: Ints  # the column of the main topic, or -1
    has_topic: Mask  # (answers, topics)
    was_asked: Mask  # (answers, topics)
    is_by_person: Mask
    is_check: Mask
    of_text: Ints  # by text: the line that holds for it, or -1
    of_document: Ints  # by document: its own line, or else that of a copy, or -1

    @property
    def lessons(self) -> Ints:
        """Return the lines to learn from: one for each text. Of very many, a sample and the last ones."""
        lines = self.of_text[self.of_text >= 0]
        if len(lines) <= MAX_LESSONS:
            return lines
        rest, strongest = np.split(np.sort(lines), [-MAX_LESSONS // 4])
        spread = np.linspace(0, len(rest) - 1, MAX_LESSONS - len(strongest), dtype=np.int64)
        return np.concatenate([rest[spread], strongest])


def answer_table(analysis: Analysis, classifier: Classifier) -> AnswerTable:
    corpus, columns = analysis.features().corpus, classifier.columns
    answers = sorted(analysis.answers, key=lambda answer: not answer.model)
    has_topic, is_unasked = np.zeros((2, len(answers), len(columns)), bool)
    for line, answer in enumerate(answers):
        for id in answer.topics:
            has_topic[line, columns[id]] = True
        for id in answer.unasked:
            is_unasked[line, columns[id]] = True
    rows, lines = np.array([answer.row for answer in answers], np.int64), np.arange(len(answers))
    is_by_person = np.array([not answer.model for answer in answers], bool)
    of_text = np.full(len(corpus) + 1, -1)  # the last is for rows without text
    of_text[corpus.position[rows]] = lines
    of_text[-1] = -1
    of_document = of_text[corpus.position]
    of_document[rows[is_by_person]] = lines[is_by_person]
    return AnswerTable(
        rows,
        corpus.position[rows],
        np.array([columns[answer.topics[0]] if answer.topics else OTHER for answer in answers], np.int64),
        has_topic,
        ~is_unasked,
        is_by_person,
        np.array([answer.is_check for answer in answers], bool),
        of_text[:-1],
        of_document,
    )
