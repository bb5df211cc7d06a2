import numpy as np

from v2t_models.features.warp import triangulate


def test_each_triangle_is_mapped_affinely():
    reference = np.array([[10.0, 10], [30, 10], [10, 30], [30, 30], [20, 20]])
    warp = triangulate(reference, 1.0)
    coordinates = np.dstack(np.meshgrid(np.arange(60, dtype=np.float32), np.arange(60, dtype=np.float32)))
    at_rest = warp.texture(coordinates, reference)
    np.testing.assert_allclose(at_rest, at_rest.round(), atol=0.05)
    pulled = reference.copy()
    pulled[4, 0] += 4
    tent = 1 - np.abs(at_rest - 20).max(axis=1) / 10
    np.testing.assert_allclose(warp.texture(coordinates, pulled)[:, 0] - at_rest[:, 0], 4 * tent, atol=0.05)
