"""A corpus taken through the service, step by step, as a caller would take it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from v2t_cli.client import Client, Json
from v2t_models.evaluation.corpus import Corpus
from v2t_models.evaluation.scoring import Score, score
from v2t_models.progress import Progress, counted, unreported


class Trial:
    def __init__(self, client: Client, corpus: Corpus, recipe: str | Json = "default") -> None:
        self.recipe = recipe
        self.client = client
        self.corpus = corpus
        self.case_id = client.post("/v1/cases", reference="Trial", authority="A trial on a test corpus")["id"]
        self.subject_id = client.post(f"/v1/cases/{self.case_id}/subjects", label="The talker")["id"]

    def enrol(self, progress: Progress = unreported) -> None:
        for take in counted(self.corpus.train, progress):
            self.client.upload(
                f"/v1/subjects/{self.subject_id}/enrolments", take.path, text=" ".join(take.words)
            )

    def train(self, progress: Progress = unreported) -> Json:
        return self.client.result(f"/v1/models/{self.start_training()}", progress)

    def read(self, model_id: str, videos: Sequence[Path], progress: Progress = unreported) -> list[Json]:
        return [
            self.client.result(f"/v1/transcriptions/{self.start_reading(model_id, self.upload(video))}")
            for video in counted(videos, progress)
        ]

    def search(self, model_id: str, clip_ids: Sequence[str], keywords: Sequence[str], **options: Any) -> Json:
        targets = [{"clip_id": clip_id} for clip_id in clip_ids]
        job = self.client.post(
            "/v1/searches", model_id=model_id, targets=targets, keywords=keywords, **options
        )
        return self.client.result(f"/v1/searches/{job['id']}")

    def score(self, readings: Sequence[Json]) -> Score:
        """Against the test list, of which these are the readings."""
        return score(
            [clip.words for clip in self.corpus.test], [tuple(each["text"].split()) for each in readings]
        )

    def upload(self, video: Path) -> str:
        return str(self.client.upload(f"/v1/cases/{self.case_id}/clips", video)["id"])

    def start_training(self) -> str:
        path = f"/v1/subjects/{self.subject_id}/models"
        return str(
            self.client.post(path, recipe=self.recipe, pronunciations=self.corpus.pronunciations)["id"]
        )

    def start_reading(self, model_id: str, clip_id: str, face_id: str | None = None) -> str:
        request = {
            "model_id": model_id,
            "clip_id": clip_id,
            "face_id": face_id,
            "grammar": self.corpus.grammar,
        }
        return str(self.client.post("/v1/transcriptions", **request)["id"])
