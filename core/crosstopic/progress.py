"""The callback that reports the progress of long work. Any exception that it raises cancels the work."""

from collections.abc import Callable

from crosstopic.errors import CrosstopicError

# progress(stage, done, total): what is being done, in the user's words, and how far it has come.
Progress = Callable[[str, int, int], None]


class Cancelled(BaseException):
    """What Crosstopic's own callbacks raise to cancel work.

    It is not an Exception, so that no library treats it as a failure and retries.
    """


def silent(stage: str, done: int, total: int) -> None:
    """Report nothing."""


def prefixed(name: str, progress: Progress) -> Progress:
    """Return a callback that says which part of the work each stage belongs to."""
    return lambda stage, done, total: progress(f"{name}: {stage}", done, total)


def checked_progress(progress: Progress | None) -> Progress:
    """Return the callback, or `silent` for None. Raise an error if it cannot be called."""
    if progress is not None and not callable(progress):
        raise CrosstopicError("progress must be a function of (stage, done, total).")
    return progress or silent
