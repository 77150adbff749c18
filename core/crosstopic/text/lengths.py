"""Measures the length of a text, and limits how much of it is read."""

MOST_CHARACTERS = 20_000  # of each title and each text: about seven pages


def size(text: str) -> int:
    """Return the length in UTF-8 bytes. A word takes about six, both in Latin letters and in Chinese."""
    return len(text) if text.isascii() else len(text.encode(errors="replace"))
