"""Resumable uploads, a request at a time."""

from base64 import b64encode

TUS = {"Tus-Resumable": "1.0.0"}
PATCH = TUS | {"Content-Type": "application/offset+octet-stream"}
SOUND_REQUESTS = {
    "begin_upload": {"headers": TUS | {"Upload-Length": "1"}},
    "get_upload_offset": {"headers": TUS},
    "continue_upload": {"headers": PATCH | {"Upload-Offset": "0"}, "content": b"x"},
    "delete_upload": {"headers": TUS},
}


def creation(client, case_id, length=1, filename="a.mp4", **headers):
    metadata = f"filename {b64encode(filename.encode()).decode()}"
    sent = TUS | {"Upload-Length": str(length), "Upload-Metadata": metadata} | headers
    return client.http.post(f"/v1/cases/{case_id}/uploads", headers=sent)


def begin(client, case_id, length=1) -> str:
    return creation(client, case_id, length).raise_for_status().json()["id"]


def patch(client, upload_id, offset, content, **headers):
    sent = PATCH | {"Upload-Offset": str(offset)} | headers
    return client.http.patch(f"/v1/uploads/{upload_id}", content=content, headers=sent)


def head(client, upload_id):
    return client.http.head(f"/v1/uploads/{upload_id}", headers=TUS)


def offset_of(client, upload_id) -> int:
    return int(head(client, upload_id).headers["Upload-Offset"])


def uploaded(client, case_id, data: bytes) -> str:
    """A finished upload, sent in two halves."""
    upload_id, half = begin(client, case_id, len(data)), len(data) // 2
    patch(client, upload_id, 0, data[:half]).raise_for_status()
    patch(client, upload_id, half, data[half:]).raise_for_status()
    return upload_id


def use(client, path, upload_id, headers=None, **fields):
    parts = {name: (None, value) for name, value in {"upload_id": upload_id, **fields}.items()}
    return client.http.post(path, files=parts, headers=headers)
