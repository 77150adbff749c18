"""Starting the service: the checks first, then the warm-up, and then it answers."""

import ipaddress
import socket
from collections.abc import Callable, Iterable
from contextlib import suppress

import uvicorn

from crosstopic.editing.assigning import assign
from crosstopic.errors import CrosstopicError
from crosstopic.keys import header_value
from crosstopic.pipeline import cluster
from crosstopic.progress import Progress, silent
from crosstopic.reading.samples import sample
from crosstopic.result import Result
from crosstopic.saving import analyses
from crosstopic.service.app import make_app
from crosstopic.service.settings import KEY_VARIABLE, ServiceSettings
from crosstopic.storage.vectors import vectors_in_memory

_SECONDS_TO_FINISH = 10  # for the requests under way when it is told to stop


def serve(settings: ServiceSettings, ready: Callable[[str], object], progress: Progress = silent) -> None:
    """Run until interrupted. `ready` gets the address once a request would be answered at full speed."""
    key = header_value(KEY_VARIABLE)
    offered = {name: analyses.load(name) for name in settings.analysis}
    app = make_app(settings, key, offered)
    # Its log of requests is off, and with WebSockets off there is nothing that the guards do not see.
    config = uvicorn.Config(
        app,
        access_log=False,
        log_level="error",  # it would warn of each request in which Java's client offers HTTP/2
        http="h11",  # the parser that is tested, whatever else is installed
        ws="none",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=_SECONDS_TO_FINISH,
    )
    with _bound(settings, bool(key)) as listener, vectors_in_memory():
        _warm_up(offered.values(), progress)
        config.load()
        host, port = listener.getsockname()[:2]
        host = "127.0.0.1" if host == "0.0.0.0" else "::1" if host == "::" else host
        ready(f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}")
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _bound(settings: ServiceSettings, has_key: bool) -> socket.socket:
    try:
        # IPv4 first, so that localhost is 127.0.0.1, which every client tries.
        found = socket.getaddrinfo(settings.host, settings.port, type=socket.SOCK_STREAM)
        family, kind, protocol, _, address = min(found)
        if not has_key and not ipaddress.ip_address(address[0]).is_loopback:
            raise CrosstopicError(
                f"Other machines could reach {settings.host}, so the service needs a key. Set {KEY_VARIABLE} to a "
                "long random text, or leave `host` out."
            )
        # Only on a socket that names its protocol does asyncio send small packets at once, and not 40 ms later.
        return socket.socket(family, kind, protocol, socket.create_server(address, family=family).detach())
    except (OSError, UnicodeError) as error:
        raise CrosstopicError(
            f"Cannot listen on port {settings.port} of {settings.host}: {error}. Choose another `port` or `host`."
        ) from error


def _warm_up(offered: Iterable[Result], progress: Progress) -> None:
    """Loads all that a request needs. An analysis to which nothing can be assigned fails here, and not later."""
    texts = [{"title": document.title, "snippet": document.snippet} for document in sample("jaguar")]
    cluster(texts, "jaguar", progress=progress)
    for analysis in offered:
        assign(analysis, [analysis.documents[analysis.collection.distinct[0]].whole], progress=progress)
