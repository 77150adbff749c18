"""Loopback stand-ins for services that cannot be reached."""

import inspect
import json
import ssl
import threading
import time
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

STALL = object()


@dataclass
class Request:
    path: str
    query: dict
    body: object
    headers: dict


class Server:
    """A handler returns a body, or (status, body), or (status, body, headers), or STALL.

    With `certificate`, a file that holds one and its key, it speaks https.
    """

    def __init__(self, handler, certificate=None):
        self.requests, self._stopping = [], threading.Event()
        server = self

        class Handler(BaseHTTPRequestHandler):
            def answer(self):
                url, content = urlsplit(self.path), self.rfile.read(int(self.headers.get("Content-Length", 0)))
                is_form = "urlencoded" in self.headers.get("Content-Type", "")
                sent = content.decode() if is_form else json.loads(content or "null")
                request = Request(url.path, dict(parse_qsl(url.query)), sent, dict(self.headers))
                server.requests.append(request)
                answer = handler(request)
                if answer is STALL:
                    server._stopping.wait()
                    return
                status, body, *headers = answer if isinstance(answer, tuple) else (200, answer)
                data = (
                    body
                    if isinstance(body, bytes)
                    else (body if isinstance(body, str) else json.dumps(body)).encode()
                )
                kind = "text/html" if isinstance(body, str) else "application/json"
                self.send_response(status)
                for pair in {
                    "Content-Type": f"{kind}; charset=utf-8",
                    "Content-Length": len(data),
                    **dict(*headers),
                }.items():
                    self.send_header(*pair)
                self.end_headers()
                if self.command != "HEAD":
                    self.wfile.write(data)

            do_GET = do_HEAD = do_POST = answer

            def log_message(self, *arguments):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            self._server.socket = context.wrap_socket(self._server.socket, server_side=True)
        self.url = f"{'https' if certificate else 'http'}://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    def stop(self):
        self._stopping.set()
        self._server.shutdown()
        self._server.server_close()


def libre(translate):
    """LibreTranslate's /translate, from a function of a text and the target language."""
    return lambda request: {
        "translatedText": [translate(text, request.body["target"]) for text in request.body["q"]]
    }


def chat_reply(content):
    return {"choices": [{"message": {"role": "assistant", "content": content}, "finish_reason": "stop"}]}


def use_hub(url, folder, monkeypatch):
    """Point the Hugging Face client at a stand-in, with an empty cache in the folder."""
    from huggingface_hub import constants

    monkeypatch.setattr(constants, "ENDPOINT", url)
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", url + "/{repo_id}/resolve/{revision}/{filename}")
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(folder / "hub"))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    sleep = time.sleep

    def unless_the_client_waits_to_retry(seconds):
        if not inspect.currentframe().f_back.f_globals["__name__"].startswith("huggingface_hub"):
            sleep(seconds)

    monkeypatch.setattr(time, "sleep", unless_the_client_waits_to_retry)
