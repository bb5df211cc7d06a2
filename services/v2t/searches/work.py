from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from uuid import UUID

from sqlalchemy import insert

from v2t.clips.targets import Target, naming_clip
from v2t.examinations.work import Examiner
from v2t.jobs.attempt import Attempt
from v2t.jobs.shares import with_shares
from v2t.keywords.service import keywords_in, rated
from v2t.runtime import Transaction
from v2t.scores.work import SCORING_SHARE
from v2t.searches.notes import SOME_ENROLLED, note_on
from v2t.searches.ranking import Placed, ranked
from v2t.searches.tables import Hit, Search
from v2t_models.language.keywords import Keyword
from v2t_models.progress import Progress, part
from v2t_models.spotting.results import Found
from v2t_models.spotting.search import search


def search_targets(attempt: Attempt) -> None:
    with attempt.runtime.transaction() as tx:
        job = tx.get_one(Search, attempt.job_id)
        keywords = keywords_in(job.keyword_details)
        faces = _by_face(each.target for each in job.targets)
    examiner = Examiner(attempt.runtime, job)
    details = rated(keywords, examiner.sheet)
    found: dict[Target, Found] = {}
    for targets, progress in with_shares(faces, attempt.progress):
        found |= _search_face(examiner, targets, keywords, job.min_confidence, progress)
    hits = ranked({target: each.hits for target, each in found.items()})
    with attempt.succeeding() as tx:
        tx.add(job)
        job.keyword_details = details
        _store_hits(tx, job, hits)
        _store_coverage(job, found, hits)


def _by_face(targets: Iterable[Target]) -> list[list[Target]]:
    """The different targets, in groups that share their scores."""
    groups: defaultdict[tuple[UUID, UUID | None], list[Target]] = defaultdict(list)
    for target in dict.fromkeys(targets):
        groups[target.clip_id, target.face_id].append(target)
    return list(groups.values())


def _search_face(
    examiner: Examiner,
    targets: Sequence[Target],
    keywords: Sequence[Keyword],
    min_confidence: float,
    progress: Progress,
) -> dict[Target, Found]:
    """The face's scores are dropped on return, so a search holds those of one face at a time."""
    clip_id, face_id = targets[0].clip_id, targets[0].face_id
    scores = examiner.scores(clip_id, face_id, part(progress, 0, SCORING_SHARE))
    with naming_clip(clip_id):
        return {
            target: search(
                examiner.model,
                scores,
                keywords,
                start=target.start or 0.0,
                end=target.end,
                min_confidence=min_confidence,
                camera=examiner.camera,
                progress=share,
            )
            for target, share in with_shares(targets, part(progress, SCORING_SHARE, 1))
        }


def _store_hits(tx: Transaction, job: Search, hits: Sequence[Placed]) -> None:
    job.hit_count = len(hits)
    rows = [
        vars(hit) | {"search_id": job.id, "position": n, "clip_id": target.clip_id, "face_id": target.face_id}
        for n, (target, hit) in enumerate(hits)
    ]
    if rows:
        tx.execute(insert(Hit).execution_options(render_nulls=True), rows)


def _store_coverage(job: Search, found: Mapping[Target, Found], hits: Sequence[Placed]) -> None:
    coverage = [found[row.target].coverage for row in job.targets]
    for row, covered in zip(job.targets, coverage, strict=True):
        row.coverage = asdict(covered)
    keywords = list(dict.fromkeys(job.keywords))
    job.note = note_on(keywords, {each.hit.keyword for each in hits}, coverage, job.min_confidence)
    if any(row.in_enrolment and found[row.target].coverage.seconds_searched for row in job.targets):
        job.note += f" {SOME_ENROLLED}"
