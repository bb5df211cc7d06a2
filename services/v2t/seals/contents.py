"""What a seal covers.

Stored seals depend on every name here and on the order, so none of it changes. A column that a later release
adds is outside these seals, until that release lists it under a new version and keeps this one beside it.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from sqlalchemy import JSON, Select, bindparam, select, type_coerce

from v2t.clips.tables import Clip
from v2t.comparisons.tables import Comparison
from v2t.enrolments.tables import Enrolment
from v2t.files.tables import File
from v2t.jobs.tables import Job
from v2t.models.tables import Model, ModelPair, model_enrolments
from v2t.searches.tables import Hit, Search, SearchTarget
from v2t.transcriptions.tables import Lattice, Transcription, Word
from v2t.validations.tables import Validation, ValidationClip

SEAL_VERSION = 1

Query = Select[*tuple[Any, ...]]
Sections = Mapping[str, Query]
"""By name. Each query gives the rows of the jobs in `ids`, in order, each led by its job's id."""


@dataclass(frozen=True)
class Contents:
    table: type[Job]
    result: Sections
    """What the job found."""
    record: Sections
    """Who asked for what, of which files, and the provenance."""


def _rows(table: Any, owner: Any, names: str, *order: Any, at_once: int = 20) -> Query:
    columns = (getattr(table, name).label(name) for name in names.split())
    own = select(owner.label("owner"), *columns).select_from(table)
    own = own.where(owner.in_(bindparam("ids", expanding=True)))
    return own.order_by(owner, *order).execution_options(yield_per=at_once)


def _with_clip(query: Query, clip_id: Any) -> Query:
    """The clip's bytes, and what decides the times and the exhibit that are shown with a result."""
    query = query.outerjoin(Clip, Clip.id == clip_id).outerjoin(File, File.id == Clip.file_id)
    described = Clip.frame_rate_override, Clip.recorder_start, Clip.clock_error_seconds
    return query.add_columns(File.sha256, Clip.exhibit_reference, *described)


def _with_file(table: type[Model | Validation], names: str) -> Query:
    return _rows(table, table.id, names).outerjoin(File, File.id == table.file_id).add_columns(File.sha256)


def _job(table: type[Job], names: str) -> Query:
    shared = "id case_id created_by created_at status finished_at software_version result_sha256 provenance"
    return _rows(table, table.id, f"{shared} pronunciations {names}")


_FRAMES = "start end first_frame last_frame"
_READER = "model_id validation_id"
_TARGET = "clip_id face_ids start end in_enrolment"

_TRANSCRIPTION = Contents(
    Transcription,
    result={
        "transcription": _rows(
            Transcription,
            Transcription.id,
            "outcome reason text gaps duration expected_word_error_rate basis conditions n_best passages",
        ),
        "words": _rows(
            Word, Word.transcription_id, f"word confidence alternatives {_FRAMES}", Word.position, at_once=500
        ),
        "lattices": _rows(
            Lattice,
            Lattice.transcription_id,
            "level start end nodes arcs",
            Lattice.level,
            Lattice.start,
            at_once=2,
        ),
    },
    record={
        "job": _with_clip(
            _job(Transcription, f"{_READER} {_TARGET} grammar vocabulary language_text language_weights"),
            Transcription.clip_id,
        )
    },
)

_SEARCH = Contents(
    Search,
    result={
        "search": _rows(Search, Search.id, "keyword_details left_to_hmm hit_count note"),
        "hits": _rows(
            Hit,
            Hit.search_id,
            f"clip_id face_id keyword confidence likelihood_ratio {_FRAMES}",
            Hit.position,
            at_once=500,
        ),
        "targets": _rows(SearchTarget, SearchTarget.search_id, "coverage", SearchTarget.position),
    },
    record={
        "job": _job(Search, f"{_READER} keywords min_confidence method"),
        "targets": _with_clip(
            _rows(SearchTarget, SearchTarget.search_id, _TARGET, SearchTarget.position), SearchTarget.clip_id
        ),
    },
)

_COMPARISON = Contents(
    Comparison,
    result={
        "comparison": _rows(Comparison, Comparison.id, "outcome detail supported candidates ratios coverage")
    },
    record={
        "job": _with_clip(_job(Comparison, f"{_READER} {_TARGET} phrases phrase_details"), Comparison.clip_id)
    },
)

_VALIDATION = Contents(
    Validation,
    result={"validation": _with_file(Validation, "row")},
    record={
        "job": _job(Validation, "model_id camera"),
        "clips": _with_clip(
            _rows(
                ValidationClip,
                ValidationClip.validation_id,
                "clip_id face_ids text words",
                ValidationClip.position,
            ),
            ValidationClip.clip_id,
        ),
    },
)

_MODEL = Contents(
    Model,
    result={"model": _with_file(Model, "manifest")},
    record={
        "job": _job(Model, "subject_id recipe enrolment_sha256 match_clip_id match_face_id key_frame_ids"),
        "enrolments": _with_clip(
            _rows(Enrolment, model_enrolments.c.model_id, "id face_ids start end text words", Enrolment.id)
            .join(model_enrolments, model_enrolments.c.enrolment_id == Enrolment.id)
            .add_columns(type_coerce(Enrolment.script, JSON).label("script")),
            Enrolment.clip_id,
        ),
        "pairs": _with_clip(
            _rows(ModelPair, ModelPair.model_id, "enrolment_id clip_id face_ids offset", ModelPair.position),
            ModelPair.clip_id,
        ),
    },
)

CONTENTS = {
    "transcription": _TRANSCRIPTION,
    "search": _SEARCH,
    "comparison": _COMPARISON,
    "validation": _VALIDATION,
    "model": _MODEL,
}
"""By the kind of job."""
