"""Writing a file safely."""

import os
import secrets
from pathlib import Path

from crosstopic.errors import CrosstopicError


def write_file(path: str | os.PathLike[str], data: bytes) -> None:
    """Replace the file in one step, so that a failure leaves the old one whole."""
    try:
        target = Path(os.path.expanduser(path))
        if target.exists() and not target.is_file():  # a device such as /dev/stdout must not be replaced
            target.write_bytes(data)
            return
        target = Path(os.path.realpath(target))
        partial = target.with_name(f".{target.name}.{secrets.token_hex(4)}")
        try:
            partial.touch(target.stat().st_mode if target.exists() else 0o666)
            partial.write_bytes(data)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise CrosstopicError(f"Cannot write {path}: {error.strerror}.") from error
