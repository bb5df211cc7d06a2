import numpy as np
import pytest

from v2t_models.faces.mesh import find_meshes
from v2t_models.faces.pose import pose_of
from v2t_models.video.frames import Frame
from v2t_models.views.raster import rasterised
from v2t_models.views.rendering import Viewpoint, rendered_frames


@pytest.mark.parametrize("order", [[0, 1], [1, 0]])
def test_values_are_blended_and_the_nearer_triangle_hides_the_further(order):
    corners = np.array([[0, 0, 5], [8, 0, 5], [0, 8, 5], [0, 0, 1], [2, 0, 1], [0, 2, 1]], float)
    values = np.array([[0], [8], [16], [-1], [-1], [-1]], float)
    drawn = rasterised(corners, values, np.arange(6).reshape(2, 3)[order], np.zeros((9, 9, 1), np.float32))
    y, x = np.indices((9, 9))
    assert drawn[:, :, 0] == pytest.approx(np.select([x + y <= 2, x + y <= 8], [-1, x + 2 * y]))


def test_no_turn_changes_nothing_and_a_frame_with_no_face_is_kept(footage):
    pictures = [footage.frames[0], np.zeros_like(footage.frames[0])]
    drawn = rendered_frames(map(Frame, [0, 0.04], pictures), Viewpoint(0, 0))
    assert np.abs(np.array([frame.rgb for frame in drawn], int) - pictures).mean() < 0.1


@pytest.mark.parametrize("angles", [(30, 0), (-45, 0), (0, -30), (-30, -20)])
def test_the_generic_model_reads_the_angle_that_was_rendered(footage, angles):
    (drawn,) = rendered_frames([Frame(0, footage.frames[0])], Viewpoint(*angles))
    (before,), (after,) = find_meshes(footage.frames[0]), find_meshes(drawn.rgb)
    assert pose_of(after.facing) - pose_of(before.facing) == pytest.approx(angles, abs=10)
