"""From planted scores to words, error rates and refusals."""

from dataclasses import replace

import pytest

from tests.support.planted import (
    CLEAR,
    GRAMMAR,
    POOR,
    known_takes,
    planted,
    unvalidated_model,
    validated_model,
)
from v2t_models.errors import InputError
from v2t_models.language.jsgf import parse_jsgf
from v2t_models.reading import transcribe
from v2t_models.validation.camera import score_camera

SAID = ". move five maps ."


def reading(text=SAID, conditions=CLEAR, grammar=GRAMMAR, camera=None, **faults):
    return transcribe(validated_model(), planted(text, conditions, **faults), grammar, camera=camera)


def test_the_error_rate_is_that_of_the_clips_conditions():
    clear, poor = reading(), reading(conditions=POOR)
    assert (clear.text, clear.expected_word_error_rate, clear.basis.kind) == (
        "move five maps",
        0,
        "simulated",
    )
    assert poor.expected_word_error_rate == pytest.approx(1 / 9, abs=0.04)
    assert poor.basis.interval[0] < poor.expected_word_error_rate < poor.basis.interval[1]
    between = reading(
        conditions=replace(CLEAR, true_lip_height_px=7.4, pictures_per_second=17.3, noise=0.045)
    )
    assert 0 < between.expected_word_error_rate < poor.expected_word_error_rate


def test_the_error_rate_is_that_of_the_requests_grammar():
    without_coats = parse_jsgf("public <s> = (move|fetch|watch) (three|five|seven) (boats|maps);")
    result = reading(conditions=POOR, grammar=without_coats)
    assert result.expected_word_error_rate == 0
    assert result.basis.words < reading(conditions=POOR).basis.words


def test_words_that_look_alike_share_the_confidence_and_the_n_best():
    result = reading(". move five boats/coats .", POOR)
    *plain, muddled = result.words
    assert min(word.confidence for word in plain) > 0.95
    assert {muddled.word, muddled.alternatives[0].word} == {"boats", "coats"}
    assert (muddled.confidence, muddled.alternatives[0].confidence) == pytest.approx((0.5, 0.5), abs=0.15)
    assert {each.text for each in result.n_best[0].sentences[:2]} == {"move five boats", "move five coats"}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"turn_degrees": 25}, "angle"),
        ({"noise": 0.4}, "noisy"),
        ({"face_misfit": 0.15}, "nothing about who"),
    ],
)
def test_conditions_that_were_never_validated_say_so_and_lower_the_confidences(change, cause):
    result = reading(conditions=replace(CLEAR, **change))
    assert (result.text, result.expected_word_error_rate, result.basis.kind) == (
        "move five maps",
        None,
        "none",
    )
    assert cause in result.basis.detail
    assert max(word.confidence for word in result.words) < 0.5


def test_too_little_enrolment_says_so():
    result = transcribe(unvalidated_model(), planted(SAID), GRAMMAR)
    assert (result.text, result.expected_word_error_rate) == ("move five maps", None)
    assert "too short" in result.basis.detail
    assert max(word.confidence for word in result.words) < 0.5


def test_a_grammar_that_validation_cannot_try_says_so():
    result = reading(". maps move .", grammar=parse_jsgf("public <s> = (maps | boats) move;"))
    assert (result.text, result.expected_word_error_rate, result.basis.kind) == ("maps move", None, "none")
    assert max(word.confidence for word in result.words) <= 0.7


def test_words_that_were_never_enrolled_are_not_vouched_for():
    grammar = parse_jsgf("public <s> = (move|fetch|watch) (three|five|seven|vet) (boats|coats|maps|soap);")
    one, two = reading(". move five soap .", grammar=grammar), reading(". move vet soap .", grammar=grammar)
    assert [word.confidence > 0.7 for word in one.words] == [True, True, False]
    assert "'soap', 'vet'" in one.basis.detail
    assert (two.text, two.expected_word_error_rate) == ("move vet soap", None)


def test_speech_outside_the_grammar_is_an_unknown_stretch():
    result = reading(". move five maps . maps maps seven fetch . watch three boats .")
    assert result.text == "move five maps watch three boats"
    (gap,) = result.gaps
    assert (gap.reason, gap.start, gap.end) == (
        "unknown_speech",
        pytest.approx(2.4, abs=0.1),
        pytest.approx(4.32, abs=0.1),
    )
    assert "<unk>" in {arc.label for arc in result.word_lattice.arcs} & {
        arc.label for arc in result.viseme_lattice.arcs
    }


def test_one_word_outside_the_grammar_is_not_replaced_by_one_inside():
    result = reading(". move watch maps .")
    assert set(result.text.split()) <= {"move", "maps"}
    assert [gap.reason for gap in result.gaps] == ["unknown_speech"]


@pytest.mark.parametrize("grammar", [GRAMMAR, None])
def test_speech_played_backwards_gives_no_words(grammar):
    clip = planted(". move five maps .")
    clip.shortfalls[45:-45] = clip.shortfalls[45:-45][::-1]
    assert transcribe(validated_model(), clip, grammar).outcome == "unreadable"


@pytest.mark.parametrize("grammar", [GRAMMAR, None])
def test_speech_that_no_state_fits_well_is_refused_without_a_word_about_who_speaks(grammar):
    clip = planted(SAID)
    clip.peaks[:] = 0
    result = transcribe(validated_model(), clip, grammar)
    assert (result.words, result.reason.code) == ((), "model_does_not_fit")
    assert result.reason.measured.value > result.reason.measured.limit
    assert "nothing about who" in result.reason.detail


def test_a_blink_of_hidden_mouth_does_not_explain_a_silent_clip():
    assert reading(". . .", hidden=slice(10, 20)).reason.code == "no_speech"
    assert reading(". . .", hidden=slice(10, 130)).reason.code == "mouth_hidden"


def test_known_words_from_the_real_camera_replace_the_simulation_for_clips_like_them():
    takes = [(take.clip, take.words) for take in known_takes(60, CLEAR, muddled=True, seed=1)]
    camera = score_camera(validated_model(), takes)
    result = reading(camera=camera)
    assert (result.basis.kind, result.basis.words, camera.row.simulated) == ("camera", 180, False)
    assert result.expected_word_error_rate == pytest.approx(1 / 9, abs=0.04)
    worse = reading(conditions=POOR, camera=camera).basis
    assert worse.kind == "simulated"
    assert "was not used" in worse.detail


@pytest.mark.parametrize(
    ("clip", "words", "code"),
    [
        (planted(SAID), ("move",), "too_few_words"),
        (planted(SAID), ("seven",) * 60, "too_many_words"),
        (planted(SAID, hidden=slice(None)), ("move",), "mouth_hidden"),
    ],
)
def test_a_camera_is_not_scored_on_footage_that_cannot_show_its_error(clip, words, code):
    with pytest.raises(InputError) as caught:
        score_camera(validated_model(), [(clip, words)])
    assert caught.value.code == code
