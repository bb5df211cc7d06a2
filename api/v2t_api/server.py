import socket

import uvicorn

from v2t.runtime import Runtime
from v2t_api.app import create_app


def listen(host: str, port: int) -> socket.socket:
    """Bind before anything else starts, so that a port in use fails at once."""
    listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Else each reply waits 40 ms for an ACK.
    return listener


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def run_api(runtime: Runtime, listener: socket.socket) -> None:
    """Serve until SIGTERM or SIGINT. Requests in progress then have a few seconds to end."""
    server_for(runtime).run([listener])


def server_for(runtime: Runtime) -> uvicorn.Server:
    return uvicorn.Server(
        uvicorn.Config(create_app(runtime), log_config=None, server_header=False, timeout_graceful_shutdown=5)
    )
