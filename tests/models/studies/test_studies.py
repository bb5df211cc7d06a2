"""Each study on a few drawn clips. Guessing gives 80% word error."""

import csv
from dataclasses import replace

import cv2
import numpy as np
import pytest

from v2t_models.errors import InputError
from v2t_models.evaluation.corpus import Talkers
from v2t_models.evaluation.footage import footage_of
from v2t_models.evaluation.trial import Fold, random_folds
from v2t_models.progress import unreported
from v2t_models.recipe import Recipe
from v2t_models.studies import enrolment, features, resolution, tracking, views
from v2t_models.studies.findings import REFUSED, VISEME_ACCURACY, WORD_ERROR, Chart, Findings, Row
from v2t_models.studies.study import Report, run_study
from v2t_models.views.view import View

RECIPE = Recipe(base="phones", features="cat", mixtures=1, appearance_modes=12)
FOLDS = [Fold(tuple(range(10)), (10, 11, 12))]


@pytest.fixture(scope="module")
def clips(drawn_corpus):
    return footage_of(Talkers({"=jo": drawn_corpus.train[:13]}, drawn_corpus.grammar, {}, synthetic=True))


@pytest.fixture
def known_face(drawn_face, monkeypatch):
    for study in enrolment, features, resolution, views:
        monkeypatch.setattr(study, "face_model_of", lambda *_: drawn_face)


def means(findings, name):
    return {tuple(row.settings.values()): row.figure(name)[0] for row in findings.rows}


@pytest.mark.usefixtures("known_face")
def test_features_are_tried_in_every_form(clips):
    found = means(features.study_features(clips, RECIPE, FOLDS, unreported, ["dct"]), VISEME_ACCURACY)
    assert len(found) == 2 * 2 * 2
    assert found["dct", "yes", "yes", "bigram"] > 60


@pytest.mark.usefixtures("known_face")
def test_at_a_fraction_of_a_pixel_only_shape_from_full_size_is_left(clips):
    findings = resolution.study_resolution(clips, RECIPE, FOLDS, unreported, [0.1])
    accuracy, refused = means(findings, VISEME_ACCURACY), means(findings, REFUSED)
    full = findings.rows[0].settings[resolution.HEIGHT]
    assert accuracy["shape", "full size", "bigram", 0.1] == accuracy["shape", "full size", "bigram", full]
    assert accuracy["app", "full size", "bigram", 0.1] < accuracy["app", "full size", "bigram", full]
    assert means(findings, "deletions, %")["app", "this size", "bigram", 0.1] == 100
    assert (refused["app", "this size", "bigram", full], refused["app", "this size", "bigram", 0.1]) == (
        0,
        100,
    )


def test_coarsening_picks_pixels_and_blends_between_them():
    row = np.array([[9, 0, 9, 9, 90, 9]], np.uint8)
    assert resolution.coarsened(row, 1 / 3).tolist() == [[0, 0, 30, 60, 90, 90]]


@pytest.mark.usefixtures("known_face")
def test_a_mapping_that_reverses_time_spoils_only_the_mapped_reading(clips, drawn_face, monkeypatch):
    def learned(name, *_):
        return View(name, drawn_face, lambda seen: replace(seen, raw=seen.raw[::-1]))

    monkeypatch.setattr(views, "LEAST_SECONDS", 0)
    monkeypatch.setattr(views, "_LESSON_SECONDS", 4)
    monkeypatch.setattr(views, "learn_view", learned)
    few = replace(clips, takes=clips.takes[:8])
    findings = views.study_views(few, RECIPE, [Fold(tuple(range(6)), (6, 7))], unreported, [(5, 0)])
    errors = means(findings, WORD_ERROR)
    assert findings.simulated
    assert len(errors) == 5
    assert errors.pop(("yaw 5", views.MAPPED)) > 50 >= max(errors.values())


@pytest.mark.usefixtures("known_face")
def test_more_enrolment_reads_better(clips):
    errors = means(enrolment.study_enrolment(clips, RECIPE, FOLDS, unreported), WORD_ERROR)
    assert list(errors) == sorted(errors)
    assert errors[max(errors)] < errors[min(errors)]


def test_a_network_is_trained_from_the_video_at_each_size(clips, drawn_model, monkeypatch):
    given = []
    monkeypatch.setattr(enrolment, "train", lambda recordings, *_: given.append(recordings) or drawn_model)
    findings = enrolment.study_enrolment(clips, Recipe(), [Fold(tuple(range(6)), (12,))], unreported)
    assert list(map(len, given)) == [3, 6]
    assert {each.name for each in given[1]} == {take.name for take in clips.takes[:6]}
    assert max(means(findings, WORD_ERROR).values()) < 50


def test_a_tracker_that_never_moves_is_lost_and_has_no_jitter(clips, drawn_face, monkeypatch):
    still = replace(drawn_face.tracker, flocks=drawn_face.tracker.flocks[:0])
    planted = {"predictors": drawn_face.tracker, "aam": still}
    monkeypatch.setattr(tracking, "train_tracker", lambda *_, kind: planted[kind])
    few = replace(clips, takes=clips.takes[:2])
    real, stuck = tracking.study_tracking(few, RECIPE, [Fold((0,), (1,))], unreported, list(planted)).rows
    assert real.figure(tracking.ERROR)[0] < 0.5 < 2.5 < stuck.figure(tracking.ERROR)[0]
    assert stuck.figure(tracking.LOST)[0] > 90
    assert stuck.figure(tracking.JITTER)[0] < 1e-3 < real.figure(tracking.JITTER)[0] < 0.5


def test_the_table_and_plot_give_means_errors_and_their_origin(tmp_path):
    rows = [Row({"size": size}, [{WORD_ERROR: size}, {WORD_ERROR: size + 4}]) for size in (1.0, 2.0)]
    report = Report(Findings("Sizes", rows, Chart("size", (WORD_ERROR,))), "simulated from 9 clips")
    report.write(tmp_path / "t.csv", tmp_path / "t.png")
    assert list(csv.reader((tmp_path / "t.csv").read_text().splitlines())) == [
        ["size", WORD_ERROR, f"standard error of {WORD_ERROR}", "measured on"],
        ["1.0", "3.0", "2.0", "simulated from 9 clips"],
        ["2.0", "4.0", "2.0", "simulated from 9 clips"],
    ]
    assert cv2.imread(str(tmp_path / "t.png")).std() > 0


def test_what_cannot_be_studied_is_refused_before_tracking(clips):
    with pytest.raises(InputError, match="needs Gaussian mixtures"):
        run_study("features", clips, 3, "default")
    with pytest.raises(InputError, match="Choose one of 'al', 'bo'"):
        run_study("views", replace(clips, talkers=("al",) * 6 + ("bo",) * 7), 3)
    with pytest.raises(InputError, match="20 folds need 20 clips"):
        random_folds(len(clips.takes), 20, 0)
