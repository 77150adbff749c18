"""Starts the service: checks the settings, warms up the workers, and then answers requests."""

import asyncio
import ipaddress
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from functools import partial

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from crosstopic.errors import CrosstopicError
from crosstopic.network.keys import header_value
from crosstopic.progress import Progress, silent
from crosstopic.saving import analyses
from crosstopic.service.answering import warmed_up
from crosstopic.service.app import make_app
from crosstopic.service.preloading import preload
from crosstopic.service.queueing import Queue
from crosstopic.service.settings import KEY_VARIABLE, ServiceSettings
from crosstopic.service.worker import Worker

_SECONDS_TO_FINISH = 10  # for running requests, at shutdown
_SECONDS_FOR_HEADERS = 10


class _TimedProtocol(H11Protocol):
    """Closes a connection if the next request's headers do not arrive in time.

    Uvicorn has no setting for that, so this relies on its undocumented `cycle` and `on_response_complete`.
    """

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._expect_request()

    def on_response_complete(self) -> None:
        self._expect_request()
        super().on_response_complete()

    def _expect_request(self) -> None:
        last = self.cycle  # each request's headers begin a new cycle

        def close_if_none_came() -> None:
            if self.cycle is last:
                self.transport.close()

        self.loop.call_later(_SECONDS_FOR_HEADERS, close_if_none_came)


def serve(settings: ServiceSettings, ready: Callable[[str], object], progress: Progress = silent) -> None:
    """Run until interrupted. `ready` gets the address once a request would be answered at full speed.

    `progress` is called in other processes while they preload and warm up, so it must be picklable.
    """
    key = header_value(KEY_VARIABLE)
    offered = {name: analyses.load(name) for name in settings.analysis}
    workers = [
        Worker(partial(warmed_up, settings, offered), settings.max_seconds) for _ in range(settings.workers)
    ]
    app = make_app(settings, key, Queue(workers, settings))
    # WebSockets are off, because the guards check only HTTP requests.
    config = uvicorn.Config(
        app,
        access_log=False,
        log_level="error",  # it would warn of each request in which Java's client offers HTTP/2
        http=_TimedProtocol,
        ws="none",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=_SECONDS_TO_FINISH,
    )
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # or the process would end before it ends its workers
    with _listening_socket(settings, bool(key)) as listener, ExitStack() as started:
        for path in settings.preload:  # in a process of its own, since a worker may write no vector to disk
            with closing(Worker[None, None](partial(_preloaded, path), settings.max_seconds)) as preloader:
                preloader.start(progress)
        for worker in workers:  # in turn, since the first may have to download the model
            started.enter_context(closing(worker)).start(progress)
        config.load()
        host, port = listener.getsockname()[:2]
        host = "127.0.0.1" if host == "0.0.0.0" else "::1" if host == "::" else host
        ready(f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}")
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _preloaded(path: str, progress: Progress) -> Callable[[None, Progress], None]:
    """Preload the file, as the preparation of a worker that then has no job."""
    preload(path, progress)
    return lambda job, progress: None


def _listening_socket(settings: ServiceSettings, has_key: bool) -> socket.socket:
    try:
        # IPv4 first, so that localhost is 127.0.0.1, which every client tries.
        found = socket.getaddrinfo(settings.host, settings.port, type=socket.SOCK_STREAM)
        family, kind, protocol, _, address = min(found)
        if not has_key and not ipaddress.ip_address(address[0]).is_loopback:
            raise CrosstopicError(
                f"Other machines could reach {settings.host}, so the service needs a key. Set {KEY_VARIABLE} to a "
                "long random text, or leave `host` out."
            )
        # asyncio sets TCP_NODELAY only if the socket names its protocol. Without it, small replies wait 40 ms.
        return socket.socket(family, kind, protocol, socket.create_server(address, family=family).detach())
    except (OSError, UnicodeError) as error:
        raise CrosstopicError(
            f"Cannot listen on port {settings.port} of {settings.host}: {error}. Choose another `port` or `host`."
        ) from error
