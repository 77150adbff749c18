"""Sets up the Hugging Face hub's client for a download, and turns its errors into one clear message."""

import errno
import os
import threading
from collections.abc import Iterator, MutableMapping
from contextlib import ExitStack, contextmanager
from typing import Any
from urllib.parse import urlsplit

from crosstopic.errors import CrosstopicError, ServiceError
from crosstopic.network.connections import causes, host_of, is_loopback, unreachable, unusable_setting

_CHUNK_BYTES = 256 << 10  # with the client's default of 10 MB, progress seems to stop on a slow connection
_SETTINGS_IN_USE = threading.Lock()
_NETWORK_PACKAGES = ("httpx", "httpcore", "socksio", "ssl")
_DISK_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS, errno.EACCES, errno.ENOTDIR, errno.EEXIST)


@contextmanager
def hub_access(model: str, advice: str = "", anonymous: bool = True) -> Iterator[None]:
    """Set up the client while any library downloads the model. A failure is raised as a ServiceError.

    This changes three values in `huggingface_hub.constants`, because no documented way does the same. The client
    reads HF_HUB_DISABLE_XET and HF_HUB_DISABLE_IMPLICIT_TOKEN from the environment only when it is imported, so
    setting them there would also change the user's own downloads. It has no setting for the chunk size.
    """
    from urllib.request import getproxies

    from huggingface_hub import close_session, constants

    # The user's own code shares these globals, so they are restored afterwards.
    with _SETTINGS_IN_USE, ExitStack() as undo:
        # Python can neither follow the progress of a Xet transfer nor cancel it.
        _set_temporarily(vars(constants), "HF_HUB_DISABLE_XET", True, undo)
        _set_temporarily(vars(constants), "DOWNLOAD_CHUNK_SIZE", _CHUNK_BYTES, undo)
        if anonymous:
            _set_temporarily(vars(constants), "HF_HUB_DISABLE_IMPLICIT_TOKEN", True, undo)
        if is_loopback(constants.ENDPOINT):
            exempt = f"{getproxies().get('no', '')},{urlsplit(constants.ENDPOINT).hostname}"
            _set_temporarily(os.environ, "no_proxy", exempt, undo)
            close_session()  # a session reads the proxy settings only when it is created
        try:
            yield
        except CrosstopicError:
            raise
        except Exception as error:  # the errors have no common base class
            raise ServiceError(f"Could not get the model {model}. {_cause(error)} {advice}".strip()) from error


def _set_temporarily(settings: MutableMapping[str, Any], name: str, value: Any, undo: ExitStack) -> None:
    if name in settings:
        undo.callback(settings.update, {name: settings[name]})
    else:
        undo.callback(settings.pop, name)
    settings[name] = value


def _cause(error: Exception) -> str:
    """Return a sentence that tells the user why the download failed."""
    from huggingface_hub import constants, errors

    if constants.HF_HUB_OFFLINE:
        return "It is not on this machine, and HF_HUB_OFFLINE forbids a download."
    for cause in causes(error):
        if isinstance(cause, errors.HfHubHTTPError):
            return f"{host_of(constants.ENDPOINT)} answered with status {cause.response.status_code}."
        if isinstance(cause, errors.HFValidationError):
            return "That is neither a folder nor the name of a model."
        if isinstance(cause, OSError) and cause.errno in _DISK_ERRORS:
            return (
                f"Cannot write to {cause.filename or constants.HF_HUB_CACHE}: {cause.strerror}. Make room "
                "there, or set HF_HOME to a writable folder."
            )
    is_network = any(type(cause).__module__.startswith(_NETWORK_PACKAGES) for cause in causes(error))
    if is_network or unusable_setting(constants.ENDPOINT):
        return str(unreachable(constants.ENDPOINT, error))
    return " ".join(str(error).split())[:300]
