from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from sqlalchemy import insert

from v2t.clips.targets import Target
from v2t.clips.videos import numbered
from v2t.examinations.work import Examiner
from v2t.jobs.attempt import Attempt
from v2t.jobs.findings import Findings, Row, Run
from v2t.keywords.service import keywords_in, rated
from v2t.searches.notes import SOME_ENROLLED, note_on, on_left_to_hmm
from v2t.searches.ranking import Placed, ranked
from v2t.searches.tables import Hit, Search
from v2t.surveys.service import chosen_faces
from v2t.surveys.tables import Face
from v2t_models.language.keywords import Keyword
from v2t_models.progress import Progress, with_shares
from v2t_models.spotting.methods import left_to_hmm
from v2t_models.spotting.results import Coverage
from v2t_models.spotting.search import search


@dataclass(frozen=True)
class _Searched:
    hits: dict[Placed, dict[str, Any]]
    """With their columns."""
    coverage: Coverage
    numbered_coverage: dict[str, Any]


def search_targets(attempt: Attempt) -> None:
    with findings(attempt) as found, attempt.succeeding() as tx:
        job = tx.get_one(Search, attempt.job_id)
        found.fill_in(tx, job)
        if hits := [hit | {"search_id": job.id, "position": n} for n, hit in enumerate(found.rows["hits"])]:
            tx.execute(insert(Hit).execution_options(render_nulls=True), hits)
        for target, row in zip(job.targets, found.rows["targets"], strict=True):
            target.coverage = row["coverage"]


@contextmanager
def findings(run: Run) -> Iterator[Findings]:
    with run.runtime.transaction() as tx:
        job = tx.get_one(Search, run.job_id)
        keywords = keywords_in(job.keyword_details)
        faces = {row.target: chosen_faces(tx, row.clip_id, row.face_ids) for row in job.targets}
    examiner = Examiner(run, job)
    details = rated(keywords, examiner.sheet)
    untaught = list(left_to_hmm(examiner.model, keywords, job.method))
    found = {
        target: _search(examiner, target, faces[target], keywords, job, progress)
        for target, progress in with_shares(list(faces), run.progress)
    }
    hits: list[Row] = [
        found[each.target].hits[each] | {"clip_id": each.target.clip_id, "face_id": each.face_id}
        for each in ranked(placed for searched in found.values() for placed in searched.hits)
    ]
    note = _note(job, found, {hit["keyword"] for hit in hits}, untaught)
    yield Findings(
        {"keyword_details": details, "left_to_hmm": untaught, "hit_count": len(hits), "note": note},
        {"hits": hits, "targets": [{"coverage": found[row.target].numbered_coverage} for row in job.targets]},
    )


def _search(
    examiner: Examiner,
    target: Target,
    faces: Sequence[Face],
    keywords: Sequence[Keyword],
    job: Search,
    progress: Progress,
) -> _Searched:
    start, end = target.span
    with examiner.stream(target, progress) as stream:
        found = search(
            examiner.model,
            stream.slices,
            keywords,
            start=start,
            end=end,
            min_confidence=job.min_confidence,
            camera=examiner.camera,
            method=job.method,
        )
    hits = {
        Placed(target, _face_at(faces, (hit.start + hit.end) / 2), hit): numbered(hit, stream.index)
        for hit in found.hits
    }
    return _Searched(hits, found.coverage, numbered(found.coverage, stream.index))


def _face_at(faces: Sequence[Face], time: float) -> UUID | None:
    """`faces` are in order of their starts, so one that lies in another's absence comes after it."""
    nearest = min(reversed(faces), key=lambda face: max(face.start - time, time - face.end, 0), default=None)
    return nearest.id if nearest else None


def _note(job: Search, found: Mapping[Target, _Searched], with_hits: set[str], untaught: list[str]) -> str:
    coverage = [found[row.target].coverage for row in job.targets]
    note = note_on(list(dict.fromkeys(job.keywords)), with_hits, coverage, job.min_confidence)
    if untaught:
        note += f" {on_left_to_hmm(untaught)}"
    if any(row.in_enrolment and found[row.target].coverage.seconds_searched for row in job.targets):
        note += f" {SOME_ENROLLED}"
    return note
