"""Faults of the pictures, on GRID's train list and its second talker."""

import cv2
import numpy as np
import pytest

from tests.support.faults import observed, reasons, resized
from tests.support.footage import pictures_of
from v2t_models.enrolment_sample import sample_enrolment
from v2t_models.features.face_model import train_face_model
from v2t_models.language.script import plain_script
from v2t_models.progress import unreported
from v2t_models.recipe import Recipe
from v2t_models.segmentation.cutting import takes_of
from v2t_models.segmentation.takes import Recording
from v2t_models.video.source import Video


@pytest.fixture(scope="module")
def clips(real_corpus):
    return [real_corpus / "s1" / f"{name}.mp4" for name in (real_corpus / "s1-train.txt").read_text().split()]


@pytest.fixture(scope="module")
def face(clips):
    takes = [Recording(Video(path), plain_script(["a"]), path.stem) for path in clips[:6]]
    sample = sample_enrolment(takes_of(takes, None)[0], Recipe(), unreported)
    return train_face_model(sample.views, 0, unreported, sample.tracker)


def test_clips_from_outside_the_enrolment_have_no_gaps(face, clips):
    assert [reasons(observed(face, pictures_of(path))) for path in clips[100::100]] == [[]] * 5


@pytest.mark.parametrize("method", [cv2.INTER_CUBIC, cv2.INTER_NEAREST])
def test_an_enlarged_face_is_still_too_small(face, clips, method):
    enlarged = resized(resized(pictures_of(clips[-1]), 1 / 5), 5, method)
    assert reasons(observed(face, enlarged)) == ["lips_too_small"]


def test_a_face_that_the_model_does_not_describe_is_not_blamed_on_the_camera(face, real_corpus):
    observation = observed(face, pictures_of(min((real_corpus / "s4").glob("*.mp4"))))
    assert (reasons(observation), observation.seen_frames) == (["model_does_not_fit"], 0)


def test_a_mouth_smeared_by_damage_is_hidden(face, real_corpus):
    observation = observed(face, np.array(pictures_of(real_corpus / "originals" / "pbio7a.mpg")))
    assert (set(reasons(observation)), observation.seen_frames) == ({"no_face", "mouth_hidden"}, 0)
