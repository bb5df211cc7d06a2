import gc
import socket

import h11
import uvicorn
from starlette.exceptions import HTTPException
from uvicorn.protocols.http.h11_impl import H11Protocol

from v2t.runtime import Runtime
from v2t_api.app import create_app
from v2t_api.middleware import Observed
from v2t_api.problems import problem_for


class _Protocol(H11Protocol):
    """A request that never reaches the app gets a problem too, in place of uvicorn's plain text."""

    def send_400_response(self, msg: str) -> None:
        refusal = problem_for(HTTPException(400, "The request is not valid HTTP, or its head is too long."))
        headers = [*refusal.raw_headers, (b"connection", b"close")]
        head = h11.Response(status_code=400, headers=headers, reason=b"Bad Request")
        for event in (head, h11.Data(bytes(refusal.body)), h11.EndOfMessage()):
            self.transport.write(self.conn.send(event) or b"")
        self.transport.close()


def listen(host: str, port: int) -> socket.socket:
    """Bind before anything else starts, so that a port in use fails at once."""
    listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Else each reply waits 40 ms for an ACK.
    return listener


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def run_api(runtime: Runtime, listener: socket.socket) -> None:
    """Serve until SIGTERM or SIGINT. Requests in progress then have `shutdown_seconds` to end."""
    server = server_for(runtime)
    gc.freeze()  # Else a full collection walks all that is loaded, and halts every request for 0.16 s.
    server.run([listener])


def server_for(runtime: Runtime) -> uvicorn.Server:
    app, settings = create_app(runtime), runtime.settings
    config = uvicorn.Config(
        Observed(app),
        http=_Protocol,
        log_config=None,
        access_log=False,  # Its lines quote the query string.
        server_header=False,
        forwarded_allow_ips=[str(network) for network in settings.trusted_proxies],
        timeout_lame_duck=settings.drain_seconds,
        timeout_graceful_shutdown=settings.shutdown_seconds,
    )
    server = uvicorn.Server(config)
    app.state.is_stopping = lambda: server.should_exit
    return server
