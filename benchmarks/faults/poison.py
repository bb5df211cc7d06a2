"""A job that crashes every worker that takes it."""

import signal
from itertools import count
from uuid import UUID

import psutil

from benchmarks.faults.bench import Bench
from benchmarks.faults.rig import report
from tests.support.footage import pictures_of
from tests.support.servers import eventually
from v2t.clips.tables import Clip
from v2t_models.synthetic.footage import write_video


def poison(bench: Bench) -> bool:
    """Whichever worker opens one clip's file gets a segmentation fault, as from a decoder's bug."""
    rig, caller = bench.rig, bench.caller
    clip_id = bench.upload(
        write_video(rig.runtime.settings.home / "long.mp4", pictures_of(bench.videos[0]) * 15)
    )
    with rig.runtime.transaction() as tx:
        key = tx.get_one(Clip, UUID(clip_id)).file.key
    path, others = bench.submit(0, clip_id), []

    def victim() -> str | None:
        for name in "worker 1", "worker 2":
            if any(each.path.endswith(key) for each in psutil.Process(rig.processes[name].pid).open_files()):
                return name
        return "nobody" if caller.send("GET", path)["finished_at"] else None

    for crashes in count():
        if (name := eventually(victim, psutil.Error)) == "nobody":
            break
        rig.kill(name, signal.SIGSEGV)
        others.append(bench.submit(crashes))
    job, others = caller.ended(path), [caller.ended(each) for each in others]
    passed = sum(
        each["status"] == "succeeded" and each["finished_at"] < job["finished_at"] for each in others
    )
    limit = rig.runtime.settings.max_attempts
    holds = (job["status"], job["attempts"], crashes, passed) == ("failed", limit, limit, limit)
    ending = f"{job['status']} with {(job['error'] or {}).get('code')} after {crashes} crashes"
    return report(holds, f"A poisoned job {ending}. {passed} of {len(others)} later jobs ended before it.")
