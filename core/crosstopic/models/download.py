"""Downloads a model's files from the Hugging Face hub, and checks each against its SHA-256."""

import hashlib
import io
import threading
from collections.abc import Iterator, Mapping
from concurrent.futures import wait
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from crosstopic.errors import ServiceError
from crosstopic.models.hub import hub_access
from crosstopic.network.connections import causes
from crosstopic.network.http import in_background
from crosstopic.progress import Cancelled, Progress

_ADVICE = "Try again, set CROSSTOPIC_MODEL to a folder that holds the model, or use the method 'fast'."
_SECONDS_BETWEEN_REPORTS = 0.3
_SECONDS_TO_CANCEL = 1


class File(NamedTuple):
    """The size and SHA-256 that identify a file's content."""

    size: int
    sha256: str

    @classmethod
    def of(cls, path: Path) -> "File":
        with path.open("rb") as content:
            return cls(path.stat().st_size, hashlib.file_digest(content, "sha256").hexdigest())

    def is_at(self, path: Path) -> bool:
        return path.is_file() and path.stat().st_size == self.size and self.of(path) == self


@dataclass(frozen=True)
class Release:
    """One version of a model on the hub, with the texts that are shown when it downloads or fails to."""

    model: str
    revision: str  # tried first; then "main"
    files: Mapping[str, File]
    stage: str = "Downloading the language model (once)"
    advice: str = _ADVICE


@dataclass
class _Transfer:
    """The state that the downloading thread shares with the thread that reports progress."""

    received: dict[str, int] = field(default_factory=dict)
    cancelled: threading.Event = field(default_factory=threading.Event)


def download(release: Release, progress: Progress) -> dict[str, Path]:
    """Return the path of each of the release's files, and download those that are missing or damaged.

    The hub's client runs in a thread, so that the callback is called, and can cancel, while the client waits.
    """
    transfer = _Transfer(dict.fromkeys(release.files, 0))
    total = sum(file.size for file in release.files.values())

    def fetch_all() -> dict[str, Path]:
        return {name: _verified_file(release, name, transfer) for name in release.files}

    paths = in_background(fetch_all)
    try:
        while True:
            finished = wait([paths], _SECONDS_BETWEEN_REPORTS).done
            progress(release.stage, min(sum(transfer.received.values()), total), total)
            if finished:
                return paths.result()
    finally:
        transfer.cancelled.set()
        wait([paths], _SECONDS_TO_CANCEL)  # lets the client delete its unfinished file before the program exits


def _verified_file(release: Release, name: str, transfer: _Transfer) -> Path:
    from huggingface_hub import constants

    file = release.files[name]
    folder = Path(constants.HF_HUB_CACHE, f"models--{release.model.replace('/', '--')}")
    with hub_access(release.model, release.advice):
        copies = list(folder.glob(f"snapshots/*/{name}"))
        if not (path := next(filter(file.is_at, copies), None)):
            with _without_leftovers(folder):
                # Unless it is forced to download, the client returns a damaged copy from its cache.
                path = _fetch(release, name, transfer, force=bool(copies))
            if not file.is_at(path):
                path.unlink()  # the client never replaces an existing link, even when forced
                message = f"The downloaded {name} of {release.model} has the wrong SHA-256."
                raise ServiceError(f"{message} {release.advice}")
    transfer.received[name] = file.size
    return path


@contextmanager
def _without_leftovers(folder: Path) -> Iterator[None]:
    """Delete the unfinished files of killed runs, and hold a lock that protects those of running downloads."""
    from filelock import FileLock

    with FileLock(folder.parent / ".locks" / folder.name / "crosstopic.lock"):
        for leftover in folder.glob("blobs/*.incomplete"):
            leftover.unlink(missing_ok=True)
        yield


def _fetch(release: Release, name: str, transfer: _Transfer, force: bool) -> Path:
    from huggingface_hub import errors, hf_hub_download
    from tqdm import tqdm

    class Reporter(tqdm):
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(*args, **options | {"file": io.StringIO(), "disable": False})

        def update(self, n: float | None = 1) -> None:
            if transfer.cancelled.is_set():
                raise Cancelled
            super().update(n)
            transfer.received[name] = int(self.n)

    def fetch(revision: str) -> Path:
        if transfer.cancelled.is_set():
            raise Cancelled
        how: dict[str, Any] = {"token": False, "force_download": force, "tqdm_class": Reporter}
        return Path(hf_hub_download(release.model, name, revision=revision, **how))

    try:
        return fetch(release.revision)
    except Exception as error:
        if not any(isinstance(cause, errors.HfHubHTTPError) for cause in causes(error)):
            raise
    return fetch("main")  # a mirror may have only this revision
