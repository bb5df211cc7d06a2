"""All that a caller chose, and that affects a result."""

import hashlib
from typing import Any

from v2t.comparisons.tables import Comparison
from v2t.examinations.tables import OfTarget
from v2t.models.tables import Model, ModelJob
from v2t.searches.tables import Search
from v2t.transcriptions.tables import Transcription
from v2t.validations.tables import Validation


def text_sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def settings_of(job: Model | ModelJob) -> dict[str, Any]:
    """Long texts, which the job's record has in full, are given by their hashes."""
    own: dict[str, Any] = {}
    match job:
        case Transcription():
            own = _target(job) | _fields(job, "vocabulary", "language_weights")
            own["grammar_sha256"] = job.grammar and text_sha256(job.grammar)
            own["language_text_sha256"] = job.language_text and text_sha256(job.language_text)
        case Search():
            own = _fields(job, "keywords", "min_confidence", "method")
            own["targets"] = [_target(target) for target in job.targets]
        case Comparison():
            own = _target(job) | _fields(job, "phrases")
        case Validation():
            own["clips"] = [_fields(take, "clip_id", "face_ids", "words") for take in job.clips]
        case Model():
            own = _fields(job, "recipe", "match_clip_id", "match_face_id", "key_frame_ids")
            own["pairs"] = [
                _fields(each, "enrolment_id", "clip_id", "face_ids", "offset") for each in job.pairs
            ]
    return own | _fields(job, "pronunciations")


def _target(row: OfTarget) -> dict[str, Any]:
    return _fields(row, "clip_id", "face_ids", "start", "end")


def _fields(row: object, *names: str) -> dict[str, Any]:
    return {name: getattr(row, name) for name in names}
