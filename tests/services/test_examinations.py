"""Kept scores and the jobs that use them, with a stand-in for the lip reader whose answers are planted."""

import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from threading import Barrier, Event, get_ident

import pytest
from sqlalchemy import select

from tests.support.databases import on_sqlite
from tests.support.footage import faceless
from tests.support.known import ENOUGH_WORDS, mark_trained
from tests.support.planted import unvalidated_model
from tests.support.servers import eventually
from v2t.cases.service import open_case
from v2t.clips.service import add_clip
from v2t.clips.targets import Target
from v2t.enrolments.service import enrol
from v2t.examinations.service import Reader
from v2t.files.service import Draft, keep
from v2t.jobs import leases
from v2t.jobs.runner import run_jobs
from v2t.jobs.service import cancel
from v2t.jobs.sweeper import sweep
from v2t.models.service import request_model
from v2t.models.tables import Model
from v2t.scores.tables import Scores, Scoring
from v2t.scores.work import Scorer, score_offered_part
from v2t.searches.service import request_search
from v2t.searches.tables import Search
from v2t.searches.work import search_targets
from v2t.subjects.service import add_subject
from v2t.surveys.tables import Face, Survey
from v2t.users.roles import Role
from v2t.users.service import authenticate, create_key
from v2t.validations.service import KnownClip, request_validation
from v2t.validations.tables import Validation
from v2t_models.errors import InputError
from v2t_models.progress import unreported
from v2t_models.spotting.results import Coverage, Found, Hit

SECONDS = 1500


@dataclass(frozen=True)
class Slice:
    serial: int
    part: int


@dataclass(frozen=True)
class Scored:
    slices: tuple[Slice, ...]


class StandIn:
    """Numbers the scores that it makes, and finds the first keyword in every second."""

    def __init__(self):
        self.serials = count()
        self.while_scoring = lambda: None
        self.parts = 1
        self.searched = []
        self.parts_searched = []
        self.in_memory = weakref.WeakSet()

    def score_part(self, model, video, number, faces, progress):
        self.while_scoring()
        progress(0.5)
        return Scored((Slice(next(self.serials), number),))

    def search(self, model, slices, keywords, *, start, end, **options):
        for each in slices:
            self.in_memory.add(each)
            assert len(self.in_memory) == 1
            self.searched.append(each.serial)
            self.parts_searched.append(each.part)
        end = min(end, SECONDS)
        hits = (Hit(keywords[0].text, n, n + 0.5, 1 / (n + 2), 5) for n in range(int(start), int(end)))
        return Found(tuple(hits), Coverage(start, end, end - start, 0, (), None, None, None, None))


class Office:
    """A case with a model that is waiting to be trained."""

    def __init__(self, runtime):
        self.runtime = runtime
        self.lengths = count(2)
        with runtime.transaction() as tx, self.video() as video:
            self.caller = authenticate(tx, create_key(tx, "owner", Role.INVESTIGATOR))
            self.case_id = open_case(tx, self.caller, "A", "B").id
            self.subject_id = add_subject(tx, self.caller, self.case_id, "A").id
            enrol(tx, self.caller, self.subject_id, video, "blue")
        self.model_id = self.new_model()

    @contextmanager
    def video(self):
        source = faceless(self.runtime.settings.home / "video.mp4", next(self.lengths))
        with self.runtime.store.draft() as path:
            yield Draft.of(source.replace(path))

    def call(self, service, *arguments, **options):
        with self.runtime.transaction() as tx:
            return service(tx, self.caller, *arguments, **options)

    def new_model(self):
        unmatched = {"match_clip_id": None, "match_face_id": None}
        return self.call(request_model, self.subject_id, recipe="quick", pronunciations={}, **unmatched).id

    def train(self, model_id):
        with self.runtime.transaction() as tx, self.video() as draft:
            tx.get_one(Model, model_id).file = keep(tx, draft, self.case_id, self.caller.id)
        mark_trained(self.runtime, model_id)
        return model_id

    def new_clip(self):
        with self.video() as video:
            return self.call(add_clip, self.case_id, video).id

    def new_face(self, clip_id, start=0, end=1):
        face = Face(position=0, box=[0, 0, 9, 9], start=start, end=end, lip_height_px=9, sightings=[])
        owner = {"case_id": self.case_id, "created_by": self.caller.id}
        with self.runtime.transaction() as tx:
            tx.insert(Survey(**owner, status="succeeded", clip_id=clip_id, faces=[face]))
        return face.id

    def new_validation(self):
        known = [KnownClip(self.new_clip(), (), ENOUGH_WORDS)]
        return self.call(request_validation, self.model_id, camera="Till", known=known, pronunciations={}).id

    def ask(self, *targets, model_id=None, validation_id=None, method="hmm"):
        reader = Reader(model_id or self.model_id, validation_id, {})
        return self.call(request_search, reader, targets, ["Blue"], 0, method)

    def work(self):
        run_jobs(self.runtime, {"search": search_targets, "scoring": score_offered_part}, Event())

    @contextmanager
    def result(self, job):
        self.work()
        with self.runtime.transaction() as tx:
            yield tx.get_one(Search, job.id)

    def kept_scores(self):
        with self.runtime.transaction() as tx:
            return tx.scalars(select(Scores)).all()

    def files(self):
        return {path for path in self.runtime.settings.folder("files").rglob("*") if path.is_file()}


@pytest.fixture
def stand_in(monkeypatch):
    stand_in = StandIn()
    monkeypatch.setattr("v2t.scores.work.load_model", lambda path: None)
    monkeypatch.setattr("v2t.scores.work.parts_between", lambda *_: range(stand_in.parts))
    monkeypatch.setattr("v2t.scores.parts.Part", Scored)
    monkeypatch.setattr("v2t.scores.parts.score_part", stand_in.score_part)
    monkeypatch.setattr("v2t.searches.work.search", stand_in.search)
    return stand_in


@pytest.fixture
def office(runtime, stand_in):
    office = Office(runtime)
    office.train(office.model_id)
    return office


def test_scores_are_made_once_for_each_model_clip_and_face(office, stand_in):
    clip, other_clip, other_model = office.new_clip(), office.new_clip(), office.train(office.new_model())
    targets = [Target(clip, end=1), Target(clip, (office.new_face(clip),), end=1), Target(other_clip, end=1)]
    office.ask(*targets)
    office.ask(*targets[::-1])
    office.ask(targets[0], model_id=other_model)
    office.work()
    assert stand_in.searched == [0, 1, 2, 2, 1, 0, 3]
    assert [each.file.case_id for each in office.kept_scores()] == [office.case_id] * 4


@on_sqlite
def test_a_keyword_with_no_classifier_fails_a_boosted_search_and_is_noted_in_a_combined_one(
    office, stand_in, monkeypatch
):
    monkeypatch.setattr("v2t.scores.work.load_model", lambda path: unvalidated_model())
    target = Target(office.new_clip(), end=1)
    with office.result(office.ask(target, method="boosted")) as search:
        assert (search.status, search.error["code"], search.hit_count) == ("failed", "too_few_examples", None)
        assert ("'Blue'" in search.error["detail"], office.kept_scores()) == (True, [])
    with office.result(office.ask(target, method="combined")) as search:
        assert (search.status, search.left_to_hmm) == ("succeeded", ["Blue"])
        assert "by the HMM alone, in 'Blue'." in search.note


def test_workers_that_race_keep_one_file_and_both_use_it(office, stand_in):
    clip = office.new_clip()
    parts, before = Scorer(office.runtime, office.ask(Target(clip))).parts(clip, ()), office.files()
    stand_in.while_scoring = Barrier(2, timeout=30).wait
    with ThreadPoolExecutor(2) as pool:
        one, other = pool.map(lambda _: parts.score(0, unreported), range(2))
    (kept,) = office.kept_scores()
    assert one == other
    assert office.files() - before == {office.runtime.settings.folder("files") / kept.file.key}


@pytest.mark.parametrize("helpers", [0, 1, 3])
def test_a_long_clip_is_shared_out_and_each_part_is_scored_once(office, stand_in, helpers):
    stand_in.parts, together, scoring = 9, Barrier(helpers + 1, timeout=30), set()
    job = office.ask(Target(office.new_clip(), end=1))

    def meet_once():
        if get_ident() not in scoring:
            scoring.add(get_ident())
            together.wait()

    stand_in.while_scoring = meet_once
    with ThreadPoolExecutor(helpers + 1) as pool:
        first = pool.submit(office.work)
        eventually(lambda: scoring)
        for worker in [first, *(pool.submit(office.work) for _ in range(helpers))]:
            worker.result()
    with office.result(job) as search:
        assert (search.status, search.attempts) == ("succeeded", 1)
    assert (stand_in.parts_searched, sorted(stand_in.searched)) == (list(range(9)), list(range(9)))
    assert next(stand_in.serials) == 9


def test_a_part_whose_worker_died_is_done_by_the_job_itself(office, stand_in):
    stand_in.parts, job = 3, office.ask(Target(office.new_clip(), end=1))

    def claim_and_die():
        stand_in.while_scoring = lambda: sweep(office.runtime)
        with office.runtime.transaction() as tx:
            assert leases.claim(tx, 0).kind == "scoring"

    stand_in.while_scoring = claim_and_die
    with office.result(job) as search:
        assert (search.status, stand_in.parts_searched) == ("succeeded", [0, 1, 2])


def test_a_job_that_fails_leaves_no_parts_on_offer(office, stand_in):
    def refuse():
        raise InputError("not_video", "Damaged.")

    stand_in.parts, stand_in.while_scoring = 5, refuse
    office.ask(Target(office.new_clip()))
    office.work()
    with office.runtime.transaction() as tx:
        assert [job.attempts for job in tx.scalars(select(Scoring))] == [0] * 4


def test_a_hit_names_its_track_and_its_frames(office):
    clip = office.new_clip()
    late, early = office.new_face(clip, 0.9, 2), office.new_face(clip, 0, 0.9)
    with office.result(office.ask(Target(clip, (late, early), end=2))) as search:
        assert [hit.face_id for hit in search.hits] == [early, late]
        assert (search.hits[0].first_frame, search.hits[0].last_frame) == (0, 3)
    with pytest.raises(InputError, match="in view together"):
        office.ask(Target(clip, (late, office.new_face(clip, 1.5, 3))))


def test_a_second_attempt_goes_on_from_the_scores_of_the_first(office, stand_in):
    job = office.ask(*(Target(office.new_clip(), end=1) for _ in range(3)))
    clips_begun = count(1)

    def crash_on_the_third():
        if next(clips_begun) == 3:
            raise MemoryError

    stand_in.while_scoring = crash_on_the_third
    with office.result(job) as search:
        assert (search.status, search.attempts, len(search.hits)) == ("succeeded", 2, 3)
    assert stand_in.searched == [0, 1, 0, 1, 2]


def test_every_hit_is_stored_once_and_every_target_is_covered(office, stand_in):
    clip, other = office.new_clip(), office.new_clip()
    targets = [Target(clip, end=1000), Target(other, end=2), Target(clip, start=500), Target(clip, end=1000)]
    with office.result(office.ask(*targets)) as search:
        found = [(hit.clip_id, hit.start) for hit in search.hits]
        assert found == [
            (clip, 0),
            (other, 0),
            (clip, 1),
            (other, 1),
            *((clip, n) for n in range(2, SECONDS)),
        ]
        assert search.hit_count == len(found)
        assert [(each["clip_id"], each["start"], each["end"]) for each in search.coverage] == [
            (each.clip_id, each.start or 0, each.end or SECONDS) for each in targets
        ]
    assert stand_in.searched == [0, 1, 0]


@on_sqlite
def test_a_refusal_names_its_clip(office, stand_in):
    def refuse():
        raise InputError("face_not_chosen", "2 faces are in view.")

    clip, stand_in.while_scoring = office.new_clip(), refuse
    with office.result(office.ask(Target(clip))) as search:
        assert search.error == {"code": "face_not_chosen", "detail": f"Clip {clip}: 2 faces are in view."}
        assert "no result" in search.note


@on_sqlite
def test_a_model_from_before_sheets_is_refused_by_name(office):
    mark_trained(office.runtime, office.model_id, {"validation": None})
    with office.result(office.ask(Target(office.new_clip()))) as search:
        assert (search.error_code, search.attempts) == ("model_format", 1)


def test_a_job_waits_for_its_validation_and_fails_with_it(office):
    validation_id = office.new_validation()
    job = office.ask(Target(office.new_clip()), validation_id=validation_id)
    with office.runtime.transaction() as tx:
        lease = leases.claim(tx, 60)
        assert (lease.job_id, leases.queues_with_work(tx)) == (validation_id, [])
        leases.fail(tx, lease, "too_few_words", "Too little could be read.")
    with office.result(job) as search:
        assert search.error_code == "validation_failed"
        assert "Too little could be read." in search.error_detail


def test_a_validation_cancelled_while_the_model_trains_fails_what_waited(runtime, stand_in):
    office = Office(runtime)
    with runtime.transaction() as tx:
        leases.claim(tx, 60)
    validation_id = office.new_validation()
    job = office.ask(Target(office.new_clip()), validation_id=validation_id)
    office.call(cancel, Validation, validation_id)
    with office.result(job) as search:
        assert (search.error_code, search.attempts) == ("validation_failed", 1)


@on_sqlite
def test_the_note_says_when_enrolled_footage_was_searched(office):
    with office.runtime.transaction() as tx:
        enrolled = tx.get_one(Model, office.model_id).enrolments[0].clip_id
    for clip_id, flagged in ((enrolled, True), (office.new_clip(), False)):
        with office.result(office.ask(Target(clip_id, end=1))) as search:
            assert ("flatters" in search.note, search.coverage[0]["in_enrolment"]) == (flagged, flagged)
