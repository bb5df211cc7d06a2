from uuid import UUID

from v2t.cases.access import readable, writable
from v2t.cases.tables import Case
from v2t.clips.tables import Clip
from v2t.errors import ConflictError
from v2t.jobs.service import submit
from v2t.jobs.tables import Status
from v2t.models.service import refuse_untrained
from v2t.models.tables import Model
from v2t.paging import Page, Paging, page_of
from v2t.runtime import Transaction
from v2t.surveys.service import check_face
from v2t.transcriptions.tables import Lattice, Level, Transcription
from v2t.users.service import Caller
from v2t_models.errors import InputError
from v2t_models.language.lexicon import Pronunciations, lexicon_for
from v2t_models.language.open_language import Hints, language_of


def request_transcription(
    tx: Transaction,
    caller: Caller,
    clip_id: UUID,
    model_id: UUID,
    *,
    face_id: UUID | None,
    grammar: str | None,
    vocabulary: list[str] | None,
    language_text: str | None,
    pronunciations: Pronunciations,
) -> Transcription:
    """Queue a reading. If the model is still training, the job waits in the table and holds no worker."""
    clip = writable(tx, caller, Clip, clip_id)
    model = readable(tx, caller, Model, model_id)
    if model.case_id != clip.case_id:
        raise InputError("different_cases", "A model reads only the clips of its own case.")
    refuse_untrained(model)
    if face_id is not None:
        check_face(tx, clip, face_id)
    pronunciations = {**model.pronunciations, **pronunciations}
    language = language_of(grammar, vocabulary, language_text)
    lexicon_for(language.vocabulary, pronunciations)
    transcription = Transcription(
        case_id=clip.case_id,
        created_by=caller.id,
        waits_for_id=model.id,
        clip_id=clip.id,
        model_id=model.id,
        face_id=face_id,
        grammar=grammar,
        vocabulary=vocabulary,
        language_text=language_text,
        language_weights=language.weights if isinstance(language, Hints) else None,
        pronunciations=pronunciations,
    )
    return submit(tx, transcription)


def list_transcriptions(
    tx: Transaction, caller: Caller, case_id: UUID, paging: Paging
) -> Page[Transcription]:
    case = readable(tx, caller, Case, case_id)
    return page_of(tx, Transcription, paging, Transcription.case_id == case.id)


def lattice_of(tx: Transaction, caller: Caller, transcription_id: UUID, level: Level) -> Lattice:
    transcription = readable(tx, caller, Transcription, transcription_id)
    if transcription.status != Status.SUCCEEDED:
        raise ConflictError("no_result", f"There is no lattice: the job's status is {transcription.status}.")
    return tx.get_one(Lattice, (transcription.id, level))
