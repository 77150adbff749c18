"""Converted models in the cache folder: a folder there is either complete or absent."""

import hashlib
import re
import shutil
from collections.abc import Callable
from pathlib import Path

from crosstopic.storage.folders import cache_folder


def model_identity(model: str, variant: str) -> str:
    """A file name for a model on the hub or in a folder. It changes when the folder's files do."""
    source = Path(model)
    files = sorted(source.iterdir()) if source.is_dir() else []
    identity = [model, variant, *((file.name, file.stat().st_size, file.stat().st_mtime) for file in files)]
    readable = re.sub(r"[^\w-]", "-", source.name)
    return f"{readable}-{hashlib.sha256(repr(identity).encode()).hexdigest()[:12]}"


def converted_model(model: str, variant: str, convert: Callable[[Path], None]) -> Path:
    """Return the folder of a converted model, calling `convert(empty_folder)` first if there is none."""
    folder = cache_folder() / "models" / model_identity(model, variant)
    if not folder.exists():
        _convert_once(folder, convert)
    return folder


def _convert_once(folder: Path, convert: Callable[[Path], None]) -> None:
    from filelock import FileLock

    folder.parent.mkdir(exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        if folder.exists():
            return
        partial = folder.with_suffix(".partial")
        shutil.rmtree(partial, ignore_errors=True)
        partial.mkdir()
        convert(partial)
        partial.rename(folder)
