"""What `v2t study` and `v2t evaluate` print and write, given planted results."""

import json
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from v2t_cli.main import app
from v2t_cli.study import Name
from v2t_models.evaluation import evaluate, pooling
from v2t_models.evaluation.scoring import score
from v2t_models.evaluation.trial import Outcome
from v2t_models.results import Refusal
from v2t_models.studies.findings import WORD_ERROR, Chart, Findings, Row
from v2t_models.studies.study import STUDIES


@pytest.fixture
def folder(drawn_corpus, tmp_path):
    for number, clip in enumerate(drawn_corpus.train[:12]):
        talker = tmp_path / "clips" / ("=[b]al", "bo")[number % 2]
        talker.mkdir(parents=True, exist_ok=True)
        for path in clip.path, clip.path.with_suffix(".txt"):
            (talker / path.name).symlink_to(path)
    return tmp_path / "clips"


def v2t(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


def test_several_talkers_are_scored_each_and_together(folder, monkeypatch):
    def planted(footage, recipe, pooled, progress):
        assert (len(footage.takes), recipe.scorer, pooled) == (8, "mixtures", False)
        scores = score([["a", "b"]], [["a", "b"]]), score([["a", "b"]], [["a"]])
        return {name: Outcome(each, each) for name, each in zip(footage.places, scores, strict=True)}

    monkeypatch.setattr(pooling, "evaluate_talkers", planted)
    report = json.loads(v2t("evaluate", folder, "--clips", 4, "--json"))
    assert report["talkers"]["bo"]["words"]["deletions"] == 1
    assert report["word_error_rate"] == pytest.approx({"mean": 0.25, "standard_error": 0.25})
    printed = v2t("evaluate", folder, "--clips", 4)
    assert "=[b]al" in printed
    assert "75.0% ± 25.0%" in printed


def test_a_study_prints_and_writes_its_findings_and_none_of_the_users_text(folder, tmp_path, monkeypatch):
    def planted(footage, recipe, folds, progress):
        rows = [Row({"view": "yaw 30"}, [{WORD_ERROR: len(fold.test)} for fold in folds])]
        return Findings("Views", rows, Chart("view", (WORD_ERROR,)), simulated=True)

    assert list(Name) == list(STUDIES)
    monkeypatch.setitem(STUDIES, "views", replace(STUDIES["views"], run=planted))
    out = tmp_path / "new" / "results"
    assert "3.0 ± 0.0" in v2t("study", "views", folder, "--talker", "=[b]al", "--folds", 2, "--out", out)
    assert (out / "views.csv").read_text().splitlines()[1:] == [
        'yaw 30,3.0,0.0,"simulated from 6 clips, 2 folds, recipe word-phones"'
    ]
    assert (out / "views.png").read_bytes().startswith(b"\x89PNG")


def test_a_refused_clip_is_named_beside_the_json(folder, monkeypatch):
    lost = score([["a"]], [[]])
    planted = evaluate.Evaluation(lost, lost, 1, 1.0, 1.0, 3.0, {"far": Refusal("no_face", "No face.")})
    monkeypatch.setattr(evaluate, "evaluate", lambda *_, **__: planted)
    result = CliRunner().invoke(app, ["evaluate", str(folder), "--talker", "bo", "--json"])
    assert (json.loads(result.stdout)["refused"], "Refused far: No face.\n" in result.stderr) == (1, True)
