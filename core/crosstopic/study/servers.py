"""Which dashboard a study's links lead to. Several may run on one store."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

from crosstopic.storage.caches import preference, set_preference
from crosstopic.storage.folders import data_folder

_PREFERENCE = "server"
_DEFAULT = "http://127.0.0.1:8501"


@contextmanager
def announced(address: str) -> Iterator[None]:
    """Register this process's dashboard while the block runs.

    A file lock shows that it is running, because the system releases the lock even if the process is killed.
    """
    from filelock import FileLock

    if not running_server():
        set_preference(_PREFERENCE, address)
    _folder().mkdir(mode=0o700, exist_ok=True)
    note = _folder() / f"{time.time_ns()}-{os.getpid()}.address"
    try:
        with FileLock(note.with_suffix(".lock")):
            note.with_suffix(".partial").write_text(address, encoding="utf-8")
            note.with_suffix(".partial").rename(note)
            yield
    finally:
        _remove(note)


def running_server() -> str | None:
    """Return the address of a running dashboard, or None.

    This process's own comes first, then one that other machines can reach, and then the one that started first.
    """
    running = []
    for note in sorted(_folder().glob("*.address")):
        with suppress(FileNotFoundError):  # it has just stopped
            if not _is_running(note):
                _remove(note)
            elif note.stem.endswith(f"-{os.getpid()}"):
                return note.read_text(encoding="utf-8")
            else:
                running.append(note.read_text(encoding="utf-8"))
    return min(running, key=is_local, default=None)


def server_for_links() -> str:
    """Return the address for evaluators' links.

    If no dashboard is running, this is where one last started while no other ran, or else the default.
    """
    return running_server() or preference(_PREFERENCE) or _DEFAULT


def is_local(address: str) -> bool:
    """Return whether the address is a loopback one, which only this machine can open."""
    return urlsplit(address).hostname in ("localhost", "127.0.0.1", "::1")


def _folder() -> Path:
    return data_folder() / "dashboards"


def _is_running(note: Path) -> bool:
    from filelock import FileLock, Timeout

    try:
        with FileLock(note.with_suffix(".lock"), timeout=0):
            return False
    except Timeout:
        return True


def _remove(note: Path) -> None:
    for file in (note, note.with_suffix(".lock")):
        with suppress(OSError):
            file.unlink()
