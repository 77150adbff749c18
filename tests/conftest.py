import ipaddress
import os
import shutil
import socket

import pytest
from hypothesis import HealthCheck, settings

import crosstopic
from crosstopic.models.download import download
from crosstopic.models.encoding import load_encoder
from crosstopic.models.granite import RELEASE
from crosstopic.progress import silent
from crosstopic.reading.samples import sample
from crosstopic.storage.folders import cache_folder
from support.servers import Server

USERS_CACHE = cache_folder()
SERVICE_SETTINGS = tuple(f"CROSSTOPIC_{name}" for name in ("TRANSLATOR", "CHAT", "SEARCH", "TIMEOUT", "CONTACT"))

settings.register_profile(
    "quick",
    max_examples=40,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def encoder(tmp_path_factory):
    """The real model, downloaded before any test has its network taken away.

    The tests and their subprocesses get a cache of their own, with a copy of the user's converted model.
    """
    converted, cache = load_encoder().folder, tmp_path_factory.mktemp("cache")
    shutil.copytree(converted, cache / "models" / converted.name)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CROSSTOPIC_CACHE", str(cache))
        yield load_encoder()
    shutil.rmtree(cache, ignore_errors=True)


@pytest.fixture(scope="session")
def originals():
    """The encoder's files as downloaded, fetched if need be before the network is taken away."""
    return download(RELEASE, silent)


@pytest.fixture(scope="session")
def decoder(encoder):
    """The real model of the built-in translator, likewise, but only if a test asks for it."""
    from crosstopic.models.decoder import load_decoder

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CROSSTOPIC_CACHE", str(USERS_CACHE))
        converted = load_decoder().folder
    shutil.copytree(converted, cache_folder() / "models" / converted.name)
    return load_decoder()


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    """An empty cache folder, without the model."""
    monkeypatch.setenv("CROSSTOPIC_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture(autouse=True)
def private(request, tmp_path, monkeypatch):
    """An empty store, none of the user's settings, and no network beyond loopback."""
    monkeypatch.setenv("CROSSTOPIC_HOME", str(tmp_path / "home"))
    for name in list(os.environ):
        if name.startswith(SERVICE_SETTINGS):
            monkeypatch.delenv(name)
    monkeypatch.setattr("crosstopic.network.http._FIRST_PAUSE_SECONDS", 0.01)
    resolve = socket.getaddrinfo

    def loopback_only(host, *arguments, **options):
        if host != "localhost" and not (host[0].isdigit() and ipaddress.ip_address(host).is_loopback):
            pytest.fail(f"A test tried to reach {host}.")
        return resolve(host, *arguments, **options)

    if not request.node.get_closest_marker("heavy"):
        monkeypatch.setattr(socket, "getaddrinfo", loopback_only)
        for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
            monkeypatch.delenv(name)


@pytest.fixture
def serve():
    """serve(handler) starts a server on loopback."""
    servers = []
    yield lambda handler, **how: servers.append(Server(handler, **how)) or servers[-1]
    for server in servers:
        server.stop()


@pytest.fixture(scope="session")
def jaguar(encoder):
    return crosstopic.cluster(sample("jaguar"))
