"""The one callback through which long work reports. Raising from it cancels the work."""

from collections.abc import Callable

# progress(stage, done, total): what is being done, in the user's words, and how far it has come.
Progress = Callable[[str, int, int], None]


def silent(stage: str, done: int, total: int) -> None:
    """Report nothing."""
