"""A full disk and a broken upload must give a clear error, and leave no half-record."""

import socket
from collections.abc import Iterator

from sqlalchemy import func, select

from benchmarks.faults.bench import Bench
from benchmarks.faults.rig import Rig, report
from tests.support.disks import room_for
from tests.support.servers import eventually
from v2t.clips.tables import Clip
from v2t.files.tables import File


def full_disk(bench: Bench) -> Iterator[bool]:
    rig, folder = bench.rig, bench.rig.runtime.settings.folder("files")
    if not folder.is_mount():
        yield report(False, "A full disk was not tried: only root can mount a small one.")
        return
    clip_id = bench.upload(bench.videos[0])
    before = _contents(rig)
    with room_for(folder, 0):
        refusal = rig.client.http.post(_clips(bench), files={"file": bench.videos[1].read_bytes()})
        job = bench.caller.ended(bench.submit(0, clip_id))
    said = refusal.status_code, refusal.json().get("code"), job["status"], (job["error"] or {}).get("code")
    yield report(
        said == (507, "storage_full", "failed", "storage_full"),
        f"An upload and a job met a full disk: {said}.",
    )
    is_clean = _contents(rig) == before and not job["words"]
    works = bench.caller.ended(bench.submit(1))["status"] == "succeeded"
    yield report(is_clean and works, "They left no row or file, and both work when there is room again.")


def broken_upload(bench: Bench) -> Iterator[bool]:
    rig, before = bench.rig, _contents(bench.rig)
    request = rig.client.http.build_request(
        "POST", _clips(bench), files={"file": bench.videos[0].read_bytes()}
    )
    half = request.read()[: int(request.headers["Content-Length"]) // 2]
    head = "".join(f"{name}: {value}\r\n" for name, value in request.headers.items())
    with socket.create_connection(("127.0.0.1", rig.port)) as connection:
        connection.sendall(f"POST {_clips(bench)} HTTP/1.1\r\n{head}\r\n".encode() + half)
        eventually(lambda: _contents(rig) != before)
    yield report(eventually(lambda: _contents(rig) == before), "An upload that was cut off left nothing.")
    refusal = rig.client.http.post(
        request.url, content=half, headers={"Content-Type": request.headers["Content-Type"]}
    )
    holds = refusal.status_code == 422 and _contents(rig) == before
    yield report(
        holds, f"Half a body left nothing, and got {refusal.status_code}: {refusal.json().get('detail')}"
    )


def _clips(bench: Bench) -> str:
    return f"/v1/cases/{bench.trial.case_id}/clips"


def _contents(rig: Rig) -> tuple[object, ...]:
    with rig.runtime.transaction() as tx:
        rows = [tx.scalar(select(func.count()).select_from(table)) for table in (Clip, File)]
    return *rows, set(rig.runtime.settings.folder("files").rglob("*"))
