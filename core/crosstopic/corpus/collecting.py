"""Finding the rows' languages and clutter, and the rows that are one text."""

from crosstopic.corpus.clutter.cuts import find_clutter
from crosstopic.corpus.clutter.removing import without_clutter
from crosstopic.corpus.duplicates import find_duplicates
from crosstopic.corpus.non_answers import find_non_answers
from crosstopic.data.documents import Collection, Document, ResultSet
from crosstopic.errors import CrosstopicError
from crosstopic.languages import UNDETERMINED
from crosstopic.progress import Progress, silent
from crosstopic.reading.columns import NO_WORDS
from crosstopic.settings.clustering import Settings
from crosstopic.text.detection import languages_of


def make_collection(rows: ResultSet, progress: Progress = silent, settings: Settings | None = None) -> Collection:
    """Return the rows as a `Collection`, with their duplicates, clutter and languages.

    Non-answers such as "n/a" are set aside, unless the settings keep them.
    """
    if not rows:
        raise CrosstopicError("There are no texts to cluster.")
    progress("Finding duplicates", 0, 1)
    set_aside, empty = find_non_answers(rows, settings or Settings()), Document()
    distinct, position = find_duplicates([empty if row in set_aside else d for row, d in enumerate(rows)])
    if not distinct:
        raise CrosstopicError(NO_WORDS)
    progress("Finding clutter", 0, 1)
    clutter = find_clutter(document.whole.passage for document in rows)
    progress("Finding languages", 0, 1)
    # An English footer does not make a text English.
    passages = (rows[row].passage for row in distinct)
    said = [without_clutter(passage, clutter[passage]) if passage in clutter else passage for passage in passages]
    found = languages_of(said, [rows[row].language for row in distinct])
    languages = [
        document.language or (found[place] if place >= 0 else UNDETERMINED)
        for document, place in zip(rows, position, strict=True)
    ]
    return Collection(
        list(rows),
        languages,
        distinct,
        position,
        rows.query,
        rows.query_translations,
        tuple(rows.notices),
        reading=rows.reading,
        frame_index=rows.frame_index,
        clutter=clutter,
        wordings=rows.wordings,
    )
