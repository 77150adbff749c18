"""Getting a model's files from the Hugging Face hub, trusted for their content alone."""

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

_WAY_OUT = "Try again, set CROSSTOPIC_MODEL to a folder that holds the model, or use the method 'fast'."
_SECONDS_BETWEEN_REPORTS = 0.3
_SECONDS_TO_CANCEL = 1


class File(NamedTuple):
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
    model: str
    revision: str  # where to look first
    files: Mapping[str, File]
    stage: str = "Downloading the language model (once)"
    way_out: str = _WAY_OUT


@dataclass
class _Transfer:
    """What the downloading thread and the reporting one share."""

    received: dict[str, int] = field(default_factory=dict)
    cancelled: threading.Event = field(default_factory=threading.Event)


def download(release: Release, progress: Progress) -> dict[str, Path]:
    """The client works in a thread, so that progress is reported, and can cancel, even while it waits."""
    transfer = _Transfer(dict.fromkeys(release.files, 0))
    total = sum(file.size for file in release.files.values())

    def fetch_all() -> dict[str, Path]:
        return {name: _verified(release, name, transfer) for name in release.files}

    paths = in_background(fetch_all)
    try:
        while True:
            finished = wait([paths], _SECONDS_BETWEEN_REPORTS).done
            progress(release.stage, min(sum(transfer.received.values()), total), total)
            if finished:
                return paths.result()
    finally:
        transfer.cancelled.set()
        wait([paths], _SECONDS_TO_CANCEL)  # for the client to delete its unfinished file before the program exits


def _verified(release: Release, name: str, transfer: _Transfer) -> Path:
    from huggingface_hub import constants

    file = release.files[name]
    folder = Path(constants.HF_HUB_CACHE, f"models--{release.model.replace('/', '--')}")
    with hub_access(release.model, release.way_out):
        copies = list(folder.glob(f"snapshots/*/{name}"))
        if not (path := next(filter(file.is_at, copies), None)):
            with _without_leftovers(folder):
                # The client would hand back a damaged copy, unless it is forced to download.
                path = _fetched(release, name, transfer, force=bool(copies))
            if not file.is_at(path):
                path.unlink()  # even when forced, the client keeps a link that is there
                message = f"The downloaded {name} of {release.model} has the wrong SHA-256."
                raise ServiceError(f"{message} {release.way_out}")
    transfer.received[name] = file.size
    return path


@contextmanager
def _without_leftovers(folder: Path) -> Iterator[None]:
    """Delete the unfinished files of runs that were killed. The lock keeps those of other runs safe."""
    from filelock import FileLock

    with FileLock(folder.parent / ".locks" / folder.name / "crosstopic.lock"):
        for leftover in folder.glob("blobs/*.incomplete"):
            leftover.unlink(missing_ok=True)
        yield


def _fetched(release: Release, name: str, transfer: _Transfer, force: bool) -> Path:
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
    return fetch("main")  # a mirror may hold nothing else
