"""A web server on loopback that keeps what it is sent, and answers as a test tells it to."""

from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from types import SimpleNamespace

import httpx


def answer(status, body=b"", **headers):
    def write(handler):
        handler.send_response(status)
        for name, value in ({"content_length": len(body)} | headers).items():
            handler.send_header(name.replace("_", "-"), str(value))
        handler.end_headers()
        handler.wfile.write(body)

    return write


@contextmanager
def receiver(*answers, tls=None):
    """Each request gets the next answer, which is a function of the handler. The last is repeated."""
    answers, requests = answers or [answer(204)], []

    class Handler(BaseHTTPRequestHandler):
        def respond(self):
            self.body = self.rfile.read(int(self.headers.get("content-length", 0)))
            requests.append(
                SimpleNamespace(method=self.command, path=self.path, headers=self.headers, body=self.body)
            )
            with suppress(OSError):
                answers[min(len(requests), len(answers)) - 1](self)

        do_GET = do_HEAD = do_POST = do_PATCH = do_DELETE = respond  # noqa: N815

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        url = f"https://localhost:{server.server_port}" if tls else f"http://127.0.0.1:{server.server_port}"
        try:
            yield SimpleNamespace(url=url, requests=requests)
        finally:
            server.shutdown()


def relay(url, is_lost=lambda request: False):
    """An answer that passes each request on to `url`, and hangs up on those whose reply is to be lost."""

    def write(handler):
        headers = {name: value for name, value in handler.headers.items() if name.lower() != "host"}
        reply = http.request(handler.command, handler.path, headers=headers, content=handler.body)
        if not is_lost(handler):
            answer(
                reply.status_code, reply.content, **{k.replace("-", "_"): v for k, v in reply.headers.items()}
            )(handler)

    http = httpx.Client(base_url=url, trust_env=False, timeout=120)
    return write
