"""A small OIDC provider on loopback."""

import json
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import jwt
from cryptography.hazmat.primitives.asymmetric import ec
from jwt.algorithms import ECAlgorithm, RSAAlgorithm


def new_key():
    return ec.generate_private_key(ec.SECP256R1())


class Provider:
    def __init__(self, issuer):
        self.issuer = issuer
        self.keys = {"first": new_key()}
        self.discovery = {"issuer": issuer, "jwks_uri": f"{issuer}/keys"}
        self.asked = []
        self.outage = None
        """A status and a body to answer everything with."""

    @property
    def jwks(self):
        return {"keys": [_public(key) | {"kid": name} for name, key in self.keys.items()]}

    def token(self, kid="first", key=None, algorithm="ES256", **changes):
        """A claim that is given as None is left out."""
        claims = {"iss": self.issuer, "aud": "v2t", "sub": "17", "exp": int(time.time()) + 600}
        claims |= {"preferred_username": "alex", "v2t_role": "investigator"} | changes
        payload = json.dumps({name: value for name, value in claims.items() if value is not None}).encode()
        key = None if algorithm == "none" else key or self.keys[kid or "first"]
        return jwt.api_jws.encode(payload, key, algorithm, {"kid": kid} if kid else None)

    def answer(self, path):
        self.asked.append(path)
        documents = {"/realm/.well-known/openid-configuration": self.discovery, "/realm/keys": self.jwks}
        return self.outage or (200, json.dumps(documents[path]).encode())


def _public(key):
    family = ECAlgorithm if isinstance(key, ec.EllipticCurvePrivateKey) else RSAAlgorithm
    return family.to_jwk(key.public_key(), as_dict=True)


@contextmanager
def oidc_provider():
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, body = provider.answer(self.path)
            self.send_response(status)
            self.end_headers()
            self.wfile.write(body)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        provider = Provider(f"http://127.0.0.1:{server.server_port}/realm")
        Thread(target=server.serve_forever, args=(0.02,)).start()
        try:
            yield provider
        finally:
            server.shutdown()
