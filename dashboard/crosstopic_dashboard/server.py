"""Starting the dashboard, with settings that keep it private."""

import socket
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import streamlit as st
from starlette.middleware import Middleware

from crosstopic.errors import CrosstopicError
from crosstopic.network.http import service_url
from crosstopic.reading.limits import FILE_MEGABYTES
from crosstopic.study.servers import announced
from crosstopic_dashboard.access import Gate, owner_secret
from crosstopic_dashboard.rating.pages import ROUTES
from crosstopic_dashboard.warming_up import warm_up

_PORTS = range(8501, 8600)
_ALL_INTERFACES = ("0.0.0.0", "::")
_CONFIG = {
    "browser.gatherUsageStats": False,
    "client.toolbarMode": "viewer",
    "client.showErrorLinks": False,
    "global.developmentMode": False,
    "logger.hideWelcomeMessage": True,
    "logger.level": "warning",
    "runner.fastReruns": False,  # otherwise the two clicks of a double click would be handled at the same time
    "runner.magicEnabled": False,
    "runner.postScriptGC": False,  # with a large input, a full collection after every click takes seconds
    "server.baseUrlPath": "",
    "server.fileWatcherType": "none",
    "server.headless": True,
    "server.maxUploadSize": FILE_MEGABYTES,
    "theme.baseRadius": "0.45rem",
    "theme.headingFontSizes": ["2rem", "1.4rem", "1.2rem"],
    "theme.light.primaryColor": "#0072B2",
    "theme.dark.primaryColor": "#2E8BC7",
}


def serve(
    host: str = "127.0.0.1", port: int | None = None, open_browser: bool = True, public_url: str | None = None
) -> None:
    """Run the dashboard until interrupted. The owner's address, with the secret, is printed once it works."""
    port = _free_port(host, port)
    name = "127.0.0.1" if host in _ALL_INTERFACES else f"[{host}]" if ":" in host else host
    for_others = f"http://{socket.gethostname() if host in _ALL_INTERFACES else name}:{port}"
    if public_url and urlsplit(for_others := service_url(public_url, "The dashboard", "--public-url")).path:
        raise CrosstopicError(
            "--public-url must have no path: give the dashboard a host name or a port of its own."
        )
    secret = owner_secret()
    address = f"http://{name}:{port}/?token={secret}"

    @asynccontextmanager
    async def lifespan(app: Any) -> AsyncIterator[None]:
        warm_up()
        print(f"Crosstopic is running. Open {address}", flush=True)
        if public_url:
            print(f"Through the proxy, your own address is {for_others}/?token={secret}", flush=True)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        yield

    names = {"localhost", "127.0.0.1", "::1", host.lower(), str(urlsplit(for_others).hostname)}
    gate = Middleware(Gate, secret=secret, names=names, any_ip=host in _ALL_INTERFACES)
    app = st.App(Path(__file__).with_name("app.py"), lifespan=lifespan, routes=ROUTES, middleware=[gate])
    # With both addresses set, Streamlit never asks an outside service for its own.
    where = {"server.address": host, "server.port": port, "browser.serverAddress": urlsplit(for_others).hostname}
    with announced(for_others), suppress(KeyboardInterrupt):
        app.run(config=_CONFIG | where)


def _free_port(host: str, port: int | None) -> int:
    problem: Exception | None = None
    for candidate in _PORTS if port is None else [port]:
        try:
            with socket.create_server(
                (host, candidate), family=socket.AF_INET6 if ":" in host else socket.AF_INET
            ) as probe:
                return int(probe.getsockname()[1])
        except (OSError, UnicodeError, TypeError) as error:
            problem = error
    raise CrosstopicError(f"Cannot listen on {host} ({problem}). Choose another --port or --host.")
