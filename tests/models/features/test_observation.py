"""Planted faults, on the drawn talker."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.support.faults import noisy, observed, padded, reasons, resized, tracked
from v2t_models.faces.pose import facing_of
from v2t_models.features.observation import observe


@pytest.fixture(scope="module")
def plain(drawn_face, footage):
    return observed(drawn_face, footage.frames)


def only_gap(observation):
    assert observation.seen_frames == 0
    (gap,) = observation.timeline.gaps
    return gap


def test_plain_footage_has_no_gaps_and_states_its_conditions(plain, footage):
    resting = np.linalg.norm(footage.lips[0, 2] - footage.lips[0, 5])
    assert reasons(plain) == []
    assert plain.conditions.lip_height_px == pytest.approx(resting, rel=0.15)
    assert plain.conditions.pictures_per_second == 25
    assert plain.conditions.turn_degrees < 5


def test_no_face_has_no_conditions(drawn_face, footage):
    observation = observed(drawn_face, footage.frames[:10] * 0)
    assert (only_gap(observation).reason, observation.conditions) == ("no_face", None)


def test_noise_is_measured(drawn_face, footage, plain):
    observation = observed(drawn_face, noisy(footage.frames, 10))
    assert reasons(observation) == []
    assert observation.conditions.noise > 2 * plain.conditions.noise


@pytest.mark.parametrize("method", [None, cv2.INTER_CUBIC, cv2.INTER_LANCZOS4, cv2.INTER_NEAREST])
def test_small_lips_are_refused_however_they_are_enlarged(drawn_face, footage, method):
    small = resized(footage.frames, 1 / 6)
    gap = only_gap(observed(drawn_face, small if method is None else noisy(resized(small, 6, method), 3)))
    assert (gap.reason, gap.measured.limit) == ("lips_too_small", 4)
    assert 1.8 < gap.measured.value < 4


def test_lips_just_large_enough_are_read(drawn_face, footage, plain):
    observation = observed(drawn_face, resized(footage.frames, 4.6 / plain.conditions.lip_height_px))
    assert reasons(observation) == []
    assert observation.conditions.true_lip_height_px == pytest.approx(4.6, abs=0.3)


def test_a_face_is_read_from_when_it_comes_into_focus(drawn_face, footage):
    blurred = [cv2.GaussianBlur(rgb, (0, 0), 5) for rgb in footage.frames]
    (gap,) = observed(drawn_face, [*blurred, *footage.frames[::-1]]).timeline.gaps
    assert (gap.reason, gap.start) == ("lips_too_small", 0)
    assert gap.end == pytest.approx(len(blurred) / 25, abs=0.6)


def test_a_slow_recorder_is_refused_padded_or_not(drawn_face, footage):
    for pictures, rate in (noisy(padded(footage.frames, 3), 1), 25), (footage.frames[::8], 25 / 8):
        gap = only_gap(observed(drawn_face, pictures, rate))
        assert (gap.reason, gap.measured.value) == ("too_few_pictures", pytest.approx(3, abs=0.3))


def test_padding_does_not_change_the_features(drawn_face, footage):
    slow = footage.frames[::2]
    bare, doubled = observed(drawn_face, slow, 12.5), observed(drawn_face, np.repeat(slow, 2, axis=0))
    assert (reasons(doubled), doubled.conditions.pictures_per_second) == ([], 12.5)
    assert np.abs(doubled.mouths.astype(int) - bare.mouths).mean() < 1


def test_a_frozen_pause_is_no_gap(drawn_face, footage):
    observation = observed(drawn_face, [*[footage.frames[0]] * 75, *footage.frames])
    assert (reasons(observation), observation.conditions.pictures_per_second) == ([], 25)


@pytest.mark.parametrize("cover", ["black", "skin", "mask"])
def test_a_covered_mouth_is_a_gap(drawn_face, footage, cover):
    pictures = footage.frames.copy()
    for rgb, (x, y) in zip(pictures[20:40], footage.lips[20:40, 3].astype(int), strict=True):
        colour = {"black": 20, "skin": rgb[y - 15, x - 25].copy(), "mask": (170, 200, 225)}[cover]
        reach = 36 if cover == "mask" else 24
        rgb[y - reach // 2 : y + reach, x - reach : x + reach] = colour
    (gap,) = observed(drawn_face, pictures).timeline.gaps
    assert gap.reason == "mouth_hidden"
    assert (gap.start, gap.end) == pytest.approx((0.8, 1.6), abs=0.1)


def test_light_from_one_side_hides_nothing(drawn_face, footage):
    across = np.arange(footage.frames.shape[2]) - footage.lips[0, 2, 0]
    light = 0.65 + 0.3 * np.tanh(across / 15)
    assert reasons(observed(drawn_face, (footage.frames * light[:, None]).astype(np.uint8))) == []


@pytest.mark.parametrize(("degrees", "expected"), [(20, []), (40, ["turned_away"])])
def test_the_turn_is_from_the_enrolled_pose(drawn_face, footage, degrees, expected):
    facing = facing_of(drawn_face.baseline.pose + np.array([degrees, 0]))
    frames = tracked(drawn_face, footage.frames)
    turned = [replace(each, view=replace(each.view, facing=facing)) for each in frames]
    observation = observe(drawn_face, turned)
    assert reasons(observation) == expected
    assert observation.conditions.turn_degrees == pytest.approx(degrees, abs=0.1)
    assert observation.conditions.yaw_degrees == pytest.approx(degrees, abs=4)


@pytest.mark.parametrize("count", [1, 2, 3])
def test_a_clip_of_very_few_frames_is_observed(drawn_face, footage, count):
    assert observed(drawn_face, footage.frames[:count]).conditions.lip_height_px > 4
