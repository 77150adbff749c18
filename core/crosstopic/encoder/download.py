"""Getting a model's files from the Hugging Face hub, or from a folder."""

import io
from pathlib import Path
from typing import Any

from crosstopic.errors import CrosstopicError
from crosstopic.progress import Progress


def model_file(model: str, name: str, revision: str | None, progress: Progress) -> Path:
    """The hub's client resumes, locks and renames, so an interrupted download leaves nothing broken."""
    if Path(model).is_dir():
        if not (path := Path(model) / name).is_file():
            raise CrosstopicError(f"The model folder {model} has no {name}.")
        return path

    from huggingface_hub import errors, hf_hub_download
    from tqdm import tqdm

    cancelled: list[BaseException] = []

    class Reporter(tqdm):
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(*args, **options | {"file": io.StringIO(), "disable": False})

        def update(self, n: float | None = 1) -> None:
            super().update(n)
            try:
                progress("Downloading the language model (once)", int(self.n), int(self.total or self.n))
            except BaseException as error:
                cancelled.append(error)
                raise

    try:
        try:
            return Path(hf_hub_download(model, name, revision=revision, tqdm_class=Reporter))
        except errors.RevisionNotFoundError:  # a mirror may hold only the main branch
            return Path(hf_hub_download(model, name, tqdm_class=Reporter))
    except Exception as error:  # the client raises from several unrelated hierarchies
        if cancelled:
            raise
        raise CrosstopicError(
            f"Could not download {name} of {model} ({type(error).__name__}). Check the connection and run "
            "again, set CROSSTOPIC_MODEL to a folder that holds the model, or use the method 'fast'."
        ) from error
