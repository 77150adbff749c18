"""Refusing to write over anything that a command reads, or that Crosstopic keeps."""

import io
import os
import re
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import crosstopic_samples
from crosstopic.errors import CrosstopicError
from crosstopic.storage.folders import cache_folder, data_folder

_MATRIX = re.compile(r"((.*)\.mat)(?:\.gz)?", re.IGNORECASE)
_MATRIX_SIDE_FILES = (".rclass", ".clabel")
_BYTES_TO_COMPARE = 256  # if a file and the pipe begin with the same bytes, the file is taken to be the input


def check_output(output: Path | None, inputs: Iterable[str] = ()) -> None:
    """Raise an error if the output is an input or one of Crosstopic's own files, or has no folder.

    `inputs` are as typed, and need not all be files. Files are compared by device and inode, so links and other
    spellings are detected too. Without `output`, standard output is checked.
    """
    inputs = list(inputs)
    if output and not _expanded(output).parent.is_dir():
        raise CrosstopicError(f"Cannot write {output}: there is no folder {output.parent}.")
    if output and _expanded(output).is_dir():
        raise CrosstopicError(f"Cannot write {output}: it is a folder.")
    target, shown = (_identity(_expanded(output)), output) if output else (_identity(1), "Standard output")
    if any(_is_same(path, target, output) for path in _own_files()):
        raise CrosstopicError(f"{shown} is one of Crosstopic's own files. Write the result to another file.")
    # The shell has already emptied the target of ">". It may be a new file in an input folder, so it is allowed.
    if target and (output or os.fstat(1).st_size):
        is_read = any(_identity(source) == target for name in inputs for source in _sources(name))
        if is_read or (output and "-" in inputs and _is_piped_in(_expanded(output))):
            raise CrosstopicError(f"{shown} is an input. Write the result to another file.")


def _expanded(path: str | Path) -> Path:
    return Path(os.path.expanduser(path))  # unlike Path's own, this leaves an unknown ~user as it is


def _identity(file: Path | int) -> tuple[int, int] | None:
    """Return the device and inode of a regular file, given by path or descriptor.

    Anything else gives None, because a terminal or a pipe may be both read and written.
    """
    with suppress(OSError, ValueError):
        if stat.S_ISREG((found := os.stat(file)).st_mode):
            return found.st_dev, found.st_ino
    return None


def _is_same(path: Path, target: tuple[int, int] | None, output: Path | None) -> bool:
    """Return whether the path is the output. Names are compared too, because the store may not exist yet."""
    by_name = output is not None and os.path.realpath(_expanded(output)) == os.path.realpath(path)
    return by_name or (target is not None and _identity(path) == target)


def _own_files() -> Iterator[Path]:
    for folder, name in ((data_folder, "crosstopic.sqlite"), (cache_folder, "vectors.sqlite")):
        with suppress(CrosstopicError):  # a folder that cannot be made holds nothing
            yield from (folder() / f"{name}{ending}" for ending in ("", "-journal", "-wal"))
    yield from map(crosstopic_samples.path, crosstopic_samples.SAMPLES)


def _sources(name: str) -> Iterator[Path | int]:
    """Yield every file that reading the input may open."""
    path = _expanded(name)
    yield 0 if name == "-" else path
    yield from (Path(folder, file) for folder, _, files in os.walk(path) for file in files)
    if matrix := _MATRIX.fullmatch(str(path)):
        yield from (Path(base + ending) for base in matrix.groups() for ending in _MATRIX_SIDE_FILES)


def _is_piped_in(path: Path) -> bool:
    """Return whether standard input begins like the file, as in `cat FILE | crosstopic cluster - -o FILE`."""
    stream = getattr(sys.stdin, "buffer", None)
    if not isinstance(stream, io.BufferedReader) or stream.isatty():
        return False
    with suppress(OSError), path.open("rb") as file:
        head = file.read(_BYTES_TO_COMPARE)
        piped = stream.peek(_BYTES_TO_COMPARE)[:_BYTES_TO_COMPARE]
        return bool(head) and piped == head and _identity(0) is None
    return False
