from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from itertools import islice
from typing import IO

from pydantic_core import from_json, to_json
from sqlalchemy import insert

from v2t.clips.videos import numbered
from v2t.examinations.work import Examiner
from v2t.jobs.attempt import Attempt
from v2t.jobs.findings import Findings, Row, Run
from v2t.transcriptions.tables import Lattice, Level, Transcription, Word
from v2t_models.joining import joined_reading
from v2t_models.language.open_language import language_of
from v2t_models.reading import transcribe_passages
from v2t_models.results import Reading, TimedLattice
from v2t_models.video.index import Index


def transcribe_clip(attempt: Attempt) -> None:
    own = {"transcription_id": attempt.job_id}
    with findings(attempt) as found, attempt.succeeding() as tx:
        job = tx.get_one(Transcription, attempt.job_id)
        found.fill_in(tx, job)
        if words := [word | own | {"position": n} for n, word in enumerate(found.rows["words"])]:
            tx.execute(insert(Word), words)
        for lattice in found.rows["lattices"]:
            tx.execute(insert(Lattice), lattice | own)


@contextmanager
def findings(run: Run) -> Iterator[Findings]:
    """Lattices are most of a result, so they wait in a draft, and only one passage's are ever in memory."""
    with run.runtime.transaction() as tx:
        job = tx.get_one(Transcription, run.job_id)
    examiner = Examiner(run, job)
    language = language_of(job.grammar, job.vocabulary, job.language_text)
    with run.runtime.store.draft() as path, path.open("w+b") as lines:
        with examiner.stream(job.target, run.progress) as stream:
            passages = transcribe_passages(
                examiner.model, stream.slices, language, job.pronunciations, examiner.camera, *job.span
            )
            reading = joined_reading(list(_without_lattices(passages, lines)))
        words = [numbered(word, stream.index) for word in reading.words]
        lattices = () if reading.reason else _lattices(lines)
        yield Findings(_columns(reading, stream.index), {"words": words, "lattices": lattices})


def _without_lattices(passages: Iterable[Reading], lines: IO[bytes]) -> Iterator[Reading]:
    for each in passages:
        for level, lattice in ((Level.VISEME, each.viseme_lattice), (Level.WORD, each.word_lattice)):
            row = {"level": level, "start": each.start, "end": each.end, **vars(lattice)}
            lines.write(to_json(row) + b"\n")
        yield replace(each, word_lattice=TimedLattice(), viseme_lattice=TimedLattice())


def _lattices(lines: IO[bytes]) -> Iterator[Row]:
    """One level after the other. In the file they take turns."""
    for first in range(len(Level)):
        lines.seek(0)
        yield from map(from_json, islice(lines, first, None, len(Level)))


def _columns(reading: Reading, index: Index) -> Row:
    return {
        "outcome": reading.outcome,
        "reason": asdict(reading.reason) if reading.reason else None,
        "text": reading.text,
        "gaps": [numbered(gap, index) for gap in reading.gaps],
        "duration": reading.duration,
        "expected_word_error_rate": reading.expected_word_error_rate,
        "basis": asdict(reading.basis) if reading.basis else None,
        "conditions": asdict(reading.conditions) if reading.conditions else None,
        "n_best": [asdict(stretch) for stretch in reading.n_best],
        "passages": [asdict(passage) for passage in reading.passages],
    }
