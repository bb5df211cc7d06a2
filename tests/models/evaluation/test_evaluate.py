from dataclasses import replace
from pathlib import Path

import pytest

from v2t_models.errors import InputError
from v2t_models.evaluation import evaluate as evaluation
from v2t_models.evaluation.corpus import Corpus, Utterance
from v2t_models.recipe import Recipe, named_recipe
from v2t_models.results import Reading, Refusal, TimedLattice, Word


def corpus_of(**said):
    test = tuple(Utterance(name, Path(name), (word,)) for name, word in said.items())
    return Corpus((), test, "public <s> = bat | mat | fat;", {}, synthetic=True)


def planted_reading(model, video, language, pronunciations):
    if video.path.name == "broken":
        raise InputError("not_video", "This is not video.")
    reason = Refusal("no_face", "No face.") if video.path.name == "faceless" else None
    return Reading((Word("mat", 0, 1, 1, ()),), (), TimedLattice(), TimedLattice(), 0.0, 2.0, reason)


def test_look_alikes_are_right_as_visemes_and_refusals_are_deletions(monkeypatch):
    monkeypatch.setattr(evaluation, "train", lambda *arguments: None)
    monkeypatch.setattr(evaluation, "read", planted_reading)
    corpus = corpus_of(right="mat", alike="bat", wrong="fat", faceless="mat", broken="mat")
    result = evaluation.evaluate(corpus, Recipe())
    assert (result.words.total, result.words.substitutions, result.words.deletions) == (5, 2, 2)
    assert (result.visemes.total, result.visemes.substitutions, result.visemes.deletions) == (15, 1, 6)
    assert (result.refused, result.footage_seconds) == (2, 8)
    assert [reason.code for reason in result.reasons.values()] == ["no_face", "not_video"]


def test_an_unknown_test_word_is_named_before_training():
    with pytest.raises(InputError, match="'blorp'"):
        evaluation.evaluate(corpus_of(clip="blorp"), Recipe())


def test_the_drawn_talker_is_read_and_a_broken_clip_is_counted(drawn_corpus, tmp_path):
    (tmp_path / "broken.mp4").write_text("not video")
    broken = replace(drawn_corpus.test[0], name="broken", path=tmp_path / "broken.mp4")
    shares = []
    result = evaluation.evaluate(
        replace(drawn_corpus, test=(*drawn_corpus.test, broken)), named_recipe("word-phones"), shares.append
    )
    assert list(result.reasons) == ["broken"]
    assert result.words.deletions >= len(broken.words)
    assert result.words.error_rate < 0.3
    assert shares[-1] == pytest.approx(1)
