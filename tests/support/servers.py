"""Loopback stand-ins for services that cannot be reached."""

import json
import threading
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
    """A handler returns a body, or (status, body), or (status, body, headers), or STALL."""

    def __init__(self, handler):
        self.requests, self._stopping = [], threading.Event()
        server = self

        class Handler(BaseHTTPRequestHandler):
            def answer(self):
                url, content = urlsplit(self.path), self.rfile.read(int(self.headers.get("Content-Length", 0)))
                request = Request(
                    url.path, dict(parse_qsl(url.query)), json.loads(content or "null"), dict(self.headers)
                )
                server.requests.append(request)
                answer = handler(request)
                if answer is STALL:
                    server._stopping.wait()
                    return
                status, body, *headers = answer if isinstance(answer, tuple) else (200, answer)
                data = (body if isinstance(body, str) else json.dumps(body)).encode()
                kind = "text/html" if isinstance(body, str) else "application/json"
                self.send_response(status)
                for pair in {
                    "Content-Type": f"{kind}; charset=utf-8",
                    "Content-Length": len(data),
                    **dict(*headers),
                }.items():
                    self.send_header(*pair)
                self.end_headers()
                self.wfile.write(data)

            do_GET = do_POST = answer

            def log_message(self, *arguments):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"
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
