"""Findings: how topics relate to ratings, dates, groups and an earlier period."""

from crosstopic.answers.asking import changes, choose_columns, findings, notes, questions, ratings, trends
from crosstopic.answers.significance import Finding
from crosstopic.answers.tables import source_rows

__all__ = [
    "Finding",
    "changes",
    "choose_columns",
    "findings",
    "notes",
    "questions",
    "ratings",
    "source_rows",
    "trends",
]
