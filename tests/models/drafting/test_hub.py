from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest
from huggingface_hub import constants

from v2t_models.drafting.weights import model_folder
from v2t_models.errors import InputError


def test_the_hub_is_told_only_of_its_client_and_a_model_that_it_lacks_is_refused(monkeypatch, tmp_path):
    requests = []

    class Hub(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.headers)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Hub) as hub:
        monkeypatch.setattr(constants, "ENDPOINT", f"http://127.0.0.1:{hub.server_port}")
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", False)
        monkeypatch.setenv("HF_TOKEN", "made-up")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        Thread(target=hub.serve_forever).start()
        try:
            with pytest.raises(InputError, match="could not be found or downloaded"):
                model_folder("openai/whisper-tiny")
        finally:
            hub.shutdown()
    (headers,) = requests
    assert constants.HF_HUB_DISABLE_TELEMETRY
    assert "Authorization" not in headers
    assert [part.split("/")[0] for part in headers["User-Agent"].split("; ")][1:] == ["hf_hub", "python"]
