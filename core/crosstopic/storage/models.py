"""Caches converted models. A model's folder is either complete or absent, and a damaged one is converted again."""

import hashlib
import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from crosstopic.errors import CrosstopicError
from crosstopic.progress import Progress, silent
from crosstopic.storage.folders import cache_folder

T = TypeVar("T")
_SECONDS_BETWEEN_REPORTS = 0.5


def model_identity(model: str, variant: str) -> str:
    """Return a file name for a model on the hub or in a folder. It changes when the folder's files change."""
    source = Path(model)
    files = sorted(source.iterdir()) if source.is_dir() else []
    identity = [model, variant, *((file.name, file.stat().st_size, file.stat().st_mtime) for file in files)]
    readable = re.sub(r"[^\w-]", "-", source.name)
    return f"{readable}-{hashlib.sha256(repr(identity).encode()).hexdigest()[:12]}"


def converted_model(
    model: str,
    variant: str,
    convert: Callable[[Path], None],
    load: Callable[[Path], T],
    progress: Progress = silent,
) -> T:
    """Return `load(folder)`, after `convert(empty_folder)` if the folder is absent or does not load."""
    folder = cache_folder() / "models" / model_identity(model, variant)
    # Runtimes report a damaged file with exceptions of every kind, even bare ones.
    with suppress(Exception):
        return load(folder)
    try:
        with _locked(folder, progress):
            with suppress(Exception):  # another process may have been first
                return load(folder)
            _replace(folder, convert)
    except OSError as error:
        raise CrosstopicError(
            f"Cannot write the model to {folder.parent}: {error.strerror or 'the disk may be full'}. Make room "
            "there, or set CROSSTOPIC_CACHE to a writable folder."
        ) from error
    try:
        return load(folder)
    except Exception as error:
        raise CrosstopicError(f"Cannot load {model}, even newly converted: {error}") from error


@contextmanager
def _locked(folder: Path, progress: Progress) -> Iterator[None]:
    from filelock import FileLock, Timeout

    folder.parent.mkdir(exist_ok=True)
    lock = FileLock(folder.with_suffix(".lock"), timeout=_SECONDS_BETWEEN_REPORTS)
    while not lock.is_locked:
        try:
            lock.acquire()
        except Timeout:
            progress("Waiting for another run to prepare the model", 0, 1)
    try:
        yield
    finally:
        lock.release()


def _replace(folder: Path, convert: Callable[[Path], None]) -> None:
    """Convert into a temporary folder, which then replaces the old one. A failure leaves no partial files."""
    partial = folder.with_suffix(".partial")
    shutil.rmtree(partial, ignore_errors=True)
    partial.mkdir()
    try:
        convert(partial)
        if folder.exists():
            shutil.rmtree(folder)
        partial.rename(folder)
    finally:
        shutil.rmtree(partial, ignore_errors=True)
