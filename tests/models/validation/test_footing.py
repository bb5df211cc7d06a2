"""Which views a validation speaks for."""

from dataclasses import replace

import pytest

from tests.support.planted import CLEAR, known_takes, planted, validated_model
from v2t_models.results import ViewMapping
from v2t_models.scored_clip import joined_clip
from v2t_models.validation.footing import footing_of


def seen_from(yaw, pitch=0):
    mappings = (ViewMapping("rendered", yaw, pitch),)
    turn = (yaw**2 + pitch**2) ** 0.5
    return replace(CLEAR, turn_degrees=turn, yaw_degrees=yaw, pitch_degrees=pitch, mappings=mappings)


def basis(clip, filmed=None):
    ladder = validated_model().rungs
    camera = filmed and replace(
        ladder[0], row=replace(ladder[0].row, conditions=filmed), takes=tuple(known_takes(20, filmed, False))
    )
    return footing_of(ladder, clip, camera).basis()


def test_the_ladder_speaks_for_no_mapping_however_slight_and_the_basis_names_it():
    found = basis(seen_from(16))
    assert found.kind == "none"
    assert "yaw 16 and pitch 0 degrees (learned from the enrolment, rendered)" in found.detail


@pytest.mark.parametrize(
    ("clip", "filmed", "kind"),
    [
        (seen_from(32), seen_from(32), "camera"),
        (seen_from(-32), seen_from(32), "none"),
        (seen_from(0, -32), seen_from(32), "none"),
        (seen_from(48), seen_from(32), "none"),
        (replace(seen_from(16), yaw_degrees=14), CLEAR, "none"),
        (CLEAR, seen_from(32), "simulated"),
    ],
)
def test_a_camera_speaks_only_for_its_own_view(clip, filmed, kind):
    assert basis(clip, filmed).kind == kind


def test_a_passage_is_not_validated_if_a_little_of_it_is_from_another_view():
    slices = [planted(". move five maps .", each) for each in (seen_from(32), seen_from(32), seen_from(-32))]
    passage = joined_clip(slices).conditions
    assert (passage.yaw_degrees, len(passage.mappings)) == (32, 2)
    assert basis(passage, seen_from(32)).kind == "none"
