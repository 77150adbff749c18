"""What an evaluator sees of a text before tapping it."""

from rich.cells import cell_len

from crosstopic.data.documents import Passage
from crosstopic.formatting import shortened

_WIDTH = 80  # in Latin letters: two lines on a phone
_LEAST_SNIPPET = 20  # a shorter beginning says nothing


def at_a_glance(passage: Passage) -> Passage:
    """The title, and as much of the snippet as there is room for."""
    title = _narrowed(passage.title, _WIDTH)
    if _WIDTH - cell_len(title) < _LEAST_SNIPPET:
        return Passage(title, "")
    return Passage(title, _narrowed(passage.text, _WIDTH).removeprefix(title).strip())


def _narrowed(text: str, width: int) -> str:
    """A Chinese character is as wide as two letters."""
    start = " ".join(text.split())[: 2 * width]
    opening = start[:width]
    return shortened(start, width * len(opening) // max(1, len(opening), cell_len(opening)))
