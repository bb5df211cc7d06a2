import numpy as np

from v2t_models.geometry import similarity, transformed
from v2t_models.tracking.shape_model import train_shape_model


def test_one_planted_mode_is_found_whatever_the_pose():
    rng = np.random.default_rng(0)
    base, mode, amounts = rng.normal(0, 20, (12, 2)), rng.normal(0, 1, (12, 2)), rng.normal(0, 1, 50)
    poses = [
        similarity(rng.uniform(0.8, 1.2), rng.normal(0, 0.2), np.zeros(2), rng.normal(0, 9, 2))
        for _ in amounts
    ]
    shapes = np.array(
        [transformed(pose, base + amount * mode) for pose, amount in zip(poses, amounts, strict=True)]
    )
    model = train_shape_model(shapes, 1)
    assert abs(np.corrcoef([model.parameters(shape)[0] for shape in shapes], amounts)[0, 1]) > 0.999
    stray = shapes[0].copy()
    stray[3] += 5
    assert np.abs(model.nearest(stray) - shapes[0]).max() < 2.5
    np.testing.assert_allclose(model.nearest(shapes[0]), shapes[0], atol=0.4)
