"""Checks whether a column gives the languages of the texts.

A column that looks like one may instead hold countries, the language of a form, or "No".
"""

import heapq
from collections import defaultdict
from collections.abc import Mapping, Sequence
from zlib import crc32

from crosstopic.languages import UNDETERMINED, language_code
from crosstopic.reading.cells import SAMPLE_ROWS, Profiles, word_count
from crosstopic.reading.headings import named_as
from crosstopic.reading.table import SETTINGS_COLUMN, Table, cell_text
from crosstopic.text.detection import detect_languages

_MIN_WORDS_TO_CONTRADICT = 5  # on shorter texts, detection is wrong too often
_MAX_CONTRADICTED_SHARE = 0.03  # detection's own errors stay below this share
_MIN_TEXTS_FOR_MAJORITY = 10
_MAX_CODE_LENGTH = len("zh-Hans")
# Detection confuses the languages of each group, so one of them does not contradict another.
_SIMILAR_LANGUAGES = (
    {"sr", "hr", "bs", "sh", "sl"},
    {"id", "ms", "jv", "su"},
    {"no", "nn", "da", "sv"},
    {"cs", "sk"},
    {"gl", "pt"},
    {"af", "nl"},
    {"hi", "mr", "ne"},
)


def may_be_language_codes(profiles: Profiles, heading: str) -> bool:
    """Return whether a column with an unknown heading holds only language codes, and more than one.

    A column with a single code would add nothing to detection.
    """
    cells = set(profiles.cells(heading))
    return len(cells) > 1 and all(len(cell) <= _MAX_CODE_LENGTH and language_code(cell) for cell in cells)


def matches_detected_languages(table: Table, heading: str, text_headings: Sequence[str]) -> bool:
    """Return whether the column agrees well enough with the languages that are detected in the texts.

    A column with a heading such as "language" is accepted unless the texts contradict it. Any other column, and a
    locale, must agree with most of the sampled texts and with all the long ones.
    """
    if SETTINGS_COLUMN in table.header and heading == "language":
        return True  # Crosstopic wrote it
    agreements = _agreements(table, heading, text_headings)
    long_texts_agree = [agrees for text, agrees in agreements if word_count(text) >= _MIN_WORDS_TO_CONTRADICT]
    mostly_agrees = 2 * sum(agrees for _, agrees in agreements) > len(agreements)
    if named_as(heading).role != "language" or "locale" in heading.casefold():
        return mostly_agrees and all(long_texts_agree)
    is_contradicted = long_texts_agree.count(False) > _MAX_CONTRADICTED_SHARE * len(long_texts_agree)
    return not is_contradicted and (mostly_agrees or len(agreements) < _MIN_TEXTS_FOR_MAJORITY)


def _agreements(table: Table, heading: str, text_headings: Sequence[str]) -> list[tuple[str, bool]]:
    """Return a sample of the texts, each with whether it is detected as the language that its row claims."""

    def content_hash(row: Mapping[str, object]) -> int:  # so that row order does not affect the sample
        return crc32(str(row.get(text_headings[0])).encode(errors="replace"))

    claims = defaultdict(list)
    for row in heapq.nsmallest(SAMPLE_ROWS, table.rows, key=content_hash):
        if claimed := language_code(cell_text(row.get(heading))):
            claims[claimed].append(" ".join(cell_text(row.get(name)) for name in text_headings))
    return [
        (text, found == claimed or any({found, claimed} <= group for group in _SIMILAR_LANGUAGES))
        # Detect each claimed language separately, so that a common one does not bias a rare one.
        for claimed, texts in claims.items()
        for text, found in zip(texts, detect_languages(texts, [""] * len(texts)), strict=True)
        if found != UNDETERMINED
    ]
