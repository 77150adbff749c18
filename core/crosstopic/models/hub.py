"""Using the Hugging Face hub's client: anonymously, and with one message for whatever goes wrong."""

import errno
import os
import threading
from collections.abc import Iterator, MutableMapping
from contextlib import ExitStack, contextmanager
from typing import Any
from urllib.parse import urlsplit

from crosstopic.errors import CrosstopicError, ServiceError
from crosstopic.network.connections import causes, host_of, is_loopback, unreachable, unusable_setting

_BYTES_A_STEP = 256 << 10  # with the client's 10 MB, progress stands still on a slow line
_SETTINGS_IN_USE = threading.Lock()
_NETWORK_PACKAGES = ("httpx", "httpcore", "socksio", "ssl")
_DISK_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS, errno.EACCES, errno.ENOTDIR, errno.EEXIST)


@contextmanager
def hub_access(model: str, way_out: str = "", anonymous: bool = True) -> Iterator[None]:
    """For any library's download of the model. Failures become a ServiceError, since a retry may succeed."""
    from urllib.request import getproxies

    from huggingface_hub import close_session, constants

    # The client takes these only as globals, which the user's own code shares, so they are put back.
    with _SETTINGS_IN_USE, ExitStack() as undo:
        # Xet's transfers can be neither followed nor cancelled from Python.
        _set_for_now(vars(constants), "HF_HUB_DISABLE_XET", True, undo)
        _set_for_now(vars(constants), "DOWNLOAD_CHUNK_SIZE", _BYTES_A_STEP, undo)
        if anonymous:
            _set_for_now(vars(constants), "HF_HUB_DISABLE_IMPLICIT_TOKEN", True, undo)
        if is_loopback(constants.ENDPOINT):
            exempt = f"{getproxies().get('no', '')},{urlsplit(constants.ENDPOINT).hostname}"
            _set_for_now(os.environ, "no_proxy", exempt, undo)
            close_session()  # it reads the proxies when it is made
        try:
            yield
        except CrosstopicError:
            raise
        except Exception as error:  # from several unrelated hierarchies
            raise ServiceError(f"Could not get the model {model}. {_cause(error)} {way_out}".strip()) from error


def _set_for_now(settings: MutableMapping[str, Any], name: str, value: Any, undo: ExitStack) -> None:
    if name in settings:
        undo.callback(settings.update, {name: settings[name]})
    else:
        undo.callback(settings.pop, name)
    settings[name] = value


def _cause(error: Exception) -> str:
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
