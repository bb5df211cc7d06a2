"""Planted words and measurements, for tests that have no trained model."""

from dataclasses import asdict
from uuid import UUID

from v2t.jobs.tables import Status
from v2t.models.tables import Model
from v2t_models.limits import MIN_WORDS
from v2t_models.results import Conditions
from v2t_models.validation.sheet import Bin, Detections, Row, Sheet

ENOUGH_WORDS = "blue " * MIN_WORDS

ROW = Row(
    name="as filmed",
    simulated=False,
    conditions=Conditions(20.0, 18.0, 25.0, 0.01, 2.0, 1.0),
    takes=10,
    words=60,
    seconds=30.0,
    word_error_rate=0.1,
    interval=(0.05, 0.2),
    calibration_error=0.02,
    reliability=(Bin(60, 0.9, 0.9),),
    keyword_miss_rate=0.1,
    false_alarms_per_keyword_hour=4.0,
    cllr=0.2,
    keywords={"blue": Detections(said=10, found=9, false_alarms=0)},
    viseme_confusions={"p": {"p": 9, "": 1}},
)
SHEET = Sheet("Planted.", (ROW,), {"blue": 50}, {"p": 50}, ())
MANIFEST = {"vocabulary": ["blue"], "validation": asdict(SHEET)}


def mark_trained(runtime, model_id, manifest=MANIFEST):
    with runtime.transaction() as tx:
        model = tx.get_one(Model, UUID(str(model_id)))
        model.status, model.manifest = Status.SUCCEEDED, manifest
