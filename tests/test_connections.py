"""Proxies and certificates. Servers and proxies are on loopback; the name FAR is only ever told to a proxy."""

import shutil
import socketserver
import subprocess
import threading

import deep_translator.constants
import pytest

import crosstopic
from crosstopic import ServiceError, make_translator
from crosstopic.models.download import File, Release, download
from crosstopic.network.connections import proxy_for
from crosstopic.progress import silent
from support.data import require
from support.servers import libre, use_hub

SHOUT = libre(lambda text, target: text.upper())
FAR = "translator.invalid"


def translate(url):
    return make_translator("libretranslate", url).translate(["dog"], "en", "de")


@pytest.mark.parametrize("variable", ["HTTP_PROXY", "http_proxy", "ALL_PROXY"])
def test_a_proxy_gets_what_is_for_other_machines_and_nothing_for_this_one(variable, serve, monkeypatch):
    proxy, server = serve(SHOUT), serve(SHOUT)
    monkeypatch.setenv(variable, proxy.url)
    assert translate(server.url) == translate(server.url.replace("127.0.0.1", "localhost")) == ["DOG"]
    assert proxy.requests == []
    assert translate(f"http://{FAR}") == ["DOG"]
    assert proxy.requests[0].headers["Host"] == FAR


def test_loopback_is_known_in_every_spelling_and_no_proxy_counts(monkeypatch):
    monkeypatch.setenv("ALL_PROXY", "127.0.0.1:9")
    monkeypatch.setenv("NO_PROXY", "[::1],.exempt.invalid")
    direct = ["LOCALHOST.", "app.localhost", "127.8.9.1", "127.1", "[::1]", "[::ffff:127.0.0.1]", "0.0.0.0"]
    assert {proxy_for(f"http://{host}:5000") for host in [*direct, "a.exempt.invalid"]} == {None}
    proxied = ["localhost.invalid", "127.0.0.1.invalid", "localhost@far.invalid", "192.0.2.1"]
    assert {proxy_for(f"http://{host}") for host in proxied} == {"http://127.0.0.1:9"}


def test_a_socks_proxy_works(monkeypatch):
    asked = []

    class Socks(socketserver.StreamRequestHandler):
        """RFC 1928 with no authentication. It then answers in the server's place."""

        def handle(self):
            self.rfile.read(self.rfile.read(2)[1])
            self.wfile.write(b"\x05\x00")
            asked.append(self.rfile.read(self.rfile.read(5)[4] + 2)[:-2].decode())
            self.wfile.write(b"\x05\x00\x00\x01" + bytes(6))
            while self.rfile.read(1) not in (b"}", b""):  # the end of the request's JSON
                pass
            self.wfile.write(b'HTTP/1.0 200 OK\r\n\r\n{"translatedText": ["Hund"]}')

    with socketserver.TCPServer(("127.0.0.1", 0), Socks) as proxy:
        threading.Thread(target=proxy.handle_request, daemon=True).start()
        monkeypatch.setenv("ALL_PROXY", f"socks5://127.0.0.1:{proxy.server_address[1]}")
        assert (translate(f"http://{FAR}"), asked) == (["Hund"], [FAR])


@pytest.mark.parametrize("kind", ["http", "socks5", "socks4"])
def test_a_proxy_that_does_not_work_is_named_without_its_password(kind, serve, monkeypatch):
    (stopped := serve(SHOUT)).stop()
    address = stopped.url.removeprefix("http://")
    monkeypatch.setenv("ALL_PROXY", f"{kind}://me:hunter2@{address}")
    with pytest.raises(ServiceError, match=f"proxy.* {kind}://{address}"):
        translate(f"http://{FAR}")
    assert translate(serve(SHOUT).url) == ["DOG"]


@pytest.fixture
def certificate(tmp_path):
    file = tmp_path / "own.pem"
    command = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    openssl = require(shutil.which("openssl"), "OpenSSL")
    subprocess.run([openssl, *command.split(), "-keyout", file, "-out", file], check=True, capture_output=True)
    return file


@pytest.fixture(params=["libretranslate", "google", "web", "hub"])
def ask(request, monkeypatch, tmp_path):
    """One request to an address, by each of the four HTTP clients in use."""

    def ask(url):
        if request.param == "google":
            monkeypatch.setitem(deep_translator.constants.BASE_URLS, "GOOGLE_TRANSLATE", url)
            make_translator("google").translate(["dog"], "en", "de")
        elif request.param == "web":
            monkeypatch.setattr("ddgs.engines.duckduckgo.Duckduckgo.search_url", url)
            crosstopic.search("dog", "web", "en")
        elif request.param == "hub":
            use_hub(url, tmp_path, monkeypatch)
            download(Release("some/model", "main", {"file": File(1, "")}), silent)
        else:
            translate(url)

    return ask


def test_a_self_signed_certificate_is_named(ask, serve, certificate):
    server = serve(SHOUT, certificate=certificate)
    with pytest.raises(ServiceError, match="certificate is not trusted"):
        ask(server.url)
    assert server.requests == []


@pytest.mark.parametrize("content", [None, "not a certificate"])
def test_a_wrong_file_of_certificates_is_named(content, ask, serve, certificate, tmp_path, monkeypatch):
    if content:
        (tmp_path / "wrong.pem").write_text(content)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "wrong.pem"))
    with pytest.raises(ServiceError, match=r"SSL_CERT_FILE is .*wrong\.pem"):
        ask(serve(SHOUT, certificate=certificate).url)
    assert translate(serve(SHOUT).url) == ["DOG"]


def test_a_self_signed_certificate_can_be_trusted(serve, certificate, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    assert translate(serve(SHOUT, certificate=certificate).url) == ["DOG"]


def test_https_to_a_plain_server_is_named(serve):
    with pytest.raises(ServiceError, match="Try the address with http://"):
        translate(serve(SHOUT).url.replace("http", "https"))
