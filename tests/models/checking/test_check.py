from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.support.faults import padded, resized
from v2t_models.checking.check import check_enrolment
from v2t_models.checking.glance import Glance, check_pose, usual_facing
from v2t_models.checking.results import Amount, UnknownWord
from v2t_models.enrolment import study_takes
from v2t_models.errors import InputError
from v2t_models.faces.survey import survey
from v2t_models.language.lexicon import lexicon_for
from v2t_models.language.script import plain_script
from v2t_models.progress import unreported
from v2t_models.recipe import Recipe
from v2t_models.segmentation.cutting import takes_of
from v2t_models.segmentation.takes import Recording
from v2t_models.synthetic.footage import write_video
from v2t_models.validation.folds import KEPT
from v2t_models.video.source import Video

WORDS = "show", "two", "purple", "boats"


def recorded(folder, name, pictures, words=WORDS):
    write_video(folder / f"{name}.mp4", pictures)
    return Recording(Video(folder / f"{name}.mp4"), plain_script(words), name)


def codes(findings):
    return [(each.name, each.code) for each in findings]


def test_a_sound_enrolment_is_all_usable(drawn_takes):
    shares = []
    check = check_enrolment(takes := drawn_takes[:8], None, shares.append)
    assert check.can_train
    assert check.usable == check.total
    assert (check.total.words, [each.name for each in check.recordings]) == (
        32,
        [each.name for each in takes],
    )
    assert check.left_out == check.unknown_words == check.other_people == ()
    assert (shares, shares[-1]) == (sorted(shares), 1)


def test_it_leaves_out_what_training_does(drawn_face, footage, tmp_path):
    frames = footage.frames
    far = np.pad(resized(frames, 1 / 5), ((0, 0), (0, 40), (0, 40), (0, 0)), "edge")[:, :80, :96]
    recordings = [
        recorded(tmp_path, "plain", frames),
        recorded(tmp_path, "far", far),
        recorded(tmp_path, "blurred", [cv2.GaussianBlur(rgb, (0, 0), 5) for rgb in frames]),
        recorded(tmp_path, "slow", padded(frames, 3)),
        recorded(tmp_path, "halved", padded(frames, 12.5)),
        recorded(tmp_path, "blank", np.full_like(frames, 90)),
        recorded(tmp_path, "pair", np.concatenate([frames, frames], axis=2)),
        recorded(tmp_path, "wordy", frames[1:], 10 * WORDS),
    ]
    takes, folds = takes_of(recordings, None)[0], np.full(len(recordings), KEPT)
    _, trained = study_takes(
        takes, drawn_face, lexicon_for(WORDS), None, lambda *_: [], folds, Recipe(), unreported
    )
    check = check_enrolment(recordings)
    assert [each.name for each in check.left_out] == [each.name for each in trained]
    assert codes(check.left_out) == [
        ("far", "lips_too_small"),
        ("blurred", "lips_too_small"),
        ("slow", "too_few_pictures"),
        ("blank", "no_face"),
        ("pair", "face_not_chosen"),
        ("wordy", "too_many_words"),
    ]
    assert check.usable == Amount(pytest.approx(2 * len(frames) / 25 / 60, abs=1e-3), 8)
    assert [each.usable.words for each in check.recordings] == [4, 0, 0, 0, 4, 0, 0, 0]
    assert codes(check.other_people) == [("pair", "face_not_chosen")]
    assert check.advice[0].startswith("Several faces are in view in 'pair'.")


def test_a_visitor_is_reported_unless_a_face_is_chosen(footage, tmp_path):
    frames = np.concatenate([footage.frames, footage.frames[::-1]])
    visitor = np.where(np.arange(len(frames))[:, None, None, None] < 25, frames, frames[0, 0, 0])
    recording = recorded(tmp_path, "visited", np.concatenate([frames, visitor], axis=2))
    check = check_enrolment([recording])
    assert (codes(check.other_people), check.left_out) == ([("visited", "face_not_chosen")], ())
    stayed = max((each.track for each in survey(recording.video)), key=lambda track: track.end)
    check = check_enrolment([replace(recording, faces=(stayed,))])
    assert check.other_people == check.left_out == ()


def test_a_repeated_file_counts_once_and_a_broken_one_is_a_finding(drawn_takes, tmp_path):
    (tmp_path / "broken.mp4").write_text("not a video")
    broken = replace(drawn_takes[0], name="broken", video=Video(tmp_path / "broken.mp4"))
    check = check_enrolment([drawn_takes[0], broken, replace(drawn_takes[0], name="again")])
    assert codes(check.left_out) == [("broken", "not_video"), ("again", "repeated_clip")]
    assert (check.can_train, check.total.words, check.usable.words) == (True, 12, 4)
    assert any("no error rate" in sentence for sentence in check.advice)


def test_an_unknown_word_stops_training_until_its_suggestion_is_given(drawn_takes):
    recordings = [replace(each, script=plain_script(["show", "blimpet"])) for each in drawn_takes[:2]]
    check = check_enrolment(recordings)
    names = tuple(each.name for each in recordings)
    assert check.unknown_words == (UnknownWord("blimpet", names, "B L IH M P IH T", True),)
    assert not check.can_train
    assert "'blimpet'" in check.advice[0]
    assert check_enrolment(recordings, {"blimpet": [check.unknown_words[0].suggestion]}).can_train


def test_only_visemes_with_few_examples_are_scarce(drawn_takes):
    check = check_enrolment([replace(each, script=plain_script(["mob", "mop"])) for each in drawn_takes[:5]])
    assert "p-b-m" not in check.scarce_visemes
    assert {"aa", "f-v"} <= set(check.scarce_visemes)


def test_nothing_cannot_be_trained_on():
    check = check_enrolment([])
    assert (check.can_train, check.total) == (False, Amount(0, 0))
    assert check.advice[0].startswith("Nothing can be learned")


def test_pose_is_judged_from_the_enrolments_own():
    glances = [
        Glance([], np.array([[np.sin(turn), 0, np.cos(turn)]])) for turn in np.radians([*[35] * 9, -10])
    ]
    check_pose(glances[0], usual_facing(glances))
    with pytest.raises(InputError, match="about 51 degrees"):
        check_pose(glances[-1], usual_facing(glances))


def real(paths):
    return [Recording(Video(path), plain_script(WORDS), path.stem) for path in paths]


@pytest.fixture
def talker(real_corpus):
    names = (real_corpus / "s1-train.txt").read_text().split()[:12]
    return real(real_corpus / "s1" / f"{name}.mp4" for name in names)


def test_each_other_talker_looks_different_and_no_sitting_of_the_same_one(real_corpus, talker):
    others = real(sorted((real_corpus / "others").glob("*.mpg")))
    check = check_enrolment([*others, *talker])
    assert codes(check.other_people) == [(each.name, "looks_different") for each in others]
    assert (check.other_people[0].start, check.other_people[0].end) == pytest.approx((0, 3), abs=0.1)


def test_one_half_of_an_even_mix_looks_different(real_corpus, talker):
    halves = talker[:3], real(sorted((real_corpus / "s4").glob("*.mp4"))[:3])
    named = [each.name for each in check_enrolment([*halves[0], *halves[1]]).other_people]
    assert named in [[each.name for each in half] for half in halves]
