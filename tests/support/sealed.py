"""One planted result of each kind, with fixed ids and times, and the means to tamper with them."""

from contextlib import contextmanager
from datetime import UTC, datetime
from types import SimpleNamespace
from uuid import UUID

from sqlalchemy import delete, insert, select

from v2t.audit.deeds import Deed
from v2t.audit.tables import Entry, Head
from v2t.cases.tables import Case
from v2t.clips.tables import Clip
from v2t.comparisons.tables import Comparison
from v2t.enrolments.tables import Enrolment
from v2t.files.service import Draft, keep
from v2t.jobs.endings import record_end
from v2t.models.tables import Model, ModelPair
from v2t.searches.tables import Hit, Search, SearchTarget
from v2t.subjects.tables import Subject
from v2t.transcriptions.tables import Lattice, Transcription, Word
from v2t.users.tables import User
from v2t.validations.tables import Validation, ValidationClip
from v2t_models.language.script import plain_script

_NAMES = "user case subject footage clip enrolment model validation transcription search comparison"
IDS = SimpleNamespace(**{name: UUID(int=n * 2**124) for n, name in enumerate(_NAMES.split(), 1)})

_MOMENT = datetime(2020, 1, 2, tzinfo=UTC)
_OWNED = {"case_id": IDS.case, "created_by": IDS.user, "created_at": _MOMENT}
_ENDED = _OWNED | {
    "status": "succeeded",
    "finished_at": _MOMENT,
    "software_version": "1",
    "pronunciations": {},
}
_READING = _ENDED | {"model_id": IDS.model, "validation_id": IDS.validation}
_STRETCH = {"start": -0.0, "end": 0.1 + 0.2, "first_frame": 0, "last_frame": 7, "confidence": 1}


def stored(tx, content):
    with tx.store.draft() as path:
        path.write_bytes(content)
        return keep(tx, Draft.of(path), IDS.case, IDS.user)


def plant_results(runtime):
    """It writes 6 entries, and stores 4 files."""
    with runtime.transaction(Deed("plant")) as tx:
        tx.insert(User(id=IDS.user, name="planter"))
        tx.insert(Case(id=IDS.case, created_by=IDS.user, reference="A", authority="Décret № 1"))
        tx.insert(Subject(id=IDS.subject, **_OWNED, label="A"))
        for clip_id, content in (IDS.footage, b"footage"), (IDS.clip, b"clip"):
            shape = {"purpose": "evidence", "codec": "h264", "width": 2, "height": 2}
            tx.insert(Clip(id=clip_id, **_OWNED, **shape, file=stored(tx, content)))
        said = {"text": "Set blue.", "words": ["set", "blue"], "script": plain_script(["set", "blue"])}
        enrolment = Enrolment(id=IDS.enrolment, **_OWNED, **said, subject_id=IDS.subject, clip_id=IDS.footage)
        tx.insert(enrolment)
        for job in _jobs(tx, enrolment):
            tx.insert(job)
            if job.id == IDS.transcription:
                tx.add_all(lattice(job.id, level) for level in ("word", "viseme"))
            record_end(tx, job.id)


def lattice(transcription_id, level):
    parts = {"nodes": [{"id": 0, "time": 1e-7}], "arcs": [{"label": "café", "posterior": 1 / 3}]}
    return Lattice(transcription_id=transcription_id, level=level, start=0, end=3, **parts)


def _jobs(tx, enrolment):
    on_clip = {"position": 0, "clip_id": IDS.clip}
    yield Model(
        id=IDS.model,
        **_ENDED,
        subject_id=IDS.subject,
        recipe={"seed": 0},
        manifest={"vocabulary": ["blue"]},
        file=stored(tx, b"model"),
        enrolments=[enrolment],
        pairs=[ModelPair(**on_clip, enrolment_id=IDS.enrolment)],
    )
    clips = [ValidationClip(**on_clip, text="Blue", words=["blue"])]
    file = stored(tx, b"rung")
    yield Validation(id=IDS.validation, **_ENDED, model_id=IDS.model, camera="Till", clips=clips, file=file)
    words = [Word(position=n, **_STRETCH, word=word, alternatives=[]) for n, word in enumerate(["a", "café"])]
    yield Transcription(id=IDS.transcription, **_READING, clip_id=IDS.clip, text="a café", words=words)
    yield Search(
        id=IDS.search,
        **_READING,
        keywords=["Blue"],
        keyword_details=[],
        min_confidence=0.5,
        note="Planted.",
        targets=[SearchTarget(**on_clip, coverage={"start": 0.0})],
        hits=[Hit(**on_clip, **_STRETCH, keyword="Blue", likelihood_ratio=1e300)],
    )
    phrases = {"phrases": ["a", "b"], "phrase_details": [], "outcome": "supports", "supported": "a"}
    yield Comparison(id=IDS.comparison, **_READING, **phrases, clip_id=IDS.clip)


def execute(runtime, *statements):
    """As the database's owner would, past the service."""
    with runtime.engine.begin() as connection:
        for statement in statements:
            (connection.exec_driver_sql if isinstance(statement, str) else connection.execute)(statement)


def unguard(runtime):
    """Drop the triggers that keep the log append-only."""
    if runtime.engine.dialect.name == "sqlite":
        execute(runtime, "DROP TRIGGER audit_entries_no_update", "DROP TRIGGER audit_entries_no_delete")
    else:
        execute(runtime, "DROP TRIGGER audit_entries_no_change ON audit_entries")


@contextmanager
def log_restored(runtime):
    """Gives the entries, and puts the log back afterwards."""
    with runtime.engine.connect() as connection:
        entries, head = (
            list(map(dict, connection.execute(select(each)).mappings())) for each in (Entry, Head)
        )
    yield sorted(entries, key=lambda entry: entry["sequence"])
    execute(runtime, delete(Entry), delete(Head), insert(Entry).values(entries), insert(Head).values(head))
