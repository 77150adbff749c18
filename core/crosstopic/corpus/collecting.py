"""Finding the rows' languages, and the rows that are one text."""

from crosstopic.corpus.cleaning import copies_of
from crosstopic.corpus.clutter.finding import find_clutter
from crosstopic.corpus.clutter.removing import uncluttered
from crosstopic.corpus.duplicates import find_duplicates
from crosstopic.documents import Collection, ResultSet
from crosstopic.errors import CrosstopicError
from crosstopic.languages import UNDETERMINED
from crosstopic.progress import Progress, silent
from crosstopic.reading.columns import NO_WORDS
from crosstopic.text.detection import languages_of


def make_collection(rows: ResultSet, progress: Progress = silent) -> Collection:
    if not rows:
        raise CrosstopicError("There are no texts to cluster.")
    progress("Finding duplicates", 0, 1)
    distinct, position = find_duplicates(rows)
    if not distinct:
        raise CrosstopicError(NO_WORDS)
    passages = [rows[row].passage for row in distinct]
    progress("Finding clutter", 0, 1)
    clutter = find_clutter(passages, copies_of(position))
    cleared = uncluttered(passages, clutter)
    progress("Finding languages", 0, 1)
    # An English footer does not make a text English.
    said = [cleared[text].rest if text in cleared else passage for text, passage in enumerate(passages)]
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
        uncluttered=cleared,
    )
