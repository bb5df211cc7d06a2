import math
from collections.abc import Iterator
from uuid import UUID

from fastapi.responses import StreamingResponse
from pydantic_core import to_json

from v2t.cases.access import readable
from v2t.jobs.service import cancel, list_jobs
from v2t.transcriptions import service, tables
from v2t.transcriptions.lattices import StoredLattice
from v2t.transcriptions.tables import Level
from v2t_api.examinations import Seconds
from v2t_api.guard import Calling, guarded_router
from v2t_api.lists import ExaminationsListed
from v2t_api.schemas import Page, Wait
from v2t_api.transcriptions.schemas import Lattice, NewTranscription, Transcription, TranscriptionSummary

router = guarded_router("Transcriptions")


@router.post("/transcriptions", status_code=202)
async def transcribe(body: NewTranscription, call: Calling) -> Transcription:
    """Read a clip with a model of the same case. The model may still be training."""
    return await call.show(
        Transcription,
        service.request_transcription,
        body.reader,
        body.target,
        grammar=body.grammar,
        vocabulary=body.vocabulary,
        language_text=body.language_text,
    )


@router.get("/cases/{case_id}/transcriptions")
async def list_transcriptions(
    case_id: UUID, listing: ExaminationsListed, call: Calling
) -> Page[TranscriptionSummary]:
    return await call.show(
        Page[TranscriptionSummary], list_jobs, tables.Transcription, case_id, listing.paging
    )


@router.get("/transcriptions/{transcription_id}")
async def get_transcription(transcription_id: UUID, call: Calling, wait: Wait = 0) -> Transcription:
    return await call.show_job(wait, Transcription, readable, tables.Transcription, transcription_id)


@router.get("/transcriptions/{transcription_id}/lattice", response_model=Lattice)
async def get_lattice(
    transcription_id: UUID,
    call: Calling,
    level: Level = Level.VISEME,
    start: Seconds = 0,
    end: Seconds | None = None,
) -> StreamingResponse:
    """The readings that competed, with their times and posteriors, in the passages that the range touches."""
    await call.run(service.transcribed, transcription_id)
    lattice = StoredLattice(call.runtime, transcription_id, level, start, math.inf if end is None else end)
    return StreamingResponse(_as_json(lattice), media_type="application/json")


@router.post("/transcriptions/{transcription_id}/cancel")
async def cancel_transcription(transcription_id: UUID, call: Calling) -> Transcription:
    return await call.show(Transcription, cancel, tables.Transcription, transcription_id)


def _as_json(lattice: StoredLattice) -> Iterator[bytes]:
    yield b'{"level":' + to_json(lattice.level)
    for name, passages in (b"nodes", lattice.nodes()), (b"arcs", lattice.arcs()):
        yield b',"%s":[' % name
        for place, items in enumerate(filter(None, passages)):
            yield b"," * bool(place) + to_json(items)[1:-1]
        yield b"]"
    yield b"}"
