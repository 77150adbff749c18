"""Correcting a result, and placing new texts in its topics."""

from crosstopic.editing import assigning, chat_names
from crosstopic.editing.edits import allow_word, exclude_word, gather, merge, move, open_subtopics, rename, split
from crosstopic.editing.keeping import keep_edits

__all__ = [
    "allow_word",
    "assigning",
    "chat_names",
    "exclude_word",
    "gather",
    "keep_edits",
    "merge",
    "move",
    "open_subtopics",
    "rename",
    "split",
]
