import numpy as np
import pytest

from v2t_models.faces.mesh import find_meshes
from v2t_models.faces.survey import survey
from v2t_models.synthetic.footage import write_video
from v2t_models.video.source import Video


def test_the_mesh_lies_on_the_lips(footage):
    (mesh,) = find_meshes(footage.frames[20])
    assert np.abs(mesh.points[[61, 291, 0, 13, 14, 17]] - footage.lips[20]).mean() < 2


def test_a_small_face_in_a_large_frame_is_found_once(footage):
    frame, face = np.full((1080, 1920, 3), 90, np.uint8), footage.frames[0]
    frame[700 : 700 + face.shape[0], 1100 : 1100 + face.shape[1]] = face
    (mesh,) = find_meshes(frame)
    np.testing.assert_allclose(mesh.points[0], footage.lips[0, 2] + (1100, 700), atol=3)


def test_each_face_has_its_own_track(footage, tmp_path):
    late = footage.frames.copy()
    late[:25] = 90
    write_video(tmp_path / "two.mp4", np.concatenate([footage.frames, late], axis=2))
    left, right = survey(Video(tmp_path / "two.mp4"))
    assert (left.start, right.start) == pytest.approx((0, 1))
    assert left.end == right.end == pytest.approx((len(late) - 1) / 25)
    assert left.box[0] < late.shape[2] < right.box[0]
    assert left.lip_height_px == pytest.approx(footage.lips[0, 5, 1] - footage.lips[0, 2, 1], abs=3)


def test_a_wall_has_no_faces(faceless_video):
    assert survey(Video(faceless_video)) == ()
