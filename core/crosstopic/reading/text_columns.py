"""Which columns hold the text, by their headings and by what their cells say."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from crosstopic.errors import CrosstopicError
from crosstopic.languages import LETTER
from crosstopic.reading.cells import Profiles, is_question
from crosstopic.reading.headings import PLAINEST_NAMES, is_metadata, named_as, role_of, translation_of
from crosstopic.reading.table import Table, cell_text

_METADATA_WEIGHT = 0.25  # so that one-word answers count for more than the names beside them


@dataclass(frozen=True)
class TextColumns:
    text: str = ""
    title: str = ""  # a second column of text
    is_doubtful: bool = False  # the user should hear of the choice


def named_texts(table: Table, profiles: Profiles, free: Sequence[str]) -> list[str]:
    """The columns with a text's name that do hold words, the likeliest first."""
    named = [heading for heading in free if named_as(heading).role == "text"]
    named = [h for h in named if any(LETTER.search(cell_text(row.get(h))) for row in table.rows)]
    if len({named_as(heading).depth for heading in named}) > 1:  # deeper ones belong to a quoted or linked record
        depth = min(named_as(h).depth for h in [h for h in named if profiles[h].is_wordy] or named)
        named = [heading for heading in named if named_as(heading).depth == depth]
    if len(named) > 1 and named_as(plainest := min(named, key=named_as)).rank < PLAINEST_NAMES:
        return [plainest]
    return sorted(named, key=lambda heading: -profiles[heading].says) if len(named) > 1 else named


def choose_text(
    table: Table, profiles: Profiles, free: Sequence[str], named: list[str], title: str
) -> TextColumns:
    """`free` are the columns that have no role yet, and `named` those of them with a text's name."""
    if named and named_as(named[0]).rank < PLAINEST_NAMES and (title or profiles[named[0]].is_wordy):
        return TextColumns(named[0])
    unnamed = [h for h in free if not named_as(h).role and not role_of(translation_of(h)[0])[0]]
    wordy = [h for h in unnamed if profiles[h].is_wordy and not is_metadata(h)]
    originals = set(wordy)
    wordy = [heading for heading in wordy if translation_of(heading)[0] not in originals]
    wordy.sort(key=lambda heading: (not profiles[heading].is_prose, -profiles[heading].says))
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
        worded = [heading for heading in unnamed if profiles[heading].says]
        worded.sort(key=lambda h: profiles[h].says * (_METADATA_WEIGHT if is_metadata(h) else 1))
        candidates = [h for h in worded[-1:] if not title or profiles[h].says > profiles[title].says]
    text, second = [*candidates, "", ""][:2]
    return TextColumns(text, second, is_doubtful=bool(candidates or wordy))


def filling_gaps(table: Table, main: str, others: Iterable[str]) -> tuple[str, ...]:
    """The columns that are filled only where the main one is empty, as when two inputs were joined."""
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
    """A form's "Comments" are often an afterthought, beside the answers to the real question."""
    theirs, ours = profiles[rival], profiles[named]
    if is_question(table.described(rival)):
        return theirs.says > ours.says
    is_slight = 2 * ours.filled < theirs.filled or not ours.is_wordy
    return is_slight and theirs.says > 2 * ours.says
