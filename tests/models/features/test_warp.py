import numpy as np

from v2t_models.features.warp import triangulate


def test_each_triangle_is_mapped_affinely():
    reference = np.array([[10.0, 10], [30, 10], [10, 30], [30, 30], [20, 20]])
    warp = triangulate(reference, 1.0)
    pulled = reference.copy()
    pulled[4, 0] += 4
    at_rest, moved = (
        warp.textures(np.indices((60, 60), np.float32)[::-1], np.array([shape, shape])).T
        for shape in (reference, pulled)
    )
    np.testing.assert_allclose(at_rest, at_rest.round(), atol=0.05)
    tent = 1 - np.abs(at_rest - 20).max(axis=1) / 10
    np.testing.assert_allclose(moved[:, 0] - at_rest[:, 0], 4 * tent, atol=0.05)
