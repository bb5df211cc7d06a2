"""An hour-long result at little cost: a short video looped, with planted words, lattices and hits."""

import subprocess
from pathlib import Path
from uuid import UUID

from sqlalchemy import insert

from v2t.database import now
from v2t.runtime import Runtime
from v2t.searches.tables import Hit, Search
from v2t.transcriptions.tables import Lattice, Transcription, Word
from v2t_models.language.phones import VISEME_OF

SECONDS, WORDS, HITS, PASSAGE_SECONDS = 3600, 7000, 5000, 40
_VISEMES = sorted(set(VISEME_OF.values()))
_NODES, _RIVALS = 400, 9
"""In a passage, and from each node."""
_BASIS = {"kind": "none", "detail": "Planted."}


def looped(video: Path, seconds: int = SECONDS) -> Path:
    long = video.with_stem(f"{video.stem}-{seconds}")
    command = [
        "ffmpeg",
        "-v",
        "error",
        "-stream_loop",
        "-1",
        "-i",
        video,
        "-c",
        "copy",
        "-t",
        str(seconds),
        long,
    ]
    subprocess.run(command, check=True)
    return long


def span_of(position: int) -> dict[str, float]:
    """Of a word or hit: two a second."""
    return {"start": position / 2 + 0.04, "end": position / 2 + 0.44}


def plant_transcription(runtime: Runtime, transcription_id: str, words: int = WORDS) -> None:
    """Word n is "wn". Of every ten, the second is doubtful and the third very doubtful."""
    with runtime.transaction() as tx:
        job = tx.get_one(Transcription, UUID(transcription_id))
        job.status, job.finished_at, job.outcome, job.basis = "succeeded", now(), "read", _BASIS
        job.duration = seconds = words / 2
        rivals = [{"word": "rival", "confidence": 0.1}]
        rows = [
            {
                "position": n,
                "word": f"w{n}",
                "confidence": {1: 0.8999, 2: 0.3}.get(n % 10, 0.995),
                **span_of(n),
            }
            for n in range(words)
        ]
        tx.execute(insert(Word).values(transcription_id=job.id, alternatives=rivals), rows)
        for start in range(0, int(seconds), PASSAGE_SECONDS):
            tx.execute(insert(Lattice), {"transcription_id": job.id, "level": "viseme", **_passage(start)})


def plant_hits(runtime: Runtime, search_id: str, clip_id: str) -> None:
    with runtime.transaction() as tx:
        job = tx.get_one(Search, UUID(search_id))
        job.status, job.finished_at, job.hit_count, job.note = "succeeded", now(), HITS, "Planted."
        job.keyword_details = []
        same = {
            "search_id": job.id,
            "clip_id": UUID(clip_id),
            "keyword": job.keywords[0],
            "likelihood_ratio": 9,
        }
        rows = [{"position": n, "confidence": 1 - (n + 1) / (HITS + 1), **span_of(n)} for n in range(HITS)]
        tx.execute(insert(Hit).values(same), rows)


def _passage(start: int) -> dict[str, object]:
    """About 0.6 MB."""
    times = [round(start + n * PASSAGE_SECONDS / _NODES, 3) for n in range(_NODES + 1)]
    arcs = [
        {
            "source": n,
            "target": n + 1,
            "label": _VISEMES[(5 * n + rank) % len(_VISEMES)],
            "start": times[n],
            "end": times[n + 1],
            "posterior": 0.5 ** (rank + 1),
            "visual_score": -12.345678,
            "language_score": -1.234567,
        }
        for n in range(_NODES)
        for rank in range(_RIVALS)
    ]
    nodes = [{"id": n, "time": time} for n, time in enumerate(times)]
    return {"start": start, "end": start + PASSAGE_SECONDS, "nodes": nodes, "arcs": arcs}
