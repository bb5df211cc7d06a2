import numpy as np
import pytest

from v2t_models.video.order import display_order, in_turn


def test_a_picture_that_never_comes_leaves_its_number_out():
    coded = [(0, "I"), (2, "B"), (3, "B"), (1, "P"), (6, "B"), (4, "P"), (7, "I")]
    assert list(in_turn(coded, 0)) == list(zip([0, 1, 2, 3, 4, 6, 7], "IBBPBPI", strict=True))


def test_a_stream_may_stamp_only_its_key_frames():
    pts = np.array([0, np.nan, np.nan, np.nan, 50, np.nan, np.nan, np.nan])
    order, stamps = display_order(pts, pts - 2, ~np.isnan(pts), 2, 1)
    assert order.tolist() == list(range(8))
    assert stamps == pytest.approx(pts, nan_ok=True)
