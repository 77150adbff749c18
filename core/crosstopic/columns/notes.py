"""Notes that tell the reader how a column was interpreted."""

from typing import NamedTuple

from crosstopic.errors import CrosstopicError


class Note(NamedTuple):
    text: str  # it names settings in backticks, and only after its first sentence
    columns: tuple[str, ...] = ()  # the columns that it mentions; an export without them omits the note
    is_question: bool = False  # there is no finding on those columns until it is answered


class Unclear(CrosstopicError):
    """A column can be read in several ways. The message names the setting that says which."""
