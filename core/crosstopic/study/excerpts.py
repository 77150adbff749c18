"""What an evaluator sees of a text before tapping it."""

from rich.cells import cell_len

from crosstopic.data.documents import Passage
from crosstopic.formatting import shortened

_WIDTH = 80  # in Latin letters: two lines on a phone
_MIN_SNIPPET_WIDTH = 20  # with less room than this, the snippet is left out


def at_a_glance(passage: Passage) -> Passage:
    """Return the shortened title, and as much of the snippet as there is room for."""
    title = _cut_to_width(passage.title, _WIDTH)
    if _WIDTH - cell_len(title) < _MIN_SNIPPET_WIDTH:
        return Passage(title, "")
    return Passage(title, _cut_to_width(passage.text, _WIDTH).removeprefix(title).strip())


def _cut_to_width(text: str, width: int) -> str:
    """Return the text shortened to a display width. A Chinese character is as wide as two letters."""
    start = " ".join(text.split())[: 2 * width]
    opening = start[:width]
    return shortened(start, width * len(opening) // max(1, len(opening), cell_len(opening)))
