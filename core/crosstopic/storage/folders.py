"""The folders in which Crosstopic stores data."""

import os
from pathlib import Path

import platformdirs

from crosstopic.errors import CrosstopicError


def data_folder() -> Path:
    """Return the folder of the user's data: result sets, analyses, studies and translations."""
    return _folder("CROSSTOPIC_HOME", platformdirs.user_data_path("crosstopic", appauthor=False))


def cache_folder() -> Path:
    """Return the folder of what can be recreated: models and sentence vectors."""
    return _folder("CROSSTOPIC_CACHE", platformdirs.user_cache_path("crosstopic", appauthor=False))


def _folder(variable: str, default: Path) -> Path:
    folder = Path(os.environ.get(variable) or default).expanduser()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise CrosstopicError(
            f"Cannot create the folder {folder}: {error.strerror}. Set {variable} to a writable folder."
        ) from error
    return folder
