from dataclasses import asdict
from functools import lru_cache

from v2t.files.store import FolderStore
from v2t.jobs.attempt import Attempt
from v2t.models.service import refuse_untrained
from v2t.models.tables import Model
from v2t.runtime import Transaction
from v2t.surveys.work import track_of
from v2t.transcriptions.tables import Lattice, Level, Transcription, Word
from v2t_models.language.open_language import language_of
from v2t_models.lip_model import LipModel
from v2t_models.model_file import load_model
from v2t_models.reading import read
from v2t_models.results import Reading


def transcribe(attempt: Attempt) -> None:
    store = attempt.runtime.store
    with attempt.runtime.transaction() as tx:
        job = tx.get_one(Transcription, attempt.job_id)
        model = tx.get_one(Model, job.model_id)
        clip_key = job.clip.file.key
        face = track_of(job.face) if job.face else None
    refuse_untrained(model)
    assert model.file is not None
    with store.local_copy(clip_key) as path:
        reading = read(
            _load(store, model.file.key),
            path,
            language_of(job.grammar, job.vocabulary, job.language_text),
            pronunciations=job.pronunciations,
            face=face,
            progress=attempt.progress,
        )
    with attempt.succeeding() as tx:
        _store(tx, job, reading)


@lru_cache(maxsize=4)
def _load(store: FolderStore, key: str) -> LipModel:
    """A stored file never changes, so its key is all that the cache needs."""
    with store.local_copy(key) as path:
        return load_model(path)


def _store(tx: Transaction, job: Transcription, reading: Reading) -> None:
    tx.add(job)
    job.outcome = reading.outcome
    job.reason = asdict(reading.reason) if reading.reason else None
    job.text = reading.text
    job.gaps = [asdict(gap) for gap in reading.gaps]
    job.duration = reading.duration
    job.expected_word_error_rate = reading.expected_word_error_rate
    tx.add_all(
        Word(transcription_id=job.id, position=position, **asdict(word))
        for position, word in enumerate(reading.words)
    )
    for level, lattice in ((Level.WORD, reading.word_lattice), (Level.VISEME, reading.viseme_lattice)):
        tx.add(Lattice(transcription_id=job.id, level=level, **asdict(lattice)))
