"""Requests that stop part way."""

import socket


def begun_request(client, line: str, headers: dict, body: bytes = b"") -> socket.socket:
    """Send a request, such as `POST /v1/cases`, with only this much of its body."""
    connection = socket.create_connection(("127.0.0.1", client.http.base_url.port), timeout=60)
    headers = {"Host": "v2t", "Authorization": client.http.headers["Authorization"]} | headers
    lines = [f"{line} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items()), "", ""]
    connection.sendall("\r\n".join(lines).encode() + body)
    return connection
