"""Chooses the columns that hold the text, from their headings and their content."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from crosstopic.errors import CrosstopicError
from crosstopic.languages import LETTER
from crosstopic.reading.cells import Profiles, is_question
from crosstopic.reading.headings import UNAMBIGUOUS_RANKS, is_metadata, named_as, role_of, translation_of
from crosstopic.reading.table import Table, cell_text

_METADATA_WEIGHT = 0.25  # so that one-word answers are preferred to a column of names


@dataclass(frozen=True)
class TextColumns:
    text: str = ""
    title: str = ""  # a second column of text
    is_doubtful: bool = False  # if so, the user gets a notice of the choice


def named_texts(table: Table, profiles: Profiles, free: Sequence[str]) -> list[str]:
    """Return the columns that have a known text heading and hold words, the most likely first."""
    named = [heading for heading in free if named_as(heading).role == "text"]
    named = [h for h in named if any(LETTER.search(cell_text(row.get(h))) for row in table.rows)]
    if len({named_as(heading).depth for heading in named}) > 1:  # deeper ones belong to a quoted or linked record
        depth = min(named_as(h).depth for h in [h for h in named if profiles[h].is_wordy] or named)
        named = [heading for heading in named if named_as(heading).depth == depth]
    if len(named) > 1 and named_as(best_named := min(named, key=named_as)).rank < UNAMBIGUOUS_RANKS:
        return [best_named]
    return sorted(named, key=lambda heading: -profiles[heading].total_words) if len(named) > 1 else named


def choose_text(
    table: Table, profiles: Profiles, free: Sequence[str], named: list[str], title: str
) -> TextColumns:
    """Return the text column and, if there is one, a second column of text.

    `free` are the columns that have no role yet, and `named` are those among them with a known text heading.
    """
    if named and named_as(named[0]).rank < UNAMBIGUOUS_RANKS and (title or profiles[named[0]].is_wordy):
        return TextColumns(named[0])
    unnamed = [h for h in free if not named_as(h).role and not role_of(translation_of(h)[0])[0]]
    wordy = [h for h in unnamed if profiles[h].is_wordy and not is_metadata(h)]
    originals = set(wordy)
    wordy = [heading for heading in wordy if translation_of(heading)[0] not in originals]
    wordy.sort(key=lambda heading: (not profiles[heading].is_prose, -profiles[heading].total_words))
    prose = [heading for heading in wordy if profiles[heading].is_prose]
    has_title = bool(title) and profiles[title].words > 1

    if named and (has_title or not prose or not _outweighs(prose[0], named[0], table, profiles)):
        summary = next((heading for heading in named[1:] if _is_summary(heading)), "")
        return TextColumns(named[0], summary, is_doubtful=len(named) > 1 or bool(prose))
    most = 1 if title else 2
    candidates = prose if named or has_title or (prose and len(wordy) > most) else wordy
    if candidates:
        apart = set(filling_gaps(table, candidates[0], candidates[1:]))
        candidates = [heading for heading in candidates if heading not in apart]
    if len(candidates) > most:
        raise CrosstopicError(f"Several columns hold text. {how_to_choose(table, candidates)}")
    if not candidates and not has_title:
        worded = [heading for heading in unnamed if profiles[heading].total_words]
        worded.sort(key=lambda h: profiles[h].total_words * (_METADATA_WEIGHT if is_metadata(h) else 1))
        candidates = [h for h in worded[-1:] if not title or profiles[h].total_words > profiles[title].total_words]
    text, second = [*candidates, "", ""][:2]
    return TextColumns(text, second, is_doubtful=bool(candidates or wordy))


def filling_gaps(table: Table, main: str, others: Iterable[str]) -> tuple[str, ...]:
    """Return the columns that are filled only where `main` is empty, as happens when two inputs are joined."""
    if all(row.get(main) for row in table.rows):
        return ()
    taken, filling = [row for row in table.rows if cell_text(row.get(main))], []
    for heading in others:
        if not any(cell_text(row.get(heading)) for row in taken) and (
            rows := [row for row in table.rows if cell_text(row.get(heading))]
        ):
            taken += rows
            filling.append(heading)
    return tuple(filling)


def how_to_choose(table: Table, headings: Sequence[str]) -> str:
    return f"Choose one with `text_column`: {table.listed(headings)}."


def _is_summary(heading: str) -> bool:
    return heading.rpartition(".")[2].casefold() == "summary"


def _outweighs(rival: str, named: str, table: Table, profiles: Profiles) -> bool:
    """Return whether the column `rival` holds so much more text that it should replace the column `named`.

    In a form, "Comments" is often an optional field next to the answers to the main question.
    """
    rival_profile, named_profile = profiles[rival], profiles[named]
    if is_question(table.described(rival)):
        return rival_profile.total_words > named_profile.total_words
    is_sparse = 2 * named_profile.filled < rival_profile.filled or not named_profile.is_wordy
    return is_sparse and rival_profile.total_words > 2 * named_profile.total_words
