import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from typing import IO

from sqlalchemy import insert

from v2t.clips.videos import numbered
from v2t.examinations.work import Examiner
from v2t.jobs.attempt import Attempt
from v2t.transaction import Transaction
from v2t.transcriptions.tables import Lattice, Level, Transcription, Word
from v2t_models.joining import joined_reading
from v2t_models.language.open_language import language_of
from v2t_models.reading import transcribe_passages
from v2t_models.results import Reading, TimedLattice
from v2t_models.video.index import Index


def transcribe_clip(attempt: Attempt) -> None:
    """Lattices are most of a result, so they wait in a draft, and only one passage's are ever in memory."""
    with attempt.runtime.transaction() as tx:
        job = tx.get_one(Transcription, attempt.job_id)
    examiner = Examiner(attempt.runtime, job)
    language = language_of(job.grammar, job.vocabulary, job.language_text)
    with attempt.runtime.store.draft() as path, path.open("w+") as lattices:
        with examiner.stream(job.target, attempt.progress) as stream:
            passages = transcribe_passages(
                examiner.model, stream.slices, language, job.pronunciations, examiner.camera, *job.span
            )
            reading = joined_reading(list(_without_lattices(passages, lattices)))
        lattices.seek(0)
        with attempt.succeeding() as tx:
            _store(tx, job, reading, stream.index)
            for line in () if reading.reason else lattices:
                tx.execute(insert(Lattice), json.loads(line) | {"transcription_id": job.id})


def _without_lattices(passages: Iterable[Reading], lines: IO[str]) -> Iterator[Reading]:
    for each in passages:
        for level, lattice in ((Level.WORD, each.word_lattice), (Level.VISEME, each.viseme_lattice)):
            row = {"level": level, "start": each.start, "end": each.end, **vars(lattice)}
            print(json.dumps(row, default=vars), file=lines)
        yield replace(each, word_lattice=TimedLattice(), viseme_lattice=TimedLattice())


def _store(tx: Transaction, job: Transcription, reading: Reading, index: Index) -> None:
    tx.add(job)
    job.outcome = reading.outcome
    job.reason = asdict(reading.reason) if reading.reason else None
    job.text = reading.text
    job.gaps = [numbered(gap, index) for gap in reading.gaps]
    job.duration = reading.duration
    job.expected_word_error_rate = reading.expected_word_error_rate
    job.basis = asdict(reading.basis) if reading.basis else None
    job.conditions = asdict(reading.conditions) if reading.conditions else None
    job.n_best = [asdict(stretch) for stretch in reading.n_best]
    job.passages = [asdict(passage) for passage in reading.passages]
    words = [
        numbered(word, index) | {"transcription_id": job.id, "position": position}
        for position, word in enumerate(reading.words)
    ]
    if words:
        tx.execute(insert(Word), words)
