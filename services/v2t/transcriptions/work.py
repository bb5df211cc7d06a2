from dataclasses import asdict

from v2t.examinations.work import Examiner
from v2t.jobs.attempt import Attempt
from v2t.runtime import Transaction
from v2t.scores.work import SCORING_SHARE
from v2t.transcriptions.tables import Lattice, Level, Transcription, Word
from v2t_models.language.open_language import language_of
from v2t_models.progress import part
from v2t_models.reading import transcribe
from v2t_models.results import Reading


def transcribe_clip(attempt: Attempt) -> None:
    with attempt.runtime.transaction() as tx:
        job = tx.get_one(Transcription, attempt.job_id)
    examiner = Examiner(attempt.runtime, job)
    reading = transcribe(
        examiner.model,
        examiner.scores(job.clip_id, job.face_id, part(attempt.progress, 0, SCORING_SHARE)),
        language_of(job.grammar, job.vocabulary, job.language_text),
        job.pronunciations,
        camera=examiner.camera,
    )
    with attempt.succeeding() as tx:
        _store(tx, job, reading)


def _store(tx: Transaction, job: Transcription, reading: Reading) -> None:
    tx.add(job)
    job.outcome = reading.outcome
    job.reason = asdict(reading.reason) if reading.reason else None
    job.text = reading.text
    job.gaps = [asdict(gap) for gap in reading.gaps]
    job.duration = reading.duration
    job.expected_word_error_rate = reading.expected_word_error_rate
    job.basis = asdict(reading.basis) if reading.basis else None
    job.conditions = asdict(reading.conditions) if reading.conditions else None
    job.n_best = [asdict(stretch) for stretch in reading.n_best]
    tx.add_all(
        Word(transcription_id=job.id, position=position, **asdict(word))
        for position, word in enumerate(reading.words)
    )
    for level, lattice in ((Level.WORD, reading.word_lattice), (Level.VISEME, reading.viseme_lattice)):
        tx.add(Lattice(transcription_id=job.id, level=level, **asdict(lattice)))
