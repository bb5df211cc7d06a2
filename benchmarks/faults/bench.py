"""A case with a model of the drawn talker, and jobs to give it."""

from dataclasses import dataclass
from pathlib import Path

from benchmarks.faults.rig import Caller, Rig
from tests.support.footage import pictures_of
from v2t_cli.trial import Trial
from v2t_models.evaluation.corpus import Corpus
from v2t_models.synthetic.corpus import SLOTS, draw_corpus
from v2t_models.synthetic.footage import write_video

_VIDEOS = 20
_SENTENCES = 3
_FOUND = ("outcome", "text", "words", "gaps", "hits")


@dataclass(frozen=True)
class Footage:
    corpus: Corpus
    videos: list[Path]
    """Of several sentences each, so that a fault is likely to land inside a job."""


def draw_footage(folder: Path) -> Footage:
    corpus = draw_corpus(folder, train=30, test=_VIDEOS + _SENTENCES)
    videos = [
        write_video(
            folder / f"{n}.mp4",
            (rgb for clip in corpus.test[n : n + _SENTENCES] for rgb in pictures_of(clip.path)),
        )
        for n in range(_VIDEOS)
    ]
    return Footage(corpus, videos)


class Bench:
    def __init__(self, rig: Rig, footage: Footage) -> None:
        self.rig, self.videos, self.caller = rig, footage.videos, Caller(rig.client.http)
        self.trial = Trial(rig.client, footage.corpus, {"effort": 0.2})
        self.trial.enrol()
        self.model_id = self.trial.train()["id"]

    def upload(self, video: Path) -> str:
        path, files = f"/v1/cases/{self.trial.case_id}/clips", {"file": video.read_bytes()}
        return self.caller.send("POST", path, files=files)["id"]

    def submit(self, number: int, clip_id: str | None = None) -> str:
        """Gives the job's path. Numbers that differ by the count of videos ask for the same."""
        number %= len(self.videos)
        clip_id = clip_id or self.upload(self.videos[number])
        if number % 4 == 3:
            kind, asked = "searches", {"targets": [{"clip_id": clip_id}], "keywords": list(SLOTS["colour"])}
        else:
            kind, asked = "transcriptions", {"clip_id": clip_id, "grammar": self.trial.corpus.grammar}
        job = self.caller.send("POST", f"/v1/{kind}", json=asked | {"model_id": self.model_id})
        return f"/v1/{kind}/{job['id']}"


def findings(job: dict) -> dict:
    """Words, times and confidences, without the ids that differ from one upload to the next."""
    found = {name: job[name] for name in _FOUND if name in job}
    return found | {"hits": [hit | {"clip_id": None} for hit in found.get("hits", ())]}
