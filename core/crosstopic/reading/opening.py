"""Gets the names and bytes of paths and open files."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from crosstopic.errors import CrosstopicError, TranslationNeeded
from crosstopic.reading import limits

File = str | os.PathLike[str] | IO[bytes] | IO[str]


@contextmanager
def naming_in_errors(name: str) -> Iterator[None]:
    """Put `name` before the message of any CrosstopicError that is raised inside the block."""
    try:
        yield
    except TranslationNeeded as error:
        raise TranslationNeeded(
            f"{name}: {error.reason}", str(error).removeprefix(error.reason).strip()
        ) from error
    except CrosstopicError as error:
        raise type(error)(f"{name}: {error}") from error


def name_of(file: File) -> str:
    return str(file if isinstance(file, str | os.PathLike) else getattr(file, "name", "The input"))


def load(file: File) -> bytes:
    try:
        if not isinstance(file, str | os.PathLike):
            data = file.read(limits.FILE_MEGABYTES * limits.MEGABYTE + 1)
            return data.encode() if isinstance(data, str) else data
        path = Path(file).expanduser()
        limits.check_file(path.stat().st_size)
        with path.open("rb") as stream:
            return load(stream)
    except (OSError, ValueError) as error:
        raise CrosstopicError(f"Cannot read the file: {getattr(error, 'strerror', error)}.") from error


def each_file(files: Iterable[Any]) -> Iterator[File]:
    for file in files:
        if isinstance(file, str | os.PathLike) or hasattr(file, "read"):
            yield file
        elif isinstance(file, Iterable) and not isinstance(file, bytes):
            yield from each_file(file)
        else:
            raise CrosstopicError(f"Expected a path or an open file, not {type(file).__name__}.")
