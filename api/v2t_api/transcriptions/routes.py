from uuid import UUID

from v2t.cases.access import readable
from v2t.jobs.service import cancel, list_jobs
from v2t.transcriptions import service, tables
from v2t.transcriptions.tables import Level
from v2t_api.calls import Calling, guarded_router
from v2t_api.schemas import Page, Paged, Wait
from v2t_api.transcriptions.schemas import Lattice, NewTranscription, Transcription, TranscriptionSummary

router = guarded_router("Transcriptions")


@router.post("/transcriptions", status_code=202)
async def transcribe(body: NewTranscription, call: Calling) -> Transcription:
    """Read a clip with a model of the same case. The model may still be training."""
    return await call.show(
        Transcription,
        service.request_transcription,
        body.reader,
        body.clip_id,
        face_id=body.face_id,
        grammar=body.grammar,
        vocabulary=body.vocabulary,
        language_text=body.language_text,
    )


@router.get("/cases/{case_id}/transcriptions")
async def list_transcriptions(case_id: UUID, paging: Paged, call: Calling) -> Page[TranscriptionSummary]:
    return await call.show(Page[TranscriptionSummary], list_jobs, tables.Transcription, case_id, paging)


@router.get("/transcriptions/{transcription_id}")
async def get_transcription(transcription_id: UUID, call: Calling, wait: Wait = 0) -> Transcription:
    return await call.show_job(wait, Transcription, readable, tables.Transcription, transcription_id)


@router.get("/transcriptions/{transcription_id}/lattice")
async def get_lattice(transcription_id: UUID, call: Calling, level: Level = Level.VISEME) -> Lattice:
    """The readings that competed, with their times and posteriors."""
    return await call.show(Lattice, service.lattice_of, transcription_id, level)


@router.post("/transcriptions/{transcription_id}/cancel")
async def cancel_transcription(transcription_id: UUID, call: Calling) -> Transcription:
    return await call.show(Transcription, cancel, tables.Transcription, transcription_id)
