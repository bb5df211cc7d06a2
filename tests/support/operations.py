"""Every operation in the OpenAPI document, so that a new route is tested as soon as it exists."""

from types import SimpleNamespace

from tests.support.known import ENOUGH_WORDS
from tests.support.marking import PLAIN_FACE
from tests.support.tus import SOUND_REQUESTS

OPEN_TO_ALL = {"live", "ready"}
SESSIONS = {"log_in", "log_out"}
"""They would leave a cookie in the client, and have tests of their own."""
ADMIN_ONLY = {"list_audit", "get_audit_head", "list_webhooks"}
OUTSIDE_CASES = {"open_case", "list_cases", "get_caller", "get_layout", *ADMIN_ONLY}
ADMIN_ONLY |= {"register_webhook", "list_deliveries", "get_webhook", "remove_webhook"}


def calls(client, ids):
    """A sound request for each operation that needs a key, by its name."""
    bodies = {
        "open_case": {"reference": "A/2", "authority": "Warrant"},
        "add_member": {"name": "owner"},
        "set_retention": {"retain_until": "2999-01-01"},
        "place_hold": {"reason": "Appeal"},
        "add_subject": {"label": "Subject B"},
        "correct_enrolment": {"text": "Set red now."},
        "confirm_draft": {"text": "Set red now."},
        "put_landmarks": {"points": PLAIN_FACE},
        "retime_clip": {"frame_rate": 12.5},
        "follow_box": {"box": [0, 0, 9, 9]},
        "transcribe": {"clip_id": ids.clip_id, "model_id": ids.model_id},
        "check_keywords": {"keywords": ["set"]},
        "search": {"targets": [{"clip_id": ids.clip_id}], "model_id": ids.model_id, "keywords": ["set"]},
        "compare": {"clip_id": ids.clip_id, "model_id": ids.model_id, "phrases": ["set", "lay"]},
        "review_transcription": {"decision": "accept"},
        "review_hit": {"decision": "accept", "position": 0},
        "add_reading": {"text": "set blue"},
        "register_webhook": {"url": "http://127.0.0.1/hook", "case_id": ids.case_id},
        "validate_camera": {
            "camera": "Till",
            "clips": [{"clip_id": ids.known_clip_id, "text": ENOUGH_WORDS}],
        },
    }
    found = {
        operation["operationId"]: SimpleNamespace(
            method=method, url=path.format(**vars(ids)), json=bodies.get(operation["operationId"])
        )
        for path, methods in client.get("/openapi.json")["paths"].items()
        for method, operation in methods.items()
        if operation["operationId"] not in OPEN_TO_ALL | SESSIONS
    }
    for name, options in SOUND_REQUESTS.items():
        vars(found[name]).update(options)
    assert len(found) > 40
    for last in ("erase_clip", "erase_subject", "erase_case"):
        found[last] = found.pop(last)
    return found


def send(client, call, **options):
    headers = getattr(call, "headers", {}) | options.get("headers", {})
    return client.http.request(**vars(call) | options | {"headers": headers})
