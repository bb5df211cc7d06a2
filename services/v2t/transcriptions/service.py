from uuid import UUID

from v2t.cases.access import readable
from v2t.clips.targets import Target
from v2t.examinations.enrolled import enrolled_among
from v2t.examinations.service import Reader, new_examination
from v2t.jobs.service import require_result, submit
from v2t.models.tables import Model
from v2t.transaction import Transaction
from v2t.transcriptions.tables import Transcription
from v2t.users.service import Caller
from v2t_models.language.lexicon import lexicon_for
from v2t_models.language.open_language import Hints, language_of
from v2t_models.recipe import Recipe


def request_transcription(
    tx: Transaction,
    caller: Caller,
    reader: Reader,
    target: Target,
    *,
    grammar: str | None,
    vocabulary: list[str] | None,
    language_text: str | None,
) -> Transcription:
    """Queue a reading. If the model is still training, the job waits in the table and holds no worker."""
    job = new_examination(tx, caller, Transcription, reader, [target])
    language = language_of(grammar, vocabulary, language_text)
    lexicon_for(language.vocabulary, job.pronunciations)
    job.target, job.words = target, []
    job.in_enrolment = target.clip_id in enrolled_among(tx, job.model_id, [target.clip_id])
    job.grammar, job.vocabulary, job.language_text = grammar, vocabulary, language_text
    kind = Recipe(**tx.get_one(Model, job.model_id).recipe).language
    job.language_weights = language.weights(kind) if isinstance(language, Hints) else None
    return submit(tx, job)


def transcribed(tx: Transaction, caller: Caller, transcription_id: UUID) -> Transcription:
    transcription = readable(tx, caller, Transcription, transcription_id)
    require_result(transcription)
    return transcription
