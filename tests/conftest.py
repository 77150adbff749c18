import ipaddress
import os
import shutil
import socket
from pathlib import Path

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
QUICK_LIST = Path(__file__).with_name("quick.txt")
SLOW_FIXTURES = {"encoder", "decoder", "originals", "browser"}

settings.register_profile(
    "repeatable",
    max_examples=40,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("repeatable")


@pytest.hookimpl(tryfirst=True)  # before `-m` selects
def pytest_collection_modifyitems(items):
    """Mark the tests that quick.txt lists. They run first, so that they cannot use what others have loaded."""
    listed = set(QUICK_LIST.read_text(encoding="utf-8").splitlines()) - {""}
    for item in items:
        ids = [node.nodeid for node in item.listchain()] + [item.nodeid.partition("[")[0]]
        names = {one.removeprefix("tests/") for one in ids}
        is_listed = names & listed and not {f"not {name}" for name in names} & listed
        if is_listed and SLOW_FIXTURES.isdisjoint(item.fixturenames) and not item.get_closest_marker("heavy"):
            item.add_marker("quick")
    items.sort(key=lambda item: not item.get_closest_marker("quick"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    """Make a quick test fail if it or one of its fixtures loads a model. Give every other test the encoder."""

    def fail(*arguments):
        pytest.fail(f"A quick test loaded a model. Exclude it in tests/{QUICK_LIST.name}.")

    with pytest.MonkeyPatch.context() as patch:
        if item.get_closest_marker("quick"):
            patch.setattr("crosstopic.models.granite._own_folder", fail)
            patch.setattr("crosstopic.models.decoder.converted_model", fail)
            patch.setenv("CROSSTOPIC_MODEL", "not available in quick tests")  # for subprocesses
        else:
            item.fixturenames = ["encoder", *item.fixturenames]
        return (yield)


@pytest.fixture(scope="session", autouse=True)
def cache_of_tests(tmp_path_factory):
    """The tests and their subprocesses get a cache folder of their own, which is empty at first."""
    cache = tmp_path_factory.mktemp("cache")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CROSSTOPIC_CACHE", str(cache))
        yield cache
    shutil.rmtree(cache, ignore_errors=True)


def copy_of_users_model(load, cache):
    """Return the model, after loading it in the user's cache, which may download it, and copying it to `cache`."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CROSSTOPIC_CACHE", str(USERS_CACHE))
        converted = load().folder
    shutil.copytree(converted, cache / "models" / converted.name)
    return load()


@pytest.fixture(scope="session")
def encoder(cache_of_tests):
    """The real model. It is downloaded before the test has its network taken away."""
    return copy_of_users_model(load_encoder, cache_of_tests)


@pytest.fixture(scope="session")
def originals():
    """The encoder's files as downloaded, fetched if need be before the network is taken away."""
    return download(RELEASE, silent)


@pytest.fixture(scope="session")
def decoder(cache_of_tests):
    """The real model of the built-in translator, only for tests that ask for it."""
    from crosstopic.models.decoder import load_decoder

    return copy_of_users_model(load_decoder, cache_of_tests)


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
