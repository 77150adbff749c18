"""All of a result's findings, with the notes that say what was tested and what was not."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from crosstopic.analysis.analysis import Analysis
from crosstopic.answers.by_date import trend_findings
from crosstopic.answers.by_group import group_findings, has_testable_groups
from crosstopic.answers.by_mix import Groups
from crosstopic.answers.by_period import change_findings
from crosstopic.answers.by_rating import rating_findings
from crosstopic.answers.rows import Rows, counted_rows
from crosstopic.answers.significance import RISK, Finding, Tested
from crosstopic.answers.vouching import vouched
from crosstopic.columns.deciding import Columns, columns_of
from crosstopic.columns.notes import Note
from crosstopic.formatting import counted, listed


class Answers(NamedTuple):
    tested: list[Tested]  # those that are significant
    notes: list[Note]  # the questions first
    is_tested: bool  # whether anything could be compared at all

    @property
    def findings(self) -> list[Finding]:
        return [one.finding for one in self.tested]


def answers_of(result: Analysis) -> Answers:
    """Return the findings and the notes.

    The significance level is divided equally among the columns, and then among each column's comparisons
    (Bonferroni), which holds however the comparisons depend on each other.
    """
    if result.original:
        return _only(answers_of(result.original), {"", *result.column_names})
    columns, rows = columns_of(result), counted_rows(result)
    families = _families(rows, columns)
    tested = [
        one._replace(finding=replace(one.finding, chance=chance))
        for family in families
        for one in family
        if (chance := one.finding.chance * len(families)) <= RISK
    ]
    notes = [role.note for role in (columns.rating, columns.date) if role.note]
    notes += [_mix_note(result, tested, heading) for heading in dict.fromkeys(t.mix for t in tested if t.mix)]
    if families and (blank := int((~columns.contents.table.has_text).sum())):
        notes.append(Note(f"Findings leave out {counted(blank, 'row')} with no text or no answer."))
    found = [one._replace(finding=_with_its_check(result, one.finding)) for one in tested if not one.mix]
    return Answers(found, sorted(notes, key=lambda note: not note.is_question), bool(families))


def _with_its_check(result: Analysis, finding: Finding) -> Finding:
    """Return the finding with what a check says of its topic. A mean rating cannot be corrected, as a share is."""
    if not (found := vouched(result, finding.topic)):
        return finding
    said = found.rightness if finding.kind == "rating" else "These shares are scaled to agree with the check."
    return replace(finding, sentence=f"{finding.sentence} {said}")


def _families(rows: Rows, columns: Columns) -> list[list[Tested]]:
    """Return the possible findings of each column that can be tested."""
    table, languages = columns.contents.table, columns.contents.sure_languages
    is_chosen = rows.result.questions.group_columns is not None
    groups = [Groups(heading, np.array(table.cells(heading), object), is_chosen) for heading in columns.groups]
    families = [change_findings(rows, groups)] if rows.result.baseline else []
    if rating := columns.rating.read:
        families.append(rating_findings(rows, rating))
    if dates := columns.date.read:
        families.append(trend_findings(rows, dates, groups))
    for heading, cells in [*((heading, table.cells(heading)) for heading in columns.groups), ("", languages)]:
        if has_testable_groups(rows, cells):
            families.append(group_findings(rows, cells, heading))
    return families


def _mix_note(result: Analysis, tested: list[Tested], heading: str) -> Note:
    earlier = result.baseline.topics if result.baseline else []
    labels = {topic.id: topic.label for topic in earlier} | {topic.id: topic.label for topic in result.clusters}
    explained = [one.finding for one in tested if one.mix == heading]
    topics = listed(list(dict.fromkeys(f"“{labels[one.topic]}”" for one in explained)), 4, "more topic")
    return Note(
        f"No change is stated for {topics}: the mix of “{result.collection.titled(heading)}” changed, and within "
        "its groups none is clear. To compare all texts together, leave that column out of `group_columns`.",
        (heading, *(finding.column for finding in explained)),
    )


def _only(answers: Answers, kept: set[str]) -> Answers:
    """Return the findings and notes that are only about the `kept` columns."""
    tested = [one for one in answers.tested if one.finding.column in kept]
    notes = [note for note in answers.notes if kept.issuperset(note.columns)]
    is_whole = len(tested) == len(answers.tested) and all(n in notes for n in answers.notes if n.is_question)
    if left_out := len(answers.tested) - len(tested):
        notes.append(Note(f"Not shown: {counted(left_out, 'finding')} on columns that were left out."))
    return Answers(tested, notes, answers.is_tested and is_whole)
