"""A transcription, a search and a comparison with known contents, in a case full of awkward text."""

from dataclasses import asdict
from types import SimpleNamespace
from uuid import UUID

from sqlalchemy import insert

from v2t.comparisons.tables import Comparison
from v2t.jobs.endings import record_end
from v2t.models.tables import Model
from v2t.searches.tables import Hit, Search
from v2t.transcriptions.tables import Lattice, Transcription, Word
from v2t_models.refusals import gap, refusal
from v2t_models.results import Arc, Basis, Conditions

HOSTILE = '=1+1;@A1 "q" <b>x</b><img src="none.png"/> &amp; {\\an8} -->\r\n\r\n1\t\x07\u202e 李 محمد דוד'
TAMED = '=1+1;@A1 "q" <b>x</b><img src="none.png"/> &amp; {\\an8} --> 1 [U+0007][U+202E] 李 محمد דוד'
SECRET = "zeppelin"
"""Said only in the enrolment."""

WORDS = [
    ("set", 0.2, 0.5, 0.9),
    ("blue", 0.5, 0.9, 0.89999),
    ("'em", 0.9, 1.2, 0.49999),
    ("now", 2.6, 2.9, 1.0),
]
SHOWN = ["set", "[blue? 89%]", "['em?? 49%]", "now"]
GAP = gap(1.5, 2.5, "mouth_hidden")
BASIS = Basis("simulated", "Simulated: on the ladder.", 120, (0.101, 0.199))
CONDITIONS = Conditions(12, 11, 25, 0.03, 2, 0.01)
ARCS = [
    [
        Arc(3, 6, "set", 0.2, 0.5, 0.75, -12.5, -1.25),
        Arc(5, 6, "'em", 0.3, 0.5, 0.25, -14.0, -2.5),
        Arc(6, 7, "<gap>", 0.5, 2.5, 1, 0, 0),
    ],
    [Arc(7, 8, "now", 2.5, 3, 1, -3.0, -0.5)],
]
"""Of two passages. The first is cut by a range, so it has two starts and its nodes do not count from 0."""


def planted_case(client, runtime, video, enrolled):
    """`video` lasts three seconds."""
    case = client.post("/v1/cases", reference=HOSTILE, authority="W" * 3000)["id"]
    subject = client.post(f"/v1/cases/{case}/subjects", label=HOSTILE)["id"]
    client.upload(f"/v1/subjects/{subject}/enrolments", enrolled, text=f"set {SECRET}")
    model = client.post(f"/v1/subjects/{subject}/models", recipe="bear-2014")
    fields = {"exhibit_reference": HOSTILE, "recorder_start": "2027-03-14T23:59:59+01:00"}
    clip = client.upload(f"/v1/cases/{case}/clips", video, **fields)
    reading = {"clip_id": clip["id"], "model_id": model["id"]}
    asked = {"model_id": model["id"], "targets": [{"clip_id": clip["id"]}], "keywords": ["blue", "March 9"]}
    jobs = {
        "transcription": client.post(
            "/v1/transcriptions", **reading, vocabulary=["van"], metadata={"ours": 1}
        ),
        "search": client.post("/v1/searches", **asked),
        "comparison": client.post("/v1/comparisons", **reading, phrases=["set", "lay"]),
    }
    with runtime.transaction() as tx:
        rows = _model(tx, model), *(plant(tx, UUID(jobs[kind]["id"])) for kind, plant in _PLANTERS.items())
        for row in rows:
            row.status, row.software_version = "succeeded", "0.1.0"
            tx.flush()
            record_end(tx, row.id)
    paths = {kind: f"/v1/{kind}{'e' * (kind == 'search')}s/{job['id']}" for kind, job in jobs.items()}
    return SimpleNamespace(case=case, clip=clip, reading=reading, **paths)


def make_unreadable(runtime, path):
    with runtime.transaction() as tx:
        job = tx.get_one(Transcription, UUID(path.rpartition("/")[2]))
        job.outcome, job.reason, job.gaps, job.text = "unreadable", asdict(refusal("no_speech")), [], ""
        job.expected_word_error_rate = job.basis = job.conditions = None
        for table in (Word, Lattice):
            tx.query(table).delete()


def _model(tx, shown):
    model = tx.get_one(Model, UUID(shown["id"]))
    take = {"name": "take", "sha256": "0" * 64, "start": 0, "end": 3, "words": ["set", SECRET]}
    model.manifest = {
        "recipe": shown["recipe"],
        "takes": [take],
        "vocabulary": take["words"],
        "left_out": [{"name": "take", "code": "unknown_word", "detail": SECRET}],
        "validation": {"method": "Held out.", "rows": [], "word_examples": {SECRET: 1}},
        "takes_timed_by_sound": 0,
        "match": None,
    }
    return model


def _transcription(tx, job_id):
    job = tx.get_one(Transcription, job_id)
    job.outcome, job.text, job.duration = "read", " ".join(each[0] for each in WORDS), 3
    job.gaps, job.basis, job.conditions = [asdict(GAP)], asdict(BASIS), asdict(CONDITIONS)
    job.expected_word_error_rate = 0.1501
    for position, (word, start, end, confidence) in enumerate(WORDS):
        rivals = [{"word": "blew", "confidence": 0.079}] * (word == "blue")
        row = {"word": word, "start": start, "end": end, "confidence": confidence, "alternatives": rivals}
        tx.execute(insert(Word), row | {"transcription_id": job_id, "position": position})
    for arcs in ARCS:
        times = {arc.source: arc.start for arc in arcs} | {arc.target: arc.end for arc in arcs}
        row = {"transcription_id": job_id, "start": arcs[0].start, "end": arcs[-1].end}
        row |= {
            "nodes": [{"id": n, "time": times[n]} for n in sorted(times)],
            "arcs": list(map(asdict, arcs)),
        }
        tx.execute(insert(Lattice), [row | {"level": level} for level in ("word", "viseme")])
    return job


def _coverage():
    seconds = {"start": 0, "end": 3, "seconds_searched": 2, "seconds_unreadable": 1, "gaps": [asdict(GAP)]}
    basis = asdict(Basis("none", "Not validated."))
    return seconds | {"reason": None, "conditions": None, "basis": basis, "expected_miss_rate": None}


def _search(tx, job_id):
    job = tx.get_one(Search, job_id)
    job.targets[0].coverage, job.hit_count, job.note = _coverage(), 2, "A hit is a place to look, not proof."
    for position, (keyword, start, confidence) in enumerate([("blue", 0.5, 0.97), (HOSTILE, 0.7, 0.3)]):
        row = {"keyword": keyword, "start": start, "end": start + 0.4, "confidence": confidence}
        row |= {"search_id": job_id, "position": position, "likelihood_ratio": 9.99}
        tx.execute(insert(Hit), row | {"clip_id": job.targets[0].clip_id})
    return job


def _comparison(tx, job_id):
    job = tx.get_one(Comparison, job_id)
    job.outcome, job.detail, job.coverage = "cannot_be_told_apart", "They are too alike.", _coverage()
    job.candidates = [
        {"phrase": each, "start": 0.2, "end": 0.5, "against_neither": 4} for each in job.phrases
    ]
    job.ratios = [{"phrase": "set", "against": "lay", "likelihood_ratio": 9.99, "same_visemes": False}]
    return job


_PLANTERS = {"transcription": _transcription, "search": _search, "comparison": _comparison}
