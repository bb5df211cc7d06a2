import numpy as np
import pytest

from tests.support.marking import PLAIN_SHAPE, right_side_only
from v2t_models.errors import InputError
from v2t_models.geometry import similarity, transformed
from v2t_models.tracking.layout import LAYOUT, PLACES, TWINS
from v2t_models.tracking.marks import checked_points, shape_of
from v2t_models.tracking.pts import pts_text, read_pts

SIZE = 200, 200


def points(shape=PLAIN_SHAPE, **changes):
    listed = [tuple(point) for point in np.asarray(shape).tolist()]
    for name, point in changes.items():
        listed[PLACES[name]] = point
    return listed


def completed(given):
    return shape_of(checked_points(given, *SIZE))


@pytest.mark.parametrize("yaw", [0, 40, 70])
def test_hidden_points_are_placed_where_a_turned_face_has_them(yaw):
    across, depth = PLAIN_SHAPE[:, 0] - 72, np.abs(PLAIN_SHAPE[:, 0] - 72) ** 2 / 50
    turned = across * np.cos(np.radians(yaw)) - depth * np.sin(np.radians(yaw))
    truth = transformed(similarity(0.9, 0.3, (0, 80), np.full(2, 100)), np.c_[turned, PLAIN_SHAPE[:, 1]])
    given = [None if each.half_width > 15 else it for each, it in zip(LAYOUT, points(truth), strict=True)]
    np.testing.assert_allclose(completed(given), truth, atol=0.02)


def test_a_profile_has_its_far_side_just_behind_its_near_one():
    shape = completed(right_side_only(points()))
    widths = np.abs(PLAIN_SHAPE - PLAIN_SHAPE[TWINS])[:, 0]
    np.testing.assert_allclose(np.linalg.norm(shape - shape[TWINS], axis=1), 0.1 * widths, rtol=0.1)


def test_ibug_points_give_the_same_face():
    ibug = np.full((68, 2), 70.0)
    for landmark, point in zip(LAYOUT, PLAIN_SHAPE, strict=True):
        ibug[[number - 1 for number in landmark.ibug]] = point
    assert ibug[[36, 45, 48, 54, 8]].tolist() == [[40, 44], [104, 44], [53, 92], [91, 92], [72, 127]]
    errors = np.linalg.norm(completed(points(ibug)) - PLAIN_SHAPE, axis=1)
    assert all(error < (2.5 if each.between else 0.001) for each, error in zip(LAYOUT, errors, strict=True))


@pytest.mark.parametrize(
    ("given", "code", "named"),
    [
        (points()[:-1], "wrong_point_count", "51"),
        (points(**{"nose tip": (72, 201)}), "point_outside_picture", "Point 45"),
        (points(**{"nose tip": (float("nan"), 5)}), "bad_point", "Point 45"),
        (points(**{"nose tip": None}), "missing_points", "nose tip"),
        (points(**{"left mouth corner": None, "right mouth corner": None}), "missing_points", "mouth corner"),
        (points(PLAIN_SHAPE[TWINS]), "mirrored_landmarks", "person's own"),
        (points(PLAIN_SHAPE[:, ::-1]), "mirrored_landmarks", "x comes before y"),
        (
            points(**{"left mouth corner": (53, 92), "right mouth corner": (91, 92)}),
            "mirrored_landmarks",
            "mouth",
        ),
        (points((0, 199) + PLAIN_SHAPE * (1, -1)), "bad_landmarks", "upside down"),
        (points(PLAIN_SHAPE / 200), "bad_landmarks", "pixels"),
        (points(np.zeros((52, 2))), "bad_landmarks", "pixels"),
        (points(np.roll(PLAIN_SHAPE, 1, axis=0)), "bad_landmarks", "order"),
        (points(PLAIN_SHAPE / 2 + 90, **{"right eyebrow, middle": (0, 0)}), "bad_landmarks", "eyebrow"),
    ],
)
def test_faulty_points_are_refused_by_name(given, code, named):
    with pytest.raises(InputError, match=named) as raised:
        checked_points(given, *SIZE)
    assert raised.value.code == code


@pytest.mark.parametrize(
    "text",
    [
        "version: 1\nn_points: 3\n{\n1 1\n-1 -1\n10.5 21\n}\n",
        "\ufeffversion: 1\r\nn_points:  3\r\n{\r\n1\t1 \r\n\r\n-1.000 -1.000\r\n1.05e1 21\r\n}",
    ],
)
def test_a_pts_file_counts_from_one(text):
    assert read_pts(text.encode()) == [(0, 0), None, (9.5, 20)]
    assert read_pts(pts_text(read_pts(text.encode())).encode()) == [(0, 0), None, (9.5, 20)]


@pytest.mark.parametrize(
    ("data", "named"),
    [
        (b"1 2\n3 4\n", "n_points"),
        (b"n_points: 2\n{\n1 2\n}", "declares 2"),
        (b"n_points: 1\n{\n1,5 2,5\n}", "Point 1"),
        ("n_points: 1\n{\n1 2\n}".encode("utf-16"), "UTF-8"),
    ],
)
def test_a_faulty_pts_file_is_refused_by_name(data, named):
    with pytest.raises(InputError, match=named):
        read_pts(data)
